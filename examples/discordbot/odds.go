package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"slices"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/solve"
)

// side reads stat blocks with // between them, each of which may have a count.
func side(text string, on dice.Side, npc string) (entrants []host.Entrant) {
	for block := range strings.SplitSeq(text, "//") {
		entrants = append(entrants, host.Entrant{Block: strings.TrimSpace(block), Side: on, NPC: npc == "true", Player: npc == "false"})
	}
	return entrants
}

func (b *bot) odds(ctx context.Context, i *discordgo.Interaction, options map[string]string) error {
	entrants := slices.Concat(side(options["first"], dice.First, ""), side(options["second"], dice.Second, options["npc"]))
	isCrowd := len(entrants) > 2 || slices.ContainsFunc(entrants, func(e host.Entrant) bool {
		all, err := e.Expand()
		return len(all) > 1 || errors.Is(err, dice.ErrNoRoller)
	})
	if isCrowd && options["game"] == "" {
		options["game"] = "fight"
	}
	setup, err := setUp(options, entrants)
	if err != nil {
		return err
	}
	v, told, err := introduce(setup)
	if err != nil {
		return err
	}
	// Solving can outlast the three seconds that a first answer has.
	if !b.respond(i, discordgo.InteractionResponseDeferredChannelMessageWithSource, nil) {
		return nil
	}
	odds, err := b.weigh(ctx, setup, v)
	if err != nil {
		odds = say("Sorry: {why}.", err)
	}
	text := brief(append(odds, told...))
	if _, err := b.replier().InteractionResponseEdit(i, &discordgo.WebhookEdit{Content: &text, AllowedMentions: pings()}); err != nil {
		log.Print(err)
	}
	return nil
}

// weigh waits its turn and tells the odds. Once begun it finishes, even if ctx ends.
func (b *bot) weigh(ctx context.Context, setup host.Setup, v host.View) (told ruleset.Account, err error) {
	select {
	case b.solving <- struct{}{}:
	default:
		select {
		case b.solving <- struct{}{}:
		case <-ctx.Done():
			return nil, errors.New("the bot is shutting down, so ask again later")
		case <-time.After(10 * time.Minute): // the token lasts 15
			return nil, errors.New("too many are asking, so ask again later")
		}
	}
	defer func() { <-b.solving }()
	odds, err := games.Odds(context.WithoutCancel(ctx), setup, host.Inquiry{Budget: budget})
	if err != nil {
		return nil, err
	}
	if odds.Peril != nil {
		told.Add("odds", "The first side wins {win} of the time, and one of them dies in {dies} of fights.", percent(odds.Win), percent(odds.AnyDies.Share))
	} else {
		told.Add("dies", "{name} dies in {chance} of fights.", v.Fighters[0].Name, percent(odds.AnyDies.Share))
	}
	for n, f := range v.Fighters {
		if odds.Peril != nil && f.Side == dice.First && n < len(odds.Peril.Fighters) {
			told.Add("falls", "{name} falls in {chance}.", f.Name, percent(odds.Peril.Fighters[n].Falls.Share))
		} else if odds.Peril == nil {
			told.Add("odds", "{name} wins {chance} of the time{opening}.", f.Name, percent([]float64{odds.Win, odds.Lose}[n]), opening(odds.Mix[n]))
		}
	}
	told.Add("draw", "No one wins {chance} of the time. This is {game}. {basis}", percent(odds.Draw+odds.Endless), v.Title, odds.Basis)
	for _, line := range odds.LeftOut {
		told.Add("left_out", "Left out of these odds. {line}", line)
	}
	return told, nil
}

func percent(chance float64) string { return fmt.Sprintf("%.1f%%", 100*chance) }

func opening(mix solve.Mix[string]) string {
	var shares []string
	for _, share := range mix {
		shares = append(shares, share.Choice+" "+percent(share.Chance))
	}
	if shares == nil {
		return ""
	}
	return ", opening with " + strings.Join(shares, ", ")
}

var budget = solve.Budget{Time: 20 * time.Second, Memory: 128 << 20, Calls: 10_000_000}
