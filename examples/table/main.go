// Table serves a web page on which a party fights a band of foes, or two fight a
// duel, by any of Riposte's rulesets.
//
//	table [--addr localhost:8080] [--dir FOLDER] [--tables 100] [--kept 10000] [--host NAME]
//
// Each fight is a match log in the folder, and goes on after a restart.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"syscall"
	"time"
)

func main() {
	log.SetFlags(0)
	config, _ := os.UserConfigDir() // without one, the folder is made here
	addr := flag.String("addr", "localhost:8080", "the `address` to listen on")
	dir := flag.String("dir", filepath.Join(config, "riposte-table"), "the `folder` that keeps the fights")
	awake := flag.Int("tables", 100, "the most tables in memory; the rest sleep on disk")
	most := flag.Int("kept", 10_000, "the most tables in all, past which a new one is refused")
	name := flag.String("host", "", "refuse requests for any host but this `name`")
	flag.Parse()
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := serve(*addr, *dir, *name, *awake, *most); err != nil {
		log.Fatal(err)
	}
}

func serve(addr, dir, name string, awake, most int) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return err
	}
	h, err := openHall(dir, awake, most)
	if err != nil {
		return err
	}
	h.host = name
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(240 << 20) // a soft limit: solving leaves much garbage
	}
	server := &http.Server{Handler: h.routes(), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	fmt.Printf("The table is at http://%s and keeps its fights in %s\n", listener.Addr(), dir)
	select {
	case err = <-failed:
	case <-ctx.Done():
		err = server.Close()
	}
	return errors.Join(err, h.close())
}
