package main

import (
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"time"
)

// heartbeat keeps a proxy from cutting a stream that has no news.
const heartbeat = 15 * time.Second

// stream sends a seat's view as a server-sent event, now and after each change. It is for
// programs. The page asks for news instead, since a browser allows a site only six streams.
func (p place) stream(w http.ResponseWriter, r *http.Request) {
	changes, leave, err := p.watch(p.seat)
	if err != nil {
		reply(w, nil, err)
		return
	}
	defer leave()
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no")
	for {
		message := ": still here"
		select {
		case <-r.Context().Done():
			return
		case <-p.ctx.Done():
			return
		case <-time.After(heartbeat):
		case <-changes:
			message, err = event(p)
		}
		if err != nil {
			log.Printf("%s: %v", p.path, err)
			return
		}
		_, err = fmt.Fprintf(w, "%s\n\n", message)
		if err != nil || http.NewResponseController(w).Flush() != nil {
			return
		}
	}
}

func event(p place) (string, error) {
	v, err := p.view(p.seat)
	if err != nil {
		return "", err
	}
	data, err := json.Marshal(v)
	return "data: " + string(data), err
}
