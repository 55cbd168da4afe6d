package main

import (
	"log"
	"regexp"
	"strings"

	"github.com/bwmarrin/discordgo"

	"example.com/riposte/ruleset"
)

// Discord refuses a longer message, and discordgo does not check.
const maxMessage = 2000

var (
	markup = regexp.MustCompile("[\\\\*_~`|<>#@:\\[\\]-]")
	// A full stop can make a numbered list, or a link such as an invitation.
	listStop = regexp.MustCompile(`(?m)^( *\d+)\.`)
	linkStop = regexp.MustCompile(`\.\pL`)
)

// escape makes Discord show text as it is: no Markdown, mention, emoji or link.
func escape(text string) string {
	text = markup.ReplaceAllString(text, `\$0`)
	text = linkStop.ReplaceAllString(text, `\$0`)
	return listStop.ReplaceAllString(text, `$1\.`)
}

// pings allows only the given users to be pinged. A nil value would allow anyone.
func pings(users ...string) *discordgo.MessageAllowedMentions {
	return &discordgo.MessageAllowedMentions{Parse: []discordgo.AllowedMentionType{}, Users: users}
}

func say(template string, values ...any) (a ruleset.Account) {
	a.Add("", template, values...)
	return a
}

// brief fits an account into one message, with room for some other text.
func brief(a ruleset.Account, beside ...string) string {
	const more = "\n(and more that does not fit)"
	parts := a.Split(maxMessage-len(more)-len(strings.Join(beside, "")), escape)
	if len(parts) > 1 {
		return parts[0] + more
	}
	return parts[0]
}

// respond gives an interaction its first answer, and reports whether that was in time.
func (b *bot) respond(i *discordgo.Interaction, kind discordgo.InteractionResponseType, data *discordgo.InteractionResponseData) bool {
	err := b.replier().InteractionRespond(i, &discordgo.InteractionResponse{Type: kind, Data: data})
	if err != nil {
		log.Print(err)
	}
	return err == nil
}

func (b *bot) whisper(i *discordgo.Interaction, a ruleset.Account, buttons []discordgo.MessageComponent) {
	b.respond(i, discordgo.InteractionResponseChannelMessageWithSource, &discordgo.InteractionResponseData{
		Content: brief(a), Components: buttons, Flags: discordgo.MessageFlagsEphemeral | discordgo.MessageFlagsSuppressEmbeds, AllowedMentions: pings(),
	})
}

// post tells the channel, with the buttons under the last part. It sends plain
// messages, which need no live token; where the bot may not, it follows up the press.
func (b *bot) post(i *discordgo.Interaction, a ruleset.Account, buttons []discordgo.MessageComponent) {
	parts := a.Split(maxMessage, escape)
	for n, part := range parts {
		under := rows()
		if n == len(parts)-1 {
			under = buttons
		}
		var err error
		if mayPost(i) {
			_, err = b.session.ChannelMessageSendComplex(i.ChannelID, &discordgo.MessageSend{Content: part, Components: under, AllowedMentions: pings(), Flags: discordgo.MessageFlagsSuppressEmbeds})
		}
		if !mayPost(i) || err != nil {
			_, err = b.replier().FollowupMessageCreate(i, true, &discordgo.WebhookParams{Content: part, Components: under, AllowedMentions: pings(), Flags: discordgo.MessageFlagsSuppressEmbeds})
		}
		if err != nil {
			log.Print(err)
		}
	}
}

// update rewrites the message whose button was pressed, and takes its buttons away.
func (b *bot) update(i *discordgo.Interaction, text string) {
	b.respond(i, discordgo.InteractionResponseUpdateMessage, &discordgo.InteractionResponseData{Content: text, Components: rows(), AllowedMentions: pings()})
}

// mayPost reports whether the bot may send messages where an interaction came from.
func mayPost(i *discordgo.Interaction) bool {
	const needed = discordgo.PermissionViewChannel | discordgo.PermissionSendMessages
	return i.AppPermissions&needed == needed
}

// replier returns a session for one answer to an interaction. A session keeps the rate limit of every
// address that it has called, for good, and each interaction has its own.
func (b *bot) replier() *discordgo.Session {
	s, _ := discordgo.New(b.session.Token) // it never fails
	s.Client = b.session.Client
	return s
}
