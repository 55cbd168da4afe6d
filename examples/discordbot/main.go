// Discordbot lets the people of a Discord server duel each other.
//
//	DISCORD_TOKEN=... discordbot [--dir FOLDER]
package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/bwmarrin/discordgo"
)

func main() {
	dir := flag.String("dir", "duels", "the `folder` that keeps the duels")
	flag.Parse()
	if err := run(*dir, os.Getenv("DISCORD_TOKEN")); err != nil {
		log.Fatal(err)
	}
}

func run(dir, token string) error {
	if token == "" {
		return errors.New("set DISCORD_TOKEN to the bot's token")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	session, err := discordgo.New("Bot " + token)
	if err != nil {
		return err
	}
	b, err := newBot(session, dir)
	if err != nil {
		return err
	}
	return b.serve(ctx, time.Second)
}
