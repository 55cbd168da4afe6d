package main

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type object = map[string]any

// A message is what the bot sent, read from the wire without discordgo's types.
type message struct {
	Content    string
	Flags      int
	CustomID   string `json:"custom_id"`
	Components []struct {
		Type       int
		Label      string
		Component  struct{ Type int }
		Components []struct {
			Label    string
			CustomID string `json:"custom_id"`
		}
	}
	AllowedMentions *struct{ Parse, Users, Roles []string } `json:"allowed_mentions"`

	kind int    // of a first answer
	via  string // the route
}

func (m message) private() bool { return m.Flags&64 != 0 }

func (m message) buttons() map[string]string {
	ids := map[string]string{}
	for _, row := range m.Components {
		for _, b := range row.Components {
			ids[b.Label] = b.CustomID
		}
	}
	return ids
}

type interaction struct {
	made     time.Duration
	answered bool
	answers  chan message // refused ones too
}

// A standIn is Discord's gateway and REST API, with its limits and a clock that
// the test moves.
type standIn struct {
	t      *testing.T
	server *httptest.Server
	dir    string
	bot    *bot
	posts  chan message // all that follows a first answer

	quit    func()
	ended   chan error  // what serving returned
	greeted chan string // how each connection began
	closed  chan int    // the code of each close frame

	mu           sync.Mutex
	script       []string // what goes wrong on the next connections
	socket       *websocket.Conn
	now, lag     time.Duration
	interactions map[string]*interaction
	refusals     []int            // error codes
	commands     map[string][]int // to their contexts
	identifies   []time.Time
	earlier      int  // sessions that other processes have started today
	mute         bool // the bot may not send messages to the channel
	direct       bool // the channel is a direct message
}

func newStandIn(t *testing.T) *standIn {
	d := &standIn{t: t, dir: t.TempDir(), posts: make(chan message, 100), interactions: map[string]*interaction{}, greeted: make(chan string, 99), closed: make(chan int, 99)}
	mux := http.NewServeMux()
	mux.HandleFunc("/ws/", d.gateway)
	mux.HandleFunc("/resume", d.gateway)
	d.route(mux, "GET /gateway", func(*http.Request) (any, int) { return object{"url": "ws" + d.server.URL[4:] + "/ws"}, 0 })
	d.route(mux, "GET /gateway/bot", func(*http.Request) (any, int) {
		return object{"session_start_limit": object{"total": 1000, "remaining": 1000 - d.earlier - len(d.identifies)}}, 0
	})
	d.route(mux, "GET /oauth2/applications/@me", func(*http.Request) (any, int) { return object{"id": "900"}, 0 })
	d.route(mux, "PUT /applications/900/commands", d.register)
	d.route(mux, "POST /interactions/{id}/{token}/callback", d.callback)
	d.route(mux, "PATCH /webhooks/900/{token}/messages/@original", d.later("edit"))
	d.route(mux, "POST /webhooks/900/{token}", d.later("follow-up"))
	d.route(mux, "POST /channels/700/messages", d.later("channel"))
	d.server = httptest.NewServer(mux)
	t.Cleanup(d.server.Close)
	d.start()
	t.Cleanup(d.stop)
	return d
}

// RoundTrip sends every request to the stand-in, whatever its host.
func (d *standIn) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.URL.Scheme, r.URL.Host = "http", d.server.Listener.Addr().String()
	return d.server.Client().Transport.RoundTrip(r)
}

func (d *standIn) start() {
	session, err := discordgo.New("Bot token")
	require.NoError(d.t, err)
	session.Client = &http.Client{Transport: d}
	session.Dialer = &websocket.Dialer{} // no proxy
	b, err := newBot(session, d.dir)
	require.NoError(d.t, err)
	ctx, quit := context.WithCancel(context.Background())
	ended := make(chan error, 1)
	d.bot, d.quit, d.ended = b, quit, ended
	go func() {
		ended <- b.serve(ctx, time.Millisecond)
		close(ended)
	}()
	require.Equal(d.t, "identify at /ws/", d.greeting())
}

func (d *standIn) greeting() string {
	select {
	case how := <-d.greeted:
		return how
	case err := <-d.ended:
		return fmt.Sprint("ended: ", err)
	case <-time.After(time.Minute):
		return "nothing"
	}
}

// drop ends the connection, and has the next ones go wrong as a script says.
func (d *standIn) drop(script ...string) {
	d.set(func() {
		d.script = script
		assert.NoError(d.t, d.socket.WriteJSON(object{"op": 7}))
	})
}

func (d *standIn) stop() {
	d.quit()
	assert.NoError(d.t, <-d.ended)
}

func (d *standIn) set(change func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	change()
}

func (d *standIn) route(mux *http.ServeMux, pattern string, handle func(*http.Request) (any, int)) {
	mux.HandleFunc(strings.Replace(pattern, " ", " /api/v"+discordgo.APIVersion, 1), func(w http.ResponseWriter, r *http.Request) {
		d.mu.Lock()
		defer d.mu.Unlock()
		body, code := handle(r)
		if code != 0 {
			d.refusals = append(d.refusals, code)
			w.WriteHeader(map[int]int{10062: 404, 40060: 400, 50013: 403, 50027: 401, 50035: 400}[code])
			body = object{"code": code, "message": "refused"}
		} else if body == nil {
			w.WriteHeader(http.StatusNoContent)
			return
		}
		assert.NoError(d.t, json.NewEncoder(w).Encode(body))
	})
}

func (d *standIn) gateway(w http.ResponseWriter, r *http.Request) {
	socket, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if !assert.NoError(d.t, err) {
		return
	}
	defer func() { assert.NoError(d.t, socket.Close()) }()
	socket.SetCloseHandler(func(code int, _ string) error {
		if code == websocket.CloseNormalClosure {
			d.closed <- code
		}
		return nil
	})
	var fault string
	d.set(func() {
		if len(d.script) > 0 {
			fault, d.script = d.script[0], d.script[1:]
		}
	})
	hello := object{"op": 10, "d": object{"heartbeat_interval": 41250}}
	opening := map[string][]object{
		"reconnect first": {{"op": 7}, hello}, "reconnect second": {hello, {"op": 7}}, "invalid": {hello, {"op": 9, "d": false}},
		"silent": {{"op": 10, "d": object{"heartbeat_interval": 100}}},
	}[fault]
	if opening == nil {
		opening = []object{hello}
	}
	for _, frame := range opening {
		_ = socket.WriteJSON(frame) // the bot may have gone already
	}
	for frame := (struct{ Op int }{}); socket.ReadJSON(&frame) == nil; {
		code, _ := strconv.Atoi(fault)
		d.set(func() {
			if frame.Op == 2 {
				d.identifies = append(d.identifies, time.Now())
			}
			switch {
			case code != 0:
				_ = socket.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""))
			case fault != "":
			case frame.Op == 1:
				_ = socket.WriteJSON(object{"op": 11})
			case frame.Op == 2:
				d.socket = socket
				d.dispatch("READY", object{"session_id": "s", "resume_gateway_url": "ws" + d.server.URL[4:] + "/resume"})
				d.greeted <- "identify at " + r.URL.Path
			case frame.Op == 6:
				d.socket = socket
				d.dispatch("RESUMED", object{})
				d.greeted <- "resume at " + r.URL.Path
			}
		})
	}
}

func (d *standIn) dispatch(event string, data object) {
	assert.NoError(d.t, d.socket.WriteJSON(object{"op": 0, "s": len(d.interactions) + 1, "t": event, "d": data}))
}

func (d *standIn) register(r *http.Request) (any, int) {
	var sent []struct {
		Name     string
		Contexts []int
		Options  []struct {
			Description string
			Required    bool
		}
	}
	assert.NoError(d.t, json.NewDecoder(r.Body).Decode(&sent))
	d.commands = map[string][]int{}
	for _, c := range sent {
		for i, o := range c.Options {
			if o.Description == "" || len(o.Description) > 100 || i > 0 && o.Required && !c.Options[i-1].Required {
				return nil, 50035
			}
		}
		d.commands[c.Name] = c.Contexts
	}
	return []any{}, 0
}

// check holds a message to Discord's limits, and fails the test if it could ping by its text.
func (d *standIn) check(m message) int {
	if assert.NotNil(d.t, m.AllowedMentions, m.Content) {
		assert.Empty(d.t, append(m.AllowedMentions.Parse, m.AllowedMentions.Roles...))
	}
	fits := m.Content != "" && len(utf16.Encode([]rune(m.Content))) <= 2000 && len(m.Components) <= 5
	for _, row := range m.Components {
		fits = fits && len(row.Components) <= 5
		for _, b := range row.Components {
			fits = fits && len(b.Label) <= 80 && len(b.CustomID) <= 100
		}
	}
	if !assert.True(d.t, fits, "past Discord's limits: %v", m) {
		return 50035
	}
	return 0
}

func (d *standIn) callback(r *http.Request) (any, int) {
	var sent struct {
		Type int
		Data message
	}
	assert.NoError(d.t, json.NewDecoder(r.Body).Decode(&sent))
	sent.Data.kind, d.now = sent.Type, d.now+d.lag
	i := d.interactions[r.PathValue("token")]
	defer func() { i.answers <- sent.Data }()
	switch {
	case i.answered:
		return nil, 40060
	case d.now-i.made > 3*time.Second:
		return nil, 10062
	}
	i.answered = true
	if sent.Type == 5 || sent.Type == 9 { // a deferral, or a form
		return nil, 0
	}
	return nil, d.check(sent.Data)
}

func (d *standIn) later(via string) func(*http.Request) (any, int) {
	return func(r *http.Request) (any, int) {
		m := message{via: via}
		assert.NoError(d.t, json.NewDecoder(r.Body).Decode(&m))
		if via == "channel" && d.mute {
			return nil, 50013
		}
		if i := d.interactions[r.PathValue("token")]; via != "channel" && (!i.answered || d.now-i.made > 15*time.Minute) {
			return nil, 50027
		}
		d.posts <- m
		return object{"id": "1", "channel_id": "700"}, d.check(m)
	}
}

func user(id string) object {
	return object{"id": id, "username": "user" + id, "global_name": "User " + id, "discriminator": "0", "bot": id == "900"}
}

// send delivers an interaction as often as asked, and returns where its answers arrive.
func (d *standIn) send(by string, kind int, data object, more object, times int) chan message {
	d.mu.Lock()
	defer d.mu.Unlock()
	id := strconv.FormatUint(1_320_000_000_000_000_000+uint64(len(d.interactions)), 10)
	i := &interaction{made: d.now, answers: make(chan message, times)}
	d.interactions["token"+id] = i
	payload := object{"id": id, "application_id": "900", "type": kind, "token": "token" + id, "version": 1, "channel_id": "700", "locale": "en-GB", "data": data}
	payload["app_permissions"] = map[bool]string{false: "3072", true: "1024"}[d.mute]
	if maps.Copy(payload, more); d.direct {
		payload["user"] = user(by)
	} else {
		payload["guild_id"], payload["member"] = "800", object{"user": user(by), "nick": "Nick " + by, "roles": []any{}, "permissions": "2048", "joined_at": "2020-01-01T00:00:00Z"}
	}
	for range times {
		d.dispatch("INTERACTION_CREATE", payload)
	}
	return i.answers
}

func (d *standIn) next(from chan message) message {
	d.t.Helper()
	select {
	case m := <-from:
		return m
	case <-time.After(time.Minute):
		require.FailNow(d.t, "the bot sent nothing")
		return message{}
	}
}

func (d *standIn) command(by, name string, options map[string]string) message {
	data := object{"id": "500", "name": name, "type": 1}
	var list []object
	for _, option := range slices.Sorted(maps.Keys(options)) {
		kind := 3
		if id := options[option]; option == "opponent" {
			kind, data["resolved"] = 6, object{"users": object{id: user(id)}, "members": object{id: object{"nick": "Nick " + id}}}
		}
		list = append(list, object{"name": option, "type": kind, "value": options[option]})
	}
	data["options"] = list
	return d.next(d.send(by, 2, data, nil, 1))
}

func (d *standIn) click(by string, on message, label string, times int) chan message {
	id, ok := on.buttons()[label]
	require.True(d.t, ok, fmt.Sprint("no button ", label, " under: ", on.Content))
	return d.send(by, 3, object{"custom_id": id, "component_type": 2}, object{"message": object{"id": "600", "channel_id": "700", "content": on.Content}}, times)
}

func (d *standIn) press(by string, on message, label string) message {
	return d.next(d.click(by, on, label, 1))
}
