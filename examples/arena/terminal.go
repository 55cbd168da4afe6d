package main

import (
	"bufio"
	"context"
	"io"
	"os"
	"runtime"
	"strings"

	"golang.org/x/term"
)

// terminal returns the descriptor of a stream, if it is a terminal.
func terminal(stream any) (fd int, ok bool) {
	f, ok := stream.(*os.File)
	if !ok {
		return 0, false
	}
	fd = int(f.Fd())
	return fd, term.IsTerminal(fd)
}

// takesEscapes reports whether a stream shows colour. The classic Windows console would
// print the codes, so there they go only to Windows Terminal.
func takesEscapes(stream any) bool {
	_, ok := terminal(stream)
	classic := runtime.GOOS == "windows" && os.Getenv("WT_SESSION") == ""
	return ok && !classic && os.Getenv("TERM") != "dumb"
}

// interruptible calls something that may block on input, and gives up on it when ctx ends.
func interruptible[T any](ctx context.Context, call func() (T, error)) (T, error) {
	var value T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = call()
		done <- err
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		var none T
		return none, ctx.Err()
	}
}

// read returns the next line, or io.EOF. A secret is not shown as it is typed.
func (c *console) read(ctx context.Context, secret bool) (string, error) {
	fd, typed := terminal(c.in)
	next := c.line
	if secret && typed {
		shown, err := term.GetState(fd)
		if err != nil {
			return "", err
		}
		c.watching.Do(func() { keepModeWhileStopped(fd, shown) })
		defer func() { _ = term.Restore(fd, shown) }() // for when a signal cuts the read short
		next = func() (string, error) {
			line, err := term.ReadPassword(fd)
			return string(line), err
		}
	}
	c.write(c.talk(), "> ")
	if secret || !typed {
		defer c.print("")
	}
	line, err := interruptible(ctx, next)
	return strings.TrimSpace(line), err
}

func (c *console) line() (string, error) {
	if c.lines == nil {
		c.lines = bufio.NewReader(c.in)
	}
	start, more, err := c.lines.ReadLine()
	line := string(start)
	for more && err == nil { // no answer is this long, so its start will do
		_, more, err = c.lines.ReadLine()
	}
	if err != nil {
		return "", io.EOF
	}
	return line, nil
}
