package main

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/bdp"
	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match/host"
)

const challenger, opponent, bystander = "101", "102", "103"

// begin returns the first round of a duel that no one round can end.
func (d *standIn) begin(game string) message {
	challenge := d.command(challenger, "challenge", map[string]string{"opponent": opponent, "game": game, "yours": "Mara: 40 HP, 9 DEX", "theirs": "40 HP"})
	assert.Equal(d.t, []string{opponent}, challenge.AllowedMentions.Users)
	accepted := d.press(opponent, challenge, "Accept")
	assert.Equal(d.t, 7, accepted.kind)
	d.set(func() { assert.Equal(d.t, d.mute, strings.Contains(accepted.Content, "may not post here")) })
	assert.Empty(d.t, accepted.buttons())
	return d.next(d.posts)
}

func (d *standIn) refused() (codes []int) {
	d.set(func() { codes = d.refusals })
	return codes
}

func TestASlowDuelOutlastsTokensAndARestart(t *testing.T) {
	t.Parallel()
	d := newStandIn(t)
	assert.Equal(t, []int{0}, d.commands["challenge"], "only in servers")
	round := d.begin("duel")
	for n := 1; len(round.buttons()) > 0; n++ {
		sealed := d.press(challenger, round, "Push")
		assert.True(t, sealed.private())
		assert.Equal(t, "You chose Push. Waiting for Nick 102.", sealed.Content)
		d.set(func() { d.now += time.Hour })
		if n == 2 {
			d.stop()
			d.start()
		}
		assert.Empty(t, d.posts, "nothing is posted while a choice is sealed")
		assert.True(t, d.press(opponent, round, "Feint").private())
		round = d.next(d.posts)
		assert.False(t, round.private())
		assert.Contains(t, round.Content, "Mara's Push beats Feint")
		assert.Contains(t, round.Content, "Nick 102's Feint loses")
	}
	assert.Contains(t, round.Content, " wins.")
	assert.Empty(t, d.refused())
}

func TestTheDodgersPickWhereTheBotMayNotPost(t *testing.T) {
	t.Parallel()
	d := newStandIn(t)
	d.set(func() { d.mute = true })
	round := d.begin("oddduel")
	for round.buttons()["Disengage"] == "" {
		d.press(challenger, round, "Dodge")
		d.press(opponent, round, "Dodge")
		round = d.next(d.posts)
		assert.Equal(t, "follow-up", round.via)
	}
	winner, loser := challenger, opponent
	if !strings.Contains(round.Content, "Mara's Dodge succeeds") {
		winner, loser = loser, winner
	}
	assert.Contains(t, d.press(loser, round, "Disengage").Content, "not open to you")
	d.press(winner, round, "Disengage")
	assert.Contains(t, d.next(d.posts).Content, "disengages from")
	assert.Empty(t, d.refused(), "it never tried the channel")
}

func TestOnlyTheRightPersonCanPress(t *testing.T) {
	t.Parallel()
	d := newStandIn(t)
	refused := func(m message, why string) {
		t.Helper()
		assert.True(t, m.private())
		assert.Contains(t, m.Content, why)
	}
	challenge := d.command(challenger, "challenge", map[string]string{"opponent": opponent})
	refused(d.press(bystander, challenge, "Accept"), "for someone else")
	refused(d.press(bystander, challenge, "Decline"), "for someone else")
	refused(d.press(challenger, challenge, "Accept"), "for someone else")
	assert.Contains(t, d.press(opponent, challenge, "Decline").Content, "The challenge is off.")
	refused(d.press(opponent, challenge, "Accept"), "not open")

	round := d.begin("duel")
	refused(d.press(bystander, round, "Push"), "for someone else")
	refused(d.press(bystander, round, "Yield"), "for someone else")
	d.press(opponent, d.press(opponent, round, "Yield"), "Yes, yield")
	assert.Contains(t, d.next(d.posts).Content, "Nick 102 yields.\nMara wins.")
	refused(d.press(challenger, round, "Yield"), "Mara wins")
	assert.Len(t, d.files("finished/*"), 1)
	assert.Empty(t, d.files("*.jsonl"))

	refused(d.command(challenger, "challenge", map[string]string{"opponent": challenger}), "another person")
	refused(d.command(challenger, "challenge", map[string]string{"opponent": "900"}), "another person")
	refused(d.command(challenger, "challenge", map[string]string{"opponent": opponent, "yours": "4 HP, 5 HP"}), "contradicts")
	refused(d.command(challenger, "dance", nil), "unknown")
	for _, id := range []string{"", "pick|1", "yield|../1"} {
		refused(d.next(d.send(challenger, 3, object{"custom_id": id, "component_type": 2}, nil, 1)), "Sorry")
	}
	d.set(func() { d.direct = true })
	refused(d.command(challenger, "challenge", map[string]string{"opponent": opponent}), "in a server")
	assert.Empty(t, d.posts)
}

func TestPressesAtOnceAndTwicePlayOneRound(t *testing.T) {
	t.Parallel()
	d := newStandIn(t)
	first := d.begin("duel")
	a, b := d.click(challenger, first, "Parry", 2), d.click(opponent, first, "Parry", 2)
	for _, answers := range []chan message{a, a, b, b} {
		d.next(answers)
	}
	assert.Contains(t, d.next(d.posts).Content, "Round 2.")
	assert.Equal(t, []int{40060, 40060}, d.refused())

	// An old button plays nothing, and brings the round that is open.
	rescue := d.press(challenger, first, "Push")
	assert.Contains(t, rescue.Content, "Mara's Parry meets Parry")
	assert.Contains(t, d.press(challenger, rescue, "Feint").Content, "You chose Feint.")
	assert.Equal(t, rescue.Content, strings.Replace(d.press(opponent, first, "Push").Content, "for Nick", "for Mara and Nick", 1))
	assert.Empty(t, d.press(opponent, first, "Yield").buttons()["Yes, yield"])
	assert.Empty(t, d.posts)
}

func TestALateAnswerStillPostsTheRound(t *testing.T) {
	t.Parallel()
	d := newStandIn(t)
	round := d.begin("duel")
	d.press(challenger, round, "Push")
	d.set(func() { d.lag = 4 * time.Second })
	d.press(opponent, round, "Push")
	assert.Contains(t, d.next(d.posts).Content, "Mara's Push meets Push")
	assert.Equal(t, []int{10062}, d.refused())
}

func TestOddsDefer(t *testing.T) {
	t.Parallel()
	d := newStandIn(t)
	assert.Equal(t, 5, d.command(bystander, "odds", map[string]string{"first": average, "second": average}).kind)
	odds := d.next(d.posts)
	assert.Equal(t, "edit", odds.via)
	assert.Contains(t, odds.Content, "opening with push 15.8%, parry 62.0%, feint 22.2%")
	d.command(bystander, "odds", map[string]string{"first": average + " // " + average, "second": "3x Rat: 1 HP, 4 STR", "game": "bdp"})
	d.stop()
	assert.Contains(t, d.next(d.posts).Content, "one of them dies", "it finishes before the bot stops")
	d.start()
	assert.Contains(t, d.command(bystander, "odds", map[string]string{"first": "999 HP, 999 STR, bite (99d100)", "second": average}).Content, "limit of 8 dice")
}

func TestNamesStayText(t *testing.T) {
	t.Parallel()
	d := newStandIn(t)
	block := `{"@everyone <@103> <@&5> **x** ||y|| [a](https://b.example)"}: 40 HP, ` + strings.Repeat("* (d4), ", 50)
	challenge := d.command(challenger, "challenge", map[string]string{"opponent": opponent, "yours": block, "theirs": block})
	d.press(opponent, challenge, "Accept")
	round := d.next(d.posts)
	assert.Contains(t, round.Content, `\@everyone \<\@103\> \<\@&5\> \*\*x\*\* \|\|y\|\| \[a\](https\://b\.example)`)
	assert.Equal(t, `1\. discord\.gg/abc has 1.5`, escape("1. discord.gg/abc has 1.5"))
	assert.Equal(t, []string{"<@101>", "<@102>"}, regexp.MustCompile(`<@.*?>`).FindAllString(challenge.Content+round.Content, -1))
}

func TestALongAccountIsSplitBetweenEvents(t *testing.T) {
	t.Parallel()
	var e bdp.Encounter
	intentions := map[int]bdp.Intention{}
	for id := range 20 {
		f := bdp.Fighter{ID: id, Character: ruleset.New(strings.Repeat("_", 32), 3, 10, 10, 10), Weapon: testkit.Must(bdp.Lookup("Mace"))}
		e.Combatants = append(e.Combatants, bdp.Combatant{Fighter: f, Side: dice.SideOf(id % 2)})
		intentions[id] = bdp.Intention{Action: bdp.Attack, Target: id ^ 1}
	}
	out, err := bdp.Rules{}.Round(dice.NewSeeded(1), e, intentions, nil)
	require.NoError(t, err)
	d := newStandIn(t)
	d.bot.post(&discordgo.Interaction{ChannelID: "700", AppPermissions: discordgo.PermissionAll}, out.Account(), rows(button("Go on", discordgo.PrimaryButton, "x")))
	parts := make([]string, len(d.posts))
	for n := range parts {
		m := d.next(d.posts)
		parts[n] = m.Content
		assert.Equal(t, n == len(parts)-1, len(m.buttons()) > 0)
	}
	assert.Greater(t, len(parts), 2)
	assert.Equal(t, escape(out.Account().String()), strings.Join(parts, "\n"))
}

func TestTheShelf(t *testing.T) {
	t.Parallel()
	d := newStandIn(t)
	only := func(pattern string) string {
		files := d.files(pattern)
		require.Len(t, files, 1)
		return files[0]
	}
	old := d.command(challenger, "challenge", map[string]string{"opponent": opponent})
	require.NoError(t, os.Chtimes(only("challenges/*"), time.Time{}, time.Now().Add(-25*time.Hour)))
	d.stop()
	d.start()
	round := d.begin("duel")
	assert.Contains(t, d.press(opponent, old, "Accept").Content, "not open")

	require.NoError(t, os.WriteFile(only("*.jsonl"), []byte("junk\n"), 0o600))
	assert.Equal(t, `Sorry\: this duel's file could not be read or written.`, d.press(challenger, round, "Push").Content)
}

func (d *standIn) files(pattern string) []string {
	files, err := filepath.Glob(filepath.Join(d.dir, pattern))
	require.NoError(d.t, err)
	return files
}

func TestReconnecting(t *testing.T) {
	t.Parallel()
	for fault, want := range map[string]string{
		"": "resume at /resume", "reconnect first": "resume at /resume", "reconnect second": "resume at /resume",
		"silent": "resume at /resume", "4000": "resume at /resume", "4009": "identify at /ws/", "invalid": "identify at /ws/",
	} {
		d := newStandIn(t)
		d.drop(fault)
		require.Equal(t, want, d.greeting(), fault)
		assert.Contains(t, d.command(bystander, "roll", map[string]string{"dice": "2d20kh1"}).Content, "dropped")
	}
	for _, code := range []string{"4004", "4010", "4011", "4012", "4013", "4014"} {
		d := newStandIn(t)
		d.drop(code)
		assert.Contains(t, d.greeting(), "ended: refused by Discord, with code "+code)
	}
}

func TestReactionsAreAskedAsAttacksCome(t *testing.T) {
	t.Parallel()
	d := newStandIn(t)
	assert.Contains(t, d.command(challenger, "rules", map[string]string{"game": "bdp"}).Content, "scars")
	assert.Contains(t, d.command(challenger, "challenge", map[string]string{"opponent": opponent, "rules": "flight"}).Content, "has no rule")
	challenge := d.command(challenger, "challenge", map[string]string{"opponent": opponent, "game": "bdp", "edition": "old", "rules": "No Fatigue, defence=negation"})
	assert.Contains(t, challenge.Content, "(edition: old)")
	assert.Contains(t, challenge.Content, "No Fatigue (on)")
	assert.Contains(t, d.press(bystander, challenge, "Bring my own fighter").Content, "someone else")
	form := d.press(opponent, challenge, "Bring my own fighter")
	assert.Equal(t, []any{18, "Your stat block", 4}, []any{form.Components[0].Type, form.Components[0].Label, form.Components[0].Component.Type})
	submit := func(block string) message {
		row := object{"type": 18, "id": 1, "component": object{"type": 4, "id": 2, "custom_id": "block", "value": block}}
		return d.next(d.send(opponent, 5, object{"custom_id": form.CustomID, "components": []object{row}}, nil, 1))
	}
	assert.Contains(t, submit("4 HP, 5 HP").Content, "contradicts")
	assert.Contains(t, submit("Eel: 3 HP, bite (d8)").Content, "bite (d8)")
	round := d.next(d.posts)
	for len(round.buttons()) > 0 {
		assert.Contains(t, round.Content, "How do they react?")
		asked := challenger
		if strings.Contains(round.Content, "Waiting for Eel") {
			asked = opponent
		}
		d.press(asked, round, "Block")
		round = d.next(d.posts)
	}
	assert.Regexp(t, "wins", round.Content)
	assert.Empty(t, d.refused())
}

func TestAWizardCastsAndIsCountered(t *testing.T) {
	t.Parallel()
	d := newStandIn(t)
	challenge := d.command(challenger, "challenge", map[string]string{
		"opponent": opponent, "game": "bdp", "yours": "Ilse: 40 HP, 18 WIL, Skills: Gifted 3", "theirs": "Hag: 40 HP, 18 WIL, 1 MD",
	})
	d.press(opponent, challenge, "Accept")
	round := d.next(d.posts)
	assert.Contains(t, d.press(bystander, round, "Cast").Content, "someone else")
	spells := d.press(challenger, round, "Cast")
	assert.True(t, spells.private())
	assert.Contains(t, spells.Content, "The chance of Fatigue is 88%, and of feedback 44%")
	assert.Empty(t, d.press(opponent, round, "Cast").buttons()["Cast a bolt with 3 dice"], "each has their own offers")
	assert.Equal(t, "You chose Cast a bolt with 3 dice. Waiting for Hag.", d.press(challenger, spells, "Cast a bolt with 3 dice").Content)
	assert.Contains(t, d.press(challenger, round, "Cast").Content, "not open to you")
	d.press(opponent, d.press(opponent, round, "Wait"), "Wait")
	d.press(opponent, d.next(d.posts), "Counter with 1 die")
	assert.Regexp(t, "(?s)Ilse's dice come to.*Hag tries a counterspell", d.next(d.posts).Content)
	assert.Empty(t, d.refused())
}

func TestAQuietOpponent(t *testing.T) {
	t.Parallel()
	for label, want := range map[string]string{"Claim the win": "Mara wins.", "Abandon": "abandoned"} {
		d := newStandIn(t)
		d.press(challenger, d.begin("duel"), "Push")
		assert.Contains(t, d.command(challenger, "duels", nil).Content, " 1.")
		again := d.next(d.posts)
		assert.Contains(t, again.Content, "Waiting for Nick 102.")
		assert.Contains(t, d.press(challenger, again, label).Content, "24 more hours")
		require.NoError(t, os.Chtimes(d.files("*.jsonl")[0], time.Time{}, time.Now().Add(-25*time.Hour)))
		assert.Contains(t, d.press(opponent, again, label).Content, "you who is awaited")
		d.press(challenger, again, label)
		assert.Contains(t, d.next(d.posts).Content, want)
	}
}

func TestEachMemberHasTheirOwnLimit(t *testing.T) {
	t.Parallel()
	d := newStandIn(t)
	for n := range maxChallenges + 1 {
		assert.Equal(t, n == maxChallenges, d.command(challenger, "challenge", map[string]string{"opponent": opponent}).private())
	}
	assert.False(t, d.command(bystander, "challenge", map[string]string{"opponent": opponent}).private())
}

func TestDuelsOfFormat1GoOn(t *testing.T) {
	t.Parallel()
	d := newStandIn(t)
	d.stop()
	require.NoError(t, os.CopyFS(d.dir, os.DirFS("testdata/format1")))
	d.start()
	press := func(id string) message {
		return d.next(d.send(opponent, 3, object{"custom_id": id, "component_type": 2}, object{"message": object{"id": "600"}}, 1))
	}
	assert.Contains(t, press("yield|1320000000000000000").Content, "not open to you")
	press("pick|1320000000000000000|feint|1.0|1.1")
	assert.Contains(t, d.next(d.posts).Content, "Mara's Push beats Feint")
	press("accept|1320000000000000003")
	assert.NotEmpty(t, d.next(d.posts).buttons()["Dodge"])
}

func TestAGatewayThatKeepsDroppingTheBot(t *testing.T) {
	t.Parallel()
	for earlier, want := range map[int]int{0: mostIdentifies, 497: 4} {
		d := newStandIn(t)
		d.set(func() { d.earlier = earlier })
		var ended string
		for !strings.HasPrefix(ended, "ended") {
			d.drop("4009")
			ended = d.greeting()
		}
		assert.Contains(t, ended, "resets the token")
		d.set(func() {
			require.Len(t, d.identifies, want)
			// However slow the machine, waits only make this longer.
			assert.GreaterOrEqual(t, d.identifies[want-1].Sub(d.identifies[0]), time.Duration(want-2)*identifyPauses*time.Millisecond)
		})
	}
}

func TestOnlyAStopSendsACloseFrame(t *testing.T) {
	t.Parallel()
	d := newStandIn(t)
	d.drop()
	require.Equal(t, "resume at /resume", d.greeting())
	assert.Empty(t, d.closed)
	d.stop()
	assert.Equal(t, 1000, <-d.closed)
}

func TestACharacterKeepsTheirWounds(t *testing.T) {
	t.Parallel()
	d := newStandIn(t)
	character := func(options map[string]string) string { return d.command(challenger, "character", options).Content }
	assert.Contains(t, character(nil), "no character")
	assert.Contains(t, character(map[string]string{"block": "Mara: 90 HP, axe (d8) [Spark: action, 2 uses, 1 STR loss]"}), "90 HP")
	d.press(opponent, d.command(challenger, "challenge", map[string]string{"opponent": opponent, "game": "oddduel"}), "Accept")
	round := d.next(d.posts)
	d.press(challenger, round, "Feint")
	d.press(opponent, round, "Attack")
	round = d.next(d.posts)
	assert.Contains(t, round.Content, "Use Spark")
	d.press(opponent, d.press(opponent, round, "Yield"), "Yes, yield")
	d.next(d.posts)
	d.stop()
	d.start()
	assert.Regexp(t, `8\d/90 HP`, character(nil))
	assert.Regexp(t, `8\d/90 HP`, d.command(challenger, "challenge", map[string]string{"opponent": opponent}).Content)
	assert.NotContains(t, character(map[string]string{"care": "short"}), "/90")
}

func TestOddsReadCountsAndOwnUp(t *testing.T) {
	t.Parallel()
	d := newStandIn(t)
	for _, band := range []string{"Goblins (3): 4 HP. They are Impaired in light.", "3x 4 HP. They are Impaired in light."} {
		d.command(bystander, "odds", map[string]string{"first": average, "second": band})
		told := d.next(d.posts).Content
		assert.Regexp(t, "(?s)The first side wins.*Left out of these odds.*Impaired in light", told)
		assert.Contains(t, told, "\nSTR is not given and counts as 10.\n")
	}
	d.command(bystander, "odds", map[string]string{"first": average, "second": "1d4 Goblins: 4 HP"})
	assert.Contains(t, d.next(d.posts).Content, "rolled afresh each time")
	assert.Regexp(t, `^\\@everyone\nd6.*\nd6`, d.command(bystander, "roll", map[string]string{"dice": "2xd6 # @everyone"}).Content)
}

func TestDuelsAndCharactersOfFormat3GoOn(t *testing.T) {
	t.Parallel()
	d := newStandIn(t)
	d.stop()
	require.NoError(t, os.CopyFS(d.dir, os.DirFS("testdata/format3")))
	d.start()
	press := func(by, id string) message {
		return d.next(d.send(by, 3, object{"custom_id": id, "component_type": 2}, object{"message": object{"id": "600"}}, 1))
	}
	assert.Regexp(t, `Mara.*90 HP.*axe \(d8\).*Spark`, d.command(challenger, "character", nil).Content)
	assert.Contains(t, press(challenger, "pick|1320000000000000001|feint|1.0|1.1").Content, "Mara has 86/90 HP")
	press(challenger, "pick|1320000000000000001|block|3.0|3.1")
	press(opponent, "pick|1320000000000000001|feint|3.0|3.1")
	assert.Contains(t, d.next(d.posts).Content, "Mara's Block meets Osk's Feint")
	press(opponent, "surrender|1320000000000000001|2")
	d.next(d.posts)
	assert.Contains(t, d.command(challenger, "character", nil).Content, "86/90 HP")
	press(opponent, "pick|1320000000000000005|block|3.0|")
	assert.Contains(t, d.next(d.posts).Content, "Tam Blocks")
}

func TestInteractionsLeaveNothingInTheSession(t *testing.T) {
	t.Parallel()
	d := newStandIn(t)
	limits := func() int { return reflect.ValueOf(d.bot.session.Ratelimiter).Elem().FieldByName("buckets").Len() }
	before := limits()
	for range 20 {
		d.command(bystander, "roll", map[string]string{"dice": "d6"})
	}
	assert.Equal(t, before, limits())
}

func TestAThreadNeedsItsOwnPermission(t *testing.T) {
	for permissions, want := range map[string]bool{"3072": false, "274877907968": true} {
		i, err := readInteraction([]byte(`{"type":1,"channel":{"type":11},"app_permissions":"` + permissions + `"}`))
		require.NoError(t, err)
		assert.Equal(t, want, mayPost(i))
	}
}

func TestAChallengeLeavesRoomForItsAnswer(t *testing.T) {
	for pad := range 60 {
		block := "4 HP, " + strings.Repeat("z", pad+1) + strings.Repeat("; sly-eyed", 45)
		entrants := []host.Entrant{{Side: dice.First, Block: block}, {Side: dice.Second, Block: block}}
		text, err := announce([2]string{strings.Repeat("9", 20), strings.Repeat("8", 20)}, host.Setup{Game: "duel", Entrants: entrants})
		require.NoError(t, err)
		require.Contains(t, text, "does not fit")
		assert.LessOrEqual(t, len(text+accepted+cannotPost), maxMessage)
	}
}
