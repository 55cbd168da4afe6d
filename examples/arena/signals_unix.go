//go:build unix

package main

import (
	"os"
	"os/signal"
	"syscall"

	"golang.org/x/term"
)

// stopSignals end arena in good order, with the terminal as it was.
var stopSignals = []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT}

// keepModeWhileStopped gives the shell an ordinary terminal after Ctrl-Z, and takes
// back the mode that arena had after fg, so that a hidden prompt stays hidden.
func keepModeWhileStopped(fd int, ordinary *term.State) {
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, syscall.SIGTSTP, syscall.SIGCONT)
	go func() {
		var ours *term.State
		for s := range signals {
			// These fail only when the terminal has gone, which the next read reports.
			if s == syscall.SIGTSTP {
				ours, _ = term.GetState(fd)
				_ = term.Restore(fd, ordinary)
				_ = syscall.Kill(os.Getpid(), syscall.SIGSTOP)
			} else if ours != nil {
				_ = term.Restore(fd, ours)
				ours = nil
			}
		}
	}()
}
