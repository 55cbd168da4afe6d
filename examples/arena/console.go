package main

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
)

// A console is the person at the keyboard.
type console struct {
	in       io.Reader
	out, err io.Writer
	json     bool // standard output is for JSON, so talk goes to standard error
	colour   bool
	broken   error // the first write that failed
	lines    chan string
}

func newConsole(in io.Reader, out, err io.Writer) *console {
	colour := isTerminal(out) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	return &console{in: in, out: out, err: err, colour: colour}
}

func isTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	if !ok {
		return false
	}
	info, err := f.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

func (c *console) write(w io.Writer, text string) {
	_, err := io.WriteString(w, text)
	c.broken = cmp.Or(c.broken, err)
}

func (c *console) talk() io.Writer {
	if c.json {
		return c.err
	}
	return c.out
}

func (c *console) print(format string, args ...any) {
	c.write(c.talk(), fmt.Sprintf(format, args...)+"\n")
}

func (c *console) warn(format string, args ...any) {
	c.write(c.err, fmt.Sprintf(format, args...)+"\n")
}

func (c *console) emit(v any) error { return json.NewEncoder(c.out).Encode(v) }

const bold, red, green = "1", "31", "32"

func (c *console) paint(style, text string) string {
	if !c.colour || c.json {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

func (c *console) bar(style string, share float64, width int) string {
	filled := max(0, min(width, int(share*float64(width)+0.5)))
	return c.paint(style, strings.Repeat("█", filled)) + strings.Repeat("·", width-filled)
}

// read returns the next line, or io.EOF. A secret is not shown as it is typed.
func (c *console) read(ctx context.Context, secret bool) (string, error) {
	if c.lines == nil {
		c.lines = make(chan string)
		go c.listen() // so that an interrupt need not wait for a line
	}
	if secret && isTerminal(c.in) {
		defer c.hide()()
	}
	c.write(c.talk(), "> ")
	if secret || !isTerminal(c.in) {
		defer c.print("")
	}
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case line, ok := <-c.lines:
		if !ok {
			return "", io.EOF
		}
		return strings.TrimSpace(line), nil
	}
}

func (c *console) listen() {
	defer close(c.lines)
	for r := bufio.NewReader(c.in); ; {
		start, more, err := r.ReadLine()
		line := string(start)
		for more && err == nil { // no answer is this long, so its start will do
			_, more, err = r.ReadLine()
		}
		if err != nil {
			return
		}
		c.lines <- line
	}
}

// hide stops the terminal showing what is typed, until restore is called.
func (c *console) hide() (restore func()) {
	stty := func(setting string) error {
		cmd := exec.Command("stty", setting)
		cmd.Stdin = c.in
		return cmd.Run()
	}
	if stty("-echo") == nil {
		return func() { c.broken = cmp.Or(c.broken, stty("echo")) }
	}
	if !isTerminal(c.talk()) {
		return func() {}
	}
	// With no stty, as on Windows: conceal the text, and then erase its line.
	c.write(c.talk(), "\x1b[8m")
	return func() { c.write(c.talk(), "\x1b[0m\x1b[2A\x1b[J") }
}
