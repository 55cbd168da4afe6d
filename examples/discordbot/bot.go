package main

import (
	"errors"
	"log"
	"strings"
	"sync"

	"github.com/bwmarrin/discordgo"

	"example.com/riposte/ruleset/match"
)

type bot struct {
	session *discordgo.Session
	shelf   *shelf
	solving sync.Mutex // one at a time, since a large fight takes much memory
}

// connect logs in and registers the commands.
func connect(session *discordgo.Session, dir string) (*bot, error) {
	shelf, err := newShelf(dir)
	if err != nil {
		return nil, err
	}
	b := &bot{session: session, shelf: shelf}
	session.Identify.Intents = discordgo.IntentsNone // interactions need none
	session.AddHandler(func(_ *discordgo.Session, e *discordgo.InteractionCreate) { b.handle(e.Interaction) })
	app, err := session.Application("@me")
	if err == nil {
		_, err = session.ApplicationCommandBulkOverwrite(app.ID, "", commands)
	}
	if err != nil {
		return nil, err
	}
	return b, session.Open()
}

// handle is called concurrently. A handler returns an error only if it has not answered.
func (b *bot) handle(i *discordgo.Interaction) {
	var err error
	switch data := i.Data.(type) {
	case discordgo.ApplicationCommandInteractionData:
		if i.Type != discordgo.InteractionApplicationCommand {
			return
		}
		err = b.command(i, data)
	case discordgo.MessageComponentInteractionData:
		err = b.press(i, strings.Split(data.CustomID, "|"))
	}
	if errors.Is(err, match.ErrStore) || errors.As(err, new(*match.EntryError)) {
		log.Print(err)
		err = errors.New("this duel's file could not be read or written")
	}
	if err != nil {
		b.whisper(i, say("Sorry: {why}.", err), nil)
	}
}

// userOf finds who acted. In a direct message there is no member.
func userOf(i *discordgo.Interaction) *discordgo.User {
	if i.Member != nil {
		return i.Member.User
	}
	return i.User
}
