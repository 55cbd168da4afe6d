package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
)

var errBystander = errors.New("that button is for someone else")

// A button's id is what it does, the duel's key, and for a pick the option and
// each seat's question, with bars between.
func button(label string, style discordgo.ButtonStyle, id ...string) discordgo.MessageComponent {
	return discordgo.Button{Label: label, Style: style, CustomID: strings.Join(id, "|")}
}

func rows(buttons ...discordgo.MessageComponent) []discordgo.MessageComponent {
	all := []discordgo.MessageComponent{}
	for row := range slices.Chunk(buttons, 5) {
		all = append(all, discordgo.ActionsRow{Components: row})
	}
	return all
}

// choices returns buttons that serve both duelists: who presses decides whose
// question is answered.
func choices(key string, questions []match.Question) []discordgo.MessageComponent {
	if len(questions) == 0 {
		return rows()
	}
	var ids [2]string
	for _, q := range questions {
		ids[q.Seat] = q.ID
	}
	var buttons []discordgo.MessageComponent
	for _, option := range questions[0].Options {
		buttons = append(buttons, button(strings.ToUpper(option[:1])+option[1:], discordgo.PrimaryButton, "pick", key, option, ids[0], ids[1]))
	}
	return append(rows(buttons...), rows(button("Yield", discordgo.SecondaryButton, "yield", key))...)
}

func (b *bot) press(i *discordgo.Interaction, id []string) error {
	switch {
	case len(id) == 2 && (id[0] == "accept" || id[0] == "decline"):
		return b.settle(i, id[1], id[0] == "accept")
	case len(id) == 2 && id[0] == "yield":
		return b.play(i, id[1], "You yield.", fight.yield)
	case len(id) == 5 && id[0] == "pick":
		return b.play(i, id[1], "You chose "+id[2]+".", func(f fight, seat int) (ruleset.Account, error) {
			if id[3+seat] == "" {
				return nil, match.ErrStale // the buttons were sent to, or are for, the other duelist
			}
			return f.answer(seat, id[3+seat], id[2])
		})
	}
	return errors.New("that button is unknown")
}

// settle accepts or declines a challenge. The challenger may withdraw it.
func (b *bot) settle(i *discordgo.Interaction, key string, accept bool) error {
	var now standing
	err := b.shelf.settle(key, accept, func(f fight) (err error) {
		if seat := f.seatOf(userOf(i).ID); seat < 0 || accept && seat == 0 {
			return errBystander
		}
		now, err = f.standing()
		return err
	})
	if errors.Is(err, errNoDuel) && accept {
		// If it was accepted and the first round never arrived, this sends its buttons.
		return b.play(i, key, "", func(fight, int) (ruleset.Account, error) { return nil, match.ErrAnswered })
	} else if err != nil {
		return err
	}
	verdict := "\nThe challenge is off."
	if accept {
		verdict = "\nThe challenge is accepted."
	}
	b.respond(i, discordgo.InteractionResponseUpdateMessage,
		&discordgo.InteractionResponseData{Content: i.Message.Content + verdict, Components: rows(), AllowedMentions: pings()})
	if accept {
		b.post(i, now.told, choices(key, now.questions))
	}
	return nil
}

// play makes a duelist's move, confirms it in private, and posts what it revealed.
func (b *bot) play(i *discordgo.Interaction, key, confirmation string, move func(fight, int) (ruleset.Account, error)) error {
	var (
		revealed ruleset.Account
		now      standing
		late     bool
	)
	err := b.shelf.use(key, func(f fight) (err error) {
		seat := f.seatOf(userOf(i).ID)
		if seat < 0 {
			return errBystander
		}
		revealed, err = move(f, seat)
		if late = errors.Is(err, match.ErrAnswered) || errors.Is(err, match.ErrStale); err != nil && !late {
			return err
		}
		if now, err = f.standing(); err == nil && late {
			now.questions = slices.DeleteFunc(now.questions, func(q match.Question) bool { return q.Seat != seat })
			revealed, err = f.lastRevealed()
		}
		return err
	})
	switch {
	case err != nil:
		return err
	case late: // this also rescues a duel whose last post was lost
		b.whisper(i, slices.Concat(say("That button is not open to you now. This is how the duel stands."), revealed, now.told), choices(key, now.questions))
	default:
		if b.whisper(i, say("{text}", confirmation), nil); revealed != nil {
			b.post(i, append(revealed, now.told...), choices(key, now.questions))
		}
	}
	return nil
}
