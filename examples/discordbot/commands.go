package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/bwmarrin/discordgo"

	"example.com/riposte/ruleset/match"
)

const average = "6 HP, 12 STR, 10 DEX, 10 WIL, sword (d6)"

func blockOption(name, whose string, required bool) *discordgo.ApplicationCommandOption {
	return &discordgo.ApplicationCommandOption{
		Type: discordgo.ApplicationCommandOptionString, Name: name, Required: required, MaxLength: 500,
		Description: whose + " stat block, such as " + average,
	}
}

var gameOption = &discordgo.ApplicationCommandOption{
	Type: discordgo.ApplicationCommandOptionString, Name: "game", Description: "The rules; Push, Parry, Feint unless you say",
	Choices: []*discordgo.ApplicationCommandOptionChoice{{Name: games["duel"].title(), Value: "duel"}, {Name: games["oddduel"].title(), Value: "oddduel"}},
}

var commands = []*discordgo.ApplicationCommand{
	{Name: "challenge", Description: "Challenge someone to a duel", Options: []*discordgo.ApplicationCommandOption{
		{Type: discordgo.ApplicationCommandOptionUser, Name: "opponent", Description: "Whom you challenge", Required: true},
		gameOption, blockOption("yours", "Your", false), blockOption("theirs", "Their", false),
	}},
	{Name: "odds", Description: "The chances of a duel, and the best opening", Options: []*discordgo.ApplicationCommandOption{
		blockOption("first", "One", true), blockOption("second", "The other", true), gameOption,
	}},
}

func (b *bot) command(i *discordgo.Interaction, data discordgo.ApplicationCommandInteractionData) error {
	options := map[string]string{}
	for _, o := range data.Options {
		options[o.Name] = fmt.Sprint(o.Value)
	}
	g, known := games[cmp.Or(options["game"], "duel")]
	switch {
	case known && data.Name == "odds":
		return b.odds(i, g, entrants{blocks: [2]string{options["first"], options["second"]}})
	case known && data.Name == "challenge" && data.Resolved != nil:
		return b.challenge(i, g, data.Resolved.Users[options["opponent"]], [2]string{cmp.Or(options["yours"], average), cmp.Or(options["theirs"], average)})
	}
	return errors.New("that command is unknown")
}

func (b *bot) challenge(i *discordgo.Interaction, g game, opponent *discordgo.User, blocks [2]string) error {
	challenger := userOf(i)
	if opponent == nil || opponent.Bot || opponent.ID == challenger.ID {
		return errors.New("challenge another person")
	}
	e := entrants{blocks, [2]string{cmp.Or(challenger.GlobalName, challenger.Username), cmp.Or(opponent.GlobalName, opponent.Username)}}
	told, err := g.introduce(e)
	if err == nil {
		err = b.shelf.propose(i.ID, func(log match.Store) error {
			return g.start(e, match.Options{Store: log, Seats: []match.Seat{{Name: challenger.ID}, {Name: opponent.ID}}})
		})
	}
	if err != nil {
		return err
	}
	// The one ping there is, and it comes from Discord's own choice of user, not from a name.
	b.respond(i, discordgo.InteractionResponseChannelMessageWithSource, &discordgo.InteractionResponseData{
		Content:         fmt.Sprintf("%s challenges %s to %s.\n%s", challenger.Mention(), opponent.Mention(), g.title(), brief(told)),
		Components:      rows(button("Accept", discordgo.SuccessButton, "accept", i.ID), button("Decline", discordgo.SecondaryButton, "decline", i.ID)),
		AllowedMentions: pings(opponent.ID),
	})
	return nil
}

func (b *bot) odds(i *discordgo.Interaction, g game, e entrants) error {
	told, err := g.introduce(e)
	if err != nil {
		return err
	}
	// Solving can outlast the three seconds that a first answer has.
	if !b.respond(i, discordgo.InteractionResponseDeferredChannelMessageWithSource, nil) {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Minute) // the token lasts 15
	defer cancel()
	b.solving.Lock()
	odds, err := g.odds(ctx, e)
	b.solving.Unlock()
	if err != nil {
		odds = say("Sorry: {why}.", err)
	}
	text := brief(append(odds, told...))
	if _, err := b.session.InteractionResponseEdit(i, &discordgo.WebhookEdit{Content: &text, AllowedMentions: pings()}); err != nil {
		log.Print(err)
	}
	return nil
}
