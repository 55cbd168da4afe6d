package bdp

import (
	"context"
	"math"
	"slices"
	"sync"

	"example.com/riposte/dice"
	"example.com/riposte/dice/odds"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// investments lists how many Magic Dice a fighter can put into a spell, and last all of them with pressing on.
func (s *scene) investments(f *Fighter) (all []Spell) {
	free := f.shared().FreeSlots()
	most := min(f.shared().Magic(), free)
	for n := 1; n <= most; n++ {
		all = append(all, Spell{Dice: n})
	}
	if s.edition.magic.pressOn && most > 0 && most < min(mostDice, free) {
		all = append(all, Spell{Dice: most, PressOn: true})
	}
	return all
}

// spellOffers lists the usual spells of a combatant. A player may put together any other.
func (f *field) spellOffers(i int) []Intention {
	all := f.miracleOffers(i)
	investments := f.investments(f.fighter(i))
	if investments == nil {
		return all
	}
	most := investments[len(investments)-1].Dice
	investments = append(investments, Spell{Dice: most, Quick: true})
	all = slices.Grow(all, len(f.cast)*len(investments))
	add := func(s Spell, targets ...int) {
		if f.edition.checkSpell(&s, len(targets)) == nil {
			all = append(all, Intention{Action: CastSpell, Spell: s, Targets: ruleset.ListOf(targets...)})
		}
	}
	var near []int
	for j := range f.cast {
		if !f.threatens(j, i, Distant) {
			continue
		}
		foe, at := f.fighter(j), f.between(i, j)
		for _, s := range investments {
			s.Kind = Bolt
			s.Far = at == Far
			s.Distant = at == Distant
			add(s, foe.ID)
		}
		if at > Near {
			continue
		}
		near = append(near, foe.ID)
		for n := range usualAgainst {
			g := usualAgainst[n].Gambit
			if g.Effect != "" && !g.inVain(foe) && (g.Effect != Shove || at == Close) {
				add(Spell{Kind: Trick, Dice: min(most, 2), Trick: g.Effect, Ability: g.Ability}, foe.ID)
			}
		}
	}
	for n := 2; n <= most && len(near) > 1; n++ {
		add(Spell{Kind: Bolt, Dice: n, Blast: true}, near...)
	}
	return all
}

// miracleOffers lists what each of a combatant's miracles offers, with one Faith Die and with all.
func (s *scene) miracleOffers(i int) (all []Intention) {
	for _, t := range s.miraclesOf(s.fighter(i)) {
		if t.Offers == nil {
			continue
		}
		var aimed []Intention
		s.suppose(func() { aimed = t.Offers(s.contextOf(i, taken{Trait: t, owner: t})) })
		for _, n := range slices.Compact([]int{1, s.fighter(i).shared().Faith()}) {
			for _, in := range aimed {
				spell := Spell{Kind: Miracle, Name: t.Name, Dice: n, Ability: in.Spell.Ability}
				all = append(all, Intention{Action: CastSpell, Spell: spell, Targets: in.Targets})
			}
		}
	}
	return all
}

// A wager is an investment of Magic Dice by someone who has room for so many in all.
type wager struct {
	dice, room int
	pressOn    bool
}

// spellRisks has the chances of each wager that has been asked for. There are only a few.
var spellRisks sync.Map

// risk words the chances of Fatigue and of feedback, which it finds by rolling the dice in every way.
func (f *Fighter) risk(n int, pressOn bool) ruleset.Event {
	w := wager{dice: n, room: min(mostDice, max(n, f.shared().FreeSlots())), pressOn: pressOn}
	known, found := spellRisks.Load(w)
	if !found {
		all, _ := odds.Of(context.Background(), func(r dice.Roller) ([2]bool, error) { // so few dice cannot fail
			spent, err := invest(r, &Fighter{Gear: MaxSlots - w.room}, w.dice, w.pressOn)
			return [2]bool{spent.Fatigue > 0, spent.Feedback > 0}, err
		})
		percent := func(of int) int {
			return int(math.Round(100 * all.Chance(func(came [2]bool) bool { return came[of] }).Float()))
		}
		known, _ = spellRisks.LoadOrStore(w, [2]int{percent(0), percent(1)})
	}
	chances := known.([2]int)
	return ruleset.Phrase(" The chance of Fatigue is {fatigue}%, and of feedback {feedback}%.", chances[0], chances[1])
}

// offerSpell describes a spell of a fighter's.
func (r *Rules) offerSpell(in *Intention, f *Fighter, names map[int]string) ruleset.Option {
	s, targets := &in.Spell, slices.Collect(in.Targets.All())
	var help fight.Phrases
	forDamage := s.Dice - r.edition().changeDice(s, len(targets))
	jobs := r.edition().magic.diceHaveJobs
	help.When(s.Kind == Bolt && jobs, "{count}d6+{bonus} damage, less Armor.", forDamage, s.Dice)
	help.When(s.Kind == Bolt && !jobs && forDamage == s.Dice, "The sum of the dice is damage, less Armor.")
	help.When(s.Kind == Bolt && !jobs && forDamage < s.Dice, "Only the highest {count} of the dice count as damage, less Armor.", forDamage)
	help.When(s.Kind == Bolt && jobs && s.Blast, " It strikes as many as another die shows.")
	help.When(s.Kind == Trick, "It works unless they pass a {ability} save, which more dice make harder.", s.Ability)
	help.When(s.Kind == OtherSpell, "The referee says what happens.")
	help.When(s.quick(), " A quick turn.")
	help.When(!s.quick(), " A full turn.")
	if s.Kind == Miracle {
		t, _ := r.Trait(s.Name)
		help = slices.Insert(help, 0, ruleset.Phrase("{words}", t.Help))
		help.When(true, " It costs {least} to {most} WIL, and your reactions for the round.", s.Dice, 2*s.Dice)
	} else {
		help = append(help, f.risk(s.Dice, s.PressOn))
	}
	o := offerInWords(*in, "bdp.cast", s.phrase(), help)
	o.Form = ruleset.Printable(s.form())
	return fight.AimAll(o, targets, names)
}

func offerInWords(choice any, key string, with ruleset.Account, help fight.Phrases) ruleset.Option {
	o := ruleset.Option{Key: key, WithWords: ruleset.Phrase("{words}", with), Words: ruleset.Phrase("{words}", ruleset.Account(help))}
	o.With = o.WithWords.Text
	return fight.Offer(choice, o)
}

// counterDecision words the answers to a spell.
func (r *Rules) counterDecision(names map[int]string, f *Fighter, cast *Strike) ruleset.Decision {
	by := cast.Attacker.ID
	d := ruleset.Decision{Who: f.ID, Words: fight.Sentence("prompt.counter", names[by], cast.Spell.phrase(), names[f.ID])}
	d.Prompt = d.Words.Text
	d.Threats = []ruleset.Threat{{By: by, Name: names[by], Weapon: cast.Spell.called(), Dice: d6s(cast.Spell.Dice), Value: *cast}}
	for _, response := range r.facing(nil).counters(f) {
		o := fight.Offer(response, ruleset.Option{Key: "bdp.counter.none"})
		if response.Counter > 0 {
			help := fight.Phrases{ruleset.Phrase("A total at least as high as the spell's cancels it."), f.risk(response.Counter, response.PressOn)}
			o = offerInWords(response, "bdp.counter", (&Spell{Dice: response.Counter, PressOn: response.PressOn}).phrase(), help)
		}
		o.Text = response.word()
		d.Offers = append(d.Offers, o)
		d.Options = append(d.Options, o.Text)
	}
	return d
}
