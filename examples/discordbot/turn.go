package main

import (
	"slices"

	"github.com/bwmarrin/discordgo"

	"example.com/riposte/bdp"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

// declaring reports whether a duel of Block, Dodge, Parry is waiting for intentions. Those are too many for one
// message, so the channel gets a button for each group, and whoever presses one gets their own offers in private.
func declaring(v host.View) bool {
	return v.Game == "bdp" && len(v.Questions) > 0 && v.Questions[0].Kind == match.Choice
}

// onlyAttacks reports whether a fighter has no spell, skill or item to choose. The computer then declares for them.
func onlyAttacks(q host.Question) bool {
	return !slices.ContainsFunc(q.Offers, func(o ruleset.Option) bool {
		in, _ := o.Value.(bdp.Intention)
		return o.Why == "" && (in.Trait != "" || in.Action == bdp.CastSpell || in.Action == bdp.Use)
	})
}

func groupButtons(key string, v host.View) (buttons []discordgo.MessageComponent) {
	var groups []string
	ids := questionIDs(v)
	for _, o := range offersOf(v) {
		if o.Why == "" && !slices.Contains(groups, o.Group) {
			groups = append(groups, o.Group)
			buttons = append(buttons, button(o.Group, discordgo.PrimaryButton, "group", key, o.Group, ids[0], ids[1]))
		}
	}
	return buttons
}

// showGroup sends a duelist their own offers of one group, if the button is for a question that is open.
func (b *bot) showGroup(i *discordgo.Interaction, key, group string, ids [2]string) error {
	const most = 25 // that a message holds
	var told ruleset.Account
	var buttons []discordgo.MessageComponent
	open := false
	err := b.shelf.use(key, func(d *duel) error {
		seat := d.seatOf(userOf(i).ID)
		own := d.View
		own.Questions = slices.DeleteFunc(slices.Clone(own.Questions), func(q host.Question) bool { return q.Seat != seat || q.ID != ids[q.Seat] })
		open = len(own.Questions) > 0
		for _, o := range offersOf(own) {
			if o.Group == group && o.Why == "" && len(buttons) < most {
				told.Add("card", "{card}: {help}", o.Label, o.Help)
				buttons = append(buttons, button(o.Label, discordgo.PrimaryButton, "pick", key, o.Text, ids[0], ids[1]))
			}
		}
		return nil
	})
	switch {
	case err != nil:
		return err
	case !open:
		return b.play(i, key, "", func(*duel, int) error { return match.ErrStale })
	case buttons == nil:
		told = say("You can do nothing of that kind now.")
	}
	b.whisper(i, told, rows(buttons...))
	return nil
}
