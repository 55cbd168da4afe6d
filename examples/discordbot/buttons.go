package main

import (
	"errors"
	"log"
	"slices"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

var errBystander = errors.New("that button is for someone else")

// A button's id is what it does and the duel's key, with bars between. A pick's also has
// the option and each seat's question, and a yield's the number of rounds played.
func button(label string, style discordgo.ButtonStyle, id ...string) discordgo.Button {
	const longest = 80
	if len(label) > longest {
		label = strings.ToValidUTF8(label[:longest], "")
	}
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
func choices(key string, v host.View) []discordgo.MessageComponent {
	const most = 20 // four rows, and one for the endings
	if len(v.Questions) == 0 {
		return rows()
	}
	ids := questionIDs(v)
	var buttons []discordgo.MessageComponent
	offers := offersOf(v)
	for _, o := range offers[:min(len(offers), most)] {
		b := button(o.Label, discordgo.PrimaryButton, "pick", key, o.Text, ids[0], ids[1])
		b.Disabled = o.Why != "" && len(v.Questions) == 1
		buttons = append(buttons, b)
	}
	if declaring(v) {
		buttons = groupButtons(key, v)
	}
	return append(rows(buttons...), rows(
		button("Yield", discordgo.SecondaryButton, "yield", key, strconv.Itoa(v.Rounds)),
		button("Claim the win", discordgo.SecondaryButton, "claim", key),
		button("Abandon", discordgo.SecondaryButton, "abandon", key),
	)...)
}

func questionIDs(v host.View) (bySeat [2]string) {
	for _, q := range v.Questions {
		bySeat[q.Seat] = q.ID
	}
	return bySeat
}

func (b *bot) press(i *discordgo.Interaction, id []string) error {
	id = append(id, "", "", "", "") // a button may have fewer parts
	key := id[1]
	switch id[0] {
	case "accept":
		return b.accept(i, key)
	case "own":
		return b.askForFighter(i, key)
	case "decline":
		return b.decline(i, key)
	case "yield":
		return b.askToYield(i, key, id[2])
	case "surrender":
		return b.play(i, key, "You yield.", func(d *duel, seat int) error {
			if strconv.Itoa(d.Rounds) != id[2] {
				return match.ErrStale
			}
			return d.match.End(ruleset.Yielded, dice.SideOf(seat))
		})
	case "claim":
		return b.play(i, key, "You claim the win.", func(d *duel, seat int) error { return d.endQuiet(seat, ruleset.Forfeit) })
	case "abandon":
		return b.play(i, key, "You abandon the duel.", func(d *duel, seat int) error { return d.endQuiet(seat, ruleset.Abandoned) })
	case "group":
		return b.showGroup(i, key, id[2], [2]string{id[3], id[4]})
	case "pick":
		return b.play(i, key, "You chose {choice}.", func(d *duel, seat int) error {
			if id[3+seat] == "" {
				return match.ErrStale // the buttons are for the other duelist
			}
			for _, o := range offersOf(d.View) {
				if o.Text == id[2] {
					d.pressed = o.Label
				}
			}
			err := d.match.Answer(seat, id[3+seat], id[2])
			if errors.Is(err, ruleset.ErrChoice) {
				return errors.New("that is not one of your choices")
			}
			return err
		})
	}
	return errors.New("that button is unknown")
}

// askToYield asks whether they mean it, unless the button is of an earlier round.
func (b *bot) askToYield(i *discordgo.Interaction, key, rounds string) error {
	current := false
	err := b.shelf.use(key, func(d *duel) error {
		current = d.seatOf(userOf(i).ID) >= 0 && strconv.Itoa(d.Rounds) == rounds && !d.Result.Over()
		return nil
	})
	switch {
	case err != nil:
		return err
	case !current:
		return b.play(i, key, "", func(*duel, int) error { return match.ErrStale })
	}
	b.whisper(i, say("Yield, and lose the duel?"), rows(button("Yes, yield", discordgo.DangerButton, "surrender", key, rounds)))
	return nil
}

// play makes a duelist's move, confirms it in private, and posts what it revealed.
func (b *bot) play(i *discordgo.Interaction, key, confirmation string, move func(d *duel, seat int) error) error {
	var told ruleset.Account
	var now *duel
	var late bool
	err := b.shelf.use(key, func(d *duel) (err error) {
		now = d
		seat := d.seatOf(userOf(i).ID)
		if seat < 0 {
			return errBystander
		}
		err = move(d, seat)
		late = errors.Is(err, match.ErrAnswered) || errors.Is(err, match.ErrStale)
		if err != nil && !late {
			return err
		}
		told, err = d.advance()
		if err == nil && late {
			told, err = d.lastRevealed()
		}
		return err
	})
	if err != nil {
		return err
	}
	confirmation = strings.Replace(confirmation, "{choice}", now.pressed, 1)
	switch {
	case late: // this also rescues a duel whose last post was lost
		b.whisper(i, slices.Concat(say("That button is not open to you now. This is how the duel stands."), told, now.standing()), choices(key, now.View))
	case len(told) == 0 && len(now.Questions) > 0 && now.Questions[0].Kind == match.Choice:
		b.whisper(i, say("{text} {waiting}", confirmation, now.waiting()), nil)
	default:
		b.whisper(i, say("{text}", confirmation), nil)
		b.post(i, append(told, now.standing()...), choices(key, now.View))
	}
	return nil
}

// listDuels sends a member each of their open duels and challenges in private, with its buttons.
func (b *bot) listDuels(i *discordgo.Interaction) error {
	keys := b.shelf.of(userOf(i).ID, i.GuildID)
	b.whisper(i, say("Your open duels and challenges here: {n}.", len(keys)), nil)
	for _, key := range keys {
		l, _ := b.shelf.find(key)
		message := discordgo.WebhookParams{
			Content: "<@" + l.users[0] + "> against <@" + l.users[1] + ">\n", AllowedMentions: pings(),
			Flags: discordgo.MessageFlagsEphemeral | discordgo.MessageFlagsSuppressEmbeds,
		}
		var err error
		if l.accepted {
			err = b.shelf.use(key, func(d *duel) error {
				_, err := d.advance()
				message.Content += brief(d.standing())
				message.Components = choices(key, d.View)
				return err
			})
		} else {
			message.Content += "The challenge is waiting for an answer."
			message.Components = invitation(key)
		}
		if err == nil {
			_, err = b.replier().FollowupMessageCreate(i, true, &message)
		}
		if err != nil {
			log.Print(err)
		}
	}
	return nil
}

// offersOf returns what either duelist is offered, but for a special whose name no button's id could hold.
func offersOf(v host.View) (offers []ruleset.Option) {
	const longest = 55
	for _, q := range v.Questions {
		for _, o := range q.Offers {
			if q.Kind == match.Choice { // between two the target goes without saying
				o.Label = o.Action
			}
			if q.Kind == match.Choice && !declaring(v) { // so that one button serves both
				o.Text, _, _ = strings.Cut(o.Text, " #")
			}
			listed := slices.ContainsFunc(offers, func(other ruleset.Option) bool { return other.Text == o.Text })
			if !listed && len(o.Text) <= longest && !strings.Contains(o.Text, "|") {
				offers = append(offers, o)
			}
		}
	}
	return offers
}
