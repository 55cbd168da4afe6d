//go:build !unix

package main

import (
	"os"
	"syscall"

	"golang.org/x/term"
)

// stopSignals end arena in good order, with the terminal as it was.
var stopSignals = []os.Signal{os.Interrupt, syscall.SIGTERM}

// keepModeWhileStopped has nothing to do where no shell stops and resumes programs.
func keepModeWhileStopped(int, *term.State) {}
