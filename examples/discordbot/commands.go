package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/bwmarrin/discordgo"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/roll"
)

const average = "6 HP, 12 STR, 10 DEX, 10 WIL, sword (d6)"

type option = discordgo.ApplicationCommandOption

func textOption(name, description string, required bool, most int) *option {
	return &option{Type: discordgo.ApplicationCommandOptionString, Name: name, Description: description, Required: required, MaxLength: most}
}

func gameOption(words ...string) *option {
	o := textOption("game", "The rules; Push, Parry, Feint unless you say", false, 0)
	for _, word := range words {
		game, _ := gameFor(word) // these are all known
		o.Choices = append(o.Choices, &discordgo.ApplicationCommandOptionChoice{Name: game.Title, Value: word})
	}
	return o
}

var (
	editionOption = &option{
		Type: discordgo.ApplicationCommandOptionString, Name: "edition", Description: "Of Block, Dodge, Parry; 1.32 unless you say",
		Choices: []*discordgo.ApplicationCommandOptionChoice{{Name: "1.32", Value: "1.32"}, {Name: "Version 2", Value: "2"}, {Name: "Before 1.32", Value: "old"}},
	}
	rulesOption = textOption("rules", "Optional rules, such as: scars, noticing=on. /rules lists them", false, 300)

	// In the bot's own direct messages, an opponent could never see a challenge.
	inServers = &[]discordgo.InteractionContextType{discordgo.InteractionContextGuild}
)

var commands = []*discordgo.ApplicationCommand{
	{Name: "challenge", Description: "Challenge someone to a duel", Contexts: inServers, Options: []*option{
		{Type: discordgo.ApplicationCommandOptionUser, Name: "opponent", Description: "Whom you challenge", Required: true},
		gameOption("duel", "oddduel", "bdp"),
		textOption("yours", "A stat block in place of your /character, such as "+average, false, maxBlock),
		textOption("theirs", "A stat block to offer them; they can bring their own", false, maxBlock),
		editionOption, rulesOption,
	}},
	{Name: "character", Description: "Keep a character whose wounds last from duel to duel; show or rest them", Contexts: inServers, Options: []*option{
		textOption("block", "A stat block for a new character, in place of any that you have", false, maxBlock), careOption(),
	}},
	{Name: "duels", Description: "List your open duels, and get their buttons again", Contexts: inServers},
	{Name: "odds", Description: "The chances of a duel, or how deadly a fight is for a party", Options: []*option{
		textOption("first", "A stat block, or a party with // between them", true, 2000),
		textOption("second", "A stat block, or a band such as: 3x Wolf: 4 HP, bite (d8) // Bear: 8 HP, paw (d10)", true, 2000),
		gameOption("duel", "oddduel", "bdp", "fight"), editionOption, rulesOption,
		{Type: discordgo.ApplicationCommandOptionBoolean, Name: "npc", Description: "The second side are NPCs, as they are by default in all but Push, Parry, Feint"},
	}},
	{Name: "roll", Description: "Roll dice", Options: []*option{textOption("dice", "Such as 2d20kh1, damage d6+d6 or save STR 12", true, roll.MaxText)}},
	{Name: "rules", Description: "How a game is played, and its optional rules", Options: []*option{gameOption("duel", "oddduel", "bdp", "fight")}},
}

func (b *bot) command(ctx context.Context, i *discordgo.Interaction, data discordgo.ApplicationCommandInteractionData) error {
	options := map[string]string{}
	for _, o := range data.Options {
		options[o.Name] = fmt.Sprint(o.Value)
	}
	switch data.Name {
	case "challenge":
		return b.challenge(i, options, data.Resolved)
	case "character":
		return b.character(i, options)
	case "duels":
		return b.listDuels(i)
	case "odds":
		return b.odds(ctx, i, options)
	case "rules":
		game, err := gameFor(options["game"])
		if err == nil {
			b.whisper(i, explain(game), nil)
		}
		return err
	case "roll":
		result, err := roll.Text(dice.Crypto(), options["dice"])
		if err != nil {
			return err
		}
		var told ruleset.Account
		for line := range strings.SplitSeq(strings.TrimSpace(result.Label+"\n"+result.Line), "\n") {
			told.Add("roll", "{roll}", line)
		}
		b.respond(i, discordgo.InteractionResponseChannelMessageWithSource, &discordgo.InteractionResponseData{Content: brief(told), AllowedMentions: pings()})
		return nil
	}
	return errors.New("that command is unknown")
}

func careOption() *option {
	o := textOption("care", "Aid, a rest, the uses of their specials back, or the growth from their Scars", false, 0)
	for _, care := range []ruleset.Care{ruleset.FirstAid, ruleset.ShortRest, ruleset.NightRest, ruleset.WeekRest, ruleset.Recharge, ruleset.Grow} {
		o.Choices = append(o.Choices, &discordgo.ApplicationCommandOptionChoice{Name: string(care), Value: care})
	}
	return o
}
