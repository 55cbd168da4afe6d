package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/bwmarrin/discordgo"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

const maxBlock = 500

// These are added to a challenge's message, which leaves room for them.
const (
	accepted   = "\nThe challenge is accepted."
	cannotPost = " The bot may not post here, so each round comes as a reply to a button."
)

// A note is what a duel's log keeps for the bot. It may be empty.
type note struct {
	Server string     `json:"server"`
	Setup  host.Setup `json:"setup"`
}

func noteOf(text string) (n note) {
	_ = json.Unmarshal([]byte(text), &n) // an empty one is no JSON
	return n
}

// start begins the note's duel in a log.
func (n note) start(log match.Store, seats []match.Seat) error {
	saved, err := json.Marshal(n)
	if err != nil {
		return err
	}
	n.Setup.Options = match.Options{Store: log, Seats: seats, Note: string(saved)}
	_, _, err = games.Start(n.Setup)
	return err
}

func (b *bot) challenge(i *discordgo.Interaction, options map[string]string, resolved *discordgo.ApplicationCommandInteractionDataResolved) error {
	if i.GuildID == "" || resolved == nil {
		return errors.New("make a challenge in a server, where your opponent can see it")
	}
	challenger, opponent := userOf(i), resolved.Users[options["opponent"]]
	if opponent == nil || opponent.Bot || opponent.ID == challenger.ID {
		return errors.New("challenge another person")
	}
	entrants := []host.Entrant{
		{Side: dice.First, Block: options["yours"], Name: nameOf(challenger, i.Member)},
		{Side: dice.Second, Block: options["theirs"], Player: true, Name: nameOf(opponent, resolved.Members[opponent.ID])},
	}
	err := errors.Join(b.shelf.enter(&entrants[0], ownerOf(i, challenger)), b.shelf.enter(&entrants[1], ownerOf(i, opponent)))
	if err != nil {
		return err
	}
	setup, err := setUp(options, entrants)
	if err != nil {
		return err
	}
	users := [2]string{challenger.ID, opponent.ID}
	text, err := announce(users, setup)
	if err != nil {
		return err
	}
	err = b.shelf.propose(i.ID, listing{users: users, server: i.GuildID}, func(log match.Store) error {
		return note{i.GuildID, setup}.start(log, []match.Seat{{Name: users[0]}, {Name: users[1]}})
	})
	if err != nil {
		return err
	}
	// The one ping there is, and it comes from Discord's own choice of user, not from a name.
	b.respond(i, discordgo.InteractionResponseChannelMessageWithSource, &discordgo.InteractionResponseData{
		Content: text, Components: invitation(i.ID), AllowedMentions: pings(opponent.ID), Flags: discordgo.MessageFlagsSuppressEmbeds,
	})
	return nil
}

func announce(users [2]string, setup host.Setup) (string, error) {
	v, told, err := introduce(setup)
	if err != nil {
		return "", err
	}
	if len(v.Fighters) != 2 {
		return "", errors.New("a challenge is between two, so a name can have no count")
	}
	head := fmt.Sprintf("<@%s> challenges <@%s> to %s.\n", users[0], users[1], v.Title)
	return head + brief(told, head, accepted, cannotPost), nil
}

func invitation(key string) []discordgo.MessageComponent {
	return rows(
		button("Accept", discordgo.SuccessButton, "accept", key),
		button("Bring my own fighter", discordgo.PrimaryButton, "own", key),
		button("Decline", discordgo.SecondaryButton, "decline", key),
	)
}

// askForFighter opens a form for the opponent's stat block.
func (b *bot) askForFighter(i *discordgo.Interaction, key string) error {
	l, known := b.shelf.find(key)
	if !known || l.accepted {
		return errNoDuel
	}
	if l.users[1] != userOf(i).ID {
		return errBystander
	}
	field := textField{id: "block", label: "Your stat block", placeholder: average, most: maxBlock}
	b.respond(i, discordgo.InteractionResponseModal, &discordgo.InteractionResponseData{CustomID: "own|" + key, Title: "Your fighter", Components: []discordgo.MessageComponent{field}})
	return nil
}

// bring accepts a challenge with the stat block from that form.
func (b *bot) bring(i *discordgo.Interaction, form filledForm) error {
	if len(form.Components) != 1 {
		return errors.New("that form is unknown")
	}
	key := strings.TrimPrefix(form.CustomID, "own|")
	var text string
	err := b.shelf.accept(key, func(d *duel) (func(match.Store) error, error) {
		n := noteOf(d.Note)
		if d.seatOf(userOf(i).ID) != 1 || len(n.Setup.Entrants) != 2 {
			return nil, errBystander
		}
		n.Setup.Entrants[1] = host.Entrant{Side: dice.Second, Block: form.Components[0].Component.Value, Player: true, Name: n.Setup.Entrants[1].Name}
		var err error
		text, err = announce([2]string{d.Seats[0].Name, d.Seats[1].Name}, n.Setup)
		return func(log match.Store) error { return n.start(log, d.Seats) }, err
	})
	if err != nil {
		return err
	}
	return b.begin(i, key, text)
}

func (b *bot) accept(i *discordgo.Interaction, key string) error {
	err := b.shelf.accept(key, func(d *duel) (func(match.Store) error, error) {
		if d.seatOf(userOf(i).ID) != 1 {
			return nil, errBystander
		}
		return nil, nil
	})
	if errors.Is(err, errNoDuel) {
		// If it was accepted and the first round never arrived, this sends its buttons.
		return b.play(i, key, "", func(*duel, int) error { return match.ErrAnswered })
	}
	if err != nil {
		return err
	}
	return b.begin(i, key, i.Message.Content)
}

// begin posts the first question of a duel that has been accepted.
func (b *bot) begin(i *discordgo.Interaction, key, challenge string) error {
	var told ruleset.Account
	var buttons []discordgo.MessageComponent
	err := b.shelf.use(key, func(d *duel) (err error) {
		told, err = d.advance()
		told = append(told, d.standing()...)
		buttons = choices(key, d.View)
		return err
	})
	if err != nil {
		return err
	}
	challenge += accepted
	if !mayPost(i) {
		challenge += cannotPost
	}
	b.update(i, challenge)
	b.post(i, told, buttons)
	return nil
}

// decline drops a challenge. The challenger may do so too.
func (b *bot) decline(i *discordgo.Interaction, key string) error {
	err := b.shelf.drop(key, userOf(i).ID)
	if err == nil {
		b.update(i, i.Message.Content+"\nThe challenge is off.")
	}
	return err
}
