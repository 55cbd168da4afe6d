package main

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"net/http"
	"strings"
	"time"

	"example.com/riposte/ruleset/match"
)

//go:embed page
var page embed.FS

const maxRequest = 32 << 10

func (h *hall) routes() http.Handler {
	file := func(name string) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, page, name) }
	}
	mux := http.NewServeMux()
	mux.Handle("GET /{$}", file("page/new.html"))
	mux.Handle("GET /t/{key}", file("page/table.html"))
	mux.Handle("GET /page/{name}", http.FileServerFS(page))
	mux.Handle("POST /api/tables", api(h.postTable))
	mux.Handle("GET /api/seats/{key}", api(h.getView))
	mux.Handle("POST /api/seats/{key}", api(h.postCommand))
	mux.HandleFunc("GET /api/seats/{key}/events", h.stream)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'")
		w.Header().Set("Referrer-Policy", "no-referrer") // the address is the key to a seat
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		mux.ServeHTTP(w, r)
	})
}

// An api answers with a value, or an error, as JSON.
type api func(http.ResponseWriter, *http.Request) (any, error)

func (f api) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	v, err := f(w, r)
	reply(w, v, err)
}

func reply(w http.ResponseWriter, v any, err error) {
	w.Header().Set("Content-Type", "application/json")
	if errors.Is(err, match.ErrStore) {
		log.Print(err)
		err = match.ErrStore // without the server's paths
	}
	if err != nil {
		w.WriteHeader(status(err))
		v = map[string]string{"error": err.Error()}
	}
	_ = json.NewEncoder(w).Encode(v) // fails only if the page has gone
}

func status(err error) int {
	switch {
	case errors.As(err, new(*http.MaxBytesError)):
		return http.StatusRequestEntityTooLarge
	case errors.Is(err, errNoSeat):
		return http.StatusNotFound
	case errors.Is(err, errFull):
		return http.StatusServiceUnavailable
	case errors.Is(err, match.ErrSeat):
		return http.StatusForbidden
	case errors.Is(err, match.ErrAnswered), errors.Is(err, match.ErrStale):
		return http.StatusConflict
	case errors.Is(err, match.ErrStore):
		return http.StatusInternalServerError
	}
	return http.StatusBadRequest
}

func read(w http.ResponseWriter, r *http.Request, v any) error {
	// Another site's form cannot send this type.
	if !strings.HasPrefix(r.Header.Get("Content-Type"), "application/json") {
		return errors.New("the Content-Type must be application/json")
	}
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(time.Minute)) // where it is supported
	d := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxRequest))
	d.DisallowUnknownFields()
	return d.Decode(v)
}

func (h *hall) postTable(w http.ResponseWriter, r *http.Request) (any, error) {
	var o order
	if err := read(w, r, &o); err != nil {
		return nil, err
	}
	return h.create(o)
}

func (h *hall) getView(_ http.ResponseWriter, r *http.Request) (any, error) {
	p, err := h.find(r.PathValue("key"))
	if err != nil {
		return nil, err
	}
	nudge(p.wake)
	return p.view(p.seat)
}

func (h *hall) postCommand(w http.ResponseWriter, r *http.Request) (any, error) {
	var c command
	p, err := h.find(r.PathValue("key"))
	if err == nil {
		err = read(w, r, &c)
	}
	switch {
	case err != nil:
		return nil, err
	case c.Do == "close" && p.seat == match.Referee:
		return struct{}{}, h.retire(p.table)
	}
	if err := p.do(p.seat, c); err != nil {
		return nil, err
	}
	p.changed()
	nudge(p.wake)
	return struct{}{}, nil
}

// stream sends a seat's view as a server-sent event, now and after each change.
func (h *hall) stream(w http.ResponseWriter, r *http.Request) {
	p, err := h.find(r.PathValue("key"))
	if err != nil {
		reply(w, nil, err)
		return
	}
	changes, leave, err := p.watch()
	if err != nil {
		reply(w, nil, err)
		return
	}
	defer leave()
	w.Header().Set("Content-Type", "text/event-stream")
	for {
		select {
		case <-r.Context().Done():
			return
		case <-p.ctx.Done():
			return
		case <-changes:
		}
		v, err := p.view(p.seat)
		var data []byte
		if err == nil {
			data, err = json.Marshal(v)
		}
		if err != nil {
			log.Printf("%s: %v", p.path, err)
			return
		}
		if _, err := fmt.Fprintf(w, "data: %s\n\n", data); err != nil || http.NewResponseController(w).Flush() != nil {
			return
		}
	}
}
