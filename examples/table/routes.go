package main

import (
	"embed"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"example.com/riposte/ruleset/match"
)

//go:embed page
var page embed.FS

// maxRequest has room for a bestiary in base64, and for any party that the table has saved.
const maxRequest = 4 << 20

func (h *hall) routes() http.Handler {
	file := func(name string) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, page, name) }
	}
	mux := http.NewServeMux()
	mux.Handle("GET /{$}", file("page/new.html"))
	mux.Handle("GET /t/{$}", file("page/table.html"))
	mux.Handle("GET /t/{key}", file("page/table.html"))
	mux.Handle("GET /t/{key}/{$}", file("page/table.html"))
	mux.Handle("GET /api/games", api(getGames))
	mux.Handle("GET /api/conditions", api(getConditions))
	mux.Handle("POST /api/party", api(h.postParty))
	mux.Handle("GET /api/seats/{key}/party", h.seated(place.getParty))
	mux.Handle("GET /api/seats/{key}/links", h.seatedAPI(place.getLinks))
	mux.Handle("POST /api/seats/{key}/questions/{id}/preview", h.seated(place.postChoice))
	mux.Handle("GET /api/seats/{key}/earlier/{n}", h.seatedAPI(place.readEarlier))
	mux.Handle("GET /api/seats/{key}/questions/{id}", h.seatedAPI(place.getQuestion))
	mux.Handle("GET /api/seats/{key}/questions/{id}/advice", h.seatedAPI(h.getAdvice))
	mux.Handle("POST /api/bestiary", api(postBestiary))
	mux.Handle("POST /api/bracket", api(postBracket))
	mux.Handle("POST /api/preview", api(h.postPreview))
	mux.Handle("GET /page/{name}", http.FileServerFS(page))
	mux.Handle("POST /api/tables", api(h.postTable))
	mux.Handle("GET /api/seats/{key}", h.seated(place.getView))
	mux.Handle("POST /api/seats/{key}", api(h.postCommand))
	mux.Handle("GET /api/seats/{key}/events", h.seated(place.stream))
	mux.HandleFunc("GET /", lost)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'")
		w.Header().Set("Referrer-Policy", "no-referrer") // the address is the key to a seat
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		asked := url.URL{Host: r.Host}
		if h.host != "" && !strings.EqualFold(asked.Hostname(), h.host) && !strings.EqualFold(r.Host, h.host) {
			http.Error(w, "This table does not answer to that name.", http.StatusMisdirectedRequest)
			return
		}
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
	if err != nil {
		w.WriteHeader(status(err))
		v = explain(err)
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
	case overtaken(err):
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

// lost explains an address that leads nowhere.
func lost(w http.ResponseWriter, _ *http.Request) {
	text, _ := page.ReadFile("page/lost.html") // it is embedded
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(http.StatusNotFound)
	_, _ = w.Write(text) // fails only if the page has gone
}

// seated serves a request at the place that its link leads to.
func (h *hall) seated(serve func(place, http.ResponseWriter, *http.Request)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		err := h.visit(r.PathValue("key"), func(p place) error {
			serve(p, w, r)
			return nil
		})
		if err != nil {
			reply(w, nil, err)
		}
	}
}

func (h *hall) seatedAPI(answer func(place, *http.Request) (any, error)) http.HandlerFunc {
	return h.seated(func(p place, w http.ResponseWriter, r *http.Request) {
		v, err := answer(p, r)
		reply(w, v, err)
	})
}

// getView sends a seat's view, unless the page has it already.
func (p place) getView(w http.ResponseWriter, r *http.Request) {
	tag := p.tag()
	w.Header().Set("ETag", tag)
	if strings.TrimPrefix(r.Header.Get("If-None-Match"), "W/") == tag {
		w.WriteHeader(http.StatusNotModified)
		return
	}
	nudge(p.move)
	v, err := p.view(p.seat)
	reply(w, v, err)
}

func (h *hall) postCommand(w http.ResponseWriter, r *http.Request) (any, error) {
	var answer struct {
		Told []string `json:"told,omitempty"`
	}
	err := h.visit(r.PathValue("key"), func(p place) (err error) {
		var c command
		if err := read(w, r, &c); err != nil {
			return err
		}
		answer.Told, err = h.command(p, c)
		return err
	})
	return answer, err
}

// getQuestion sends the offers that the view of a large fight leaves out.
func (p place) getQuestion(r *http.Request) (any, error) {
	return p.match.Describe(p.seat, r.PathValue("id"))
}

// postChoice describes a choice that a player is putting together.
func (p place) postChoice(w http.ResponseWriter, r *http.Request) {
	var choice json.RawMessage
	if err := read(w, r, &choice); err != nil {
		reply(w, nil, err)
		return
	}
	o, err := p.match.Preview(p.seat, r.PathValue("id"), string(choice))
	reply(w, o, err)
}
