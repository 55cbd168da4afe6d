package bdp

import (
	"cmp"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/story"
)

// An Incident is one thing that happened in a round. Exactly one field is set.
type Incident struct {
	Save     *SaveOutcome  `json:"save,omitzero"`
	Clash    *ClashOutcome `json:"clash,omitzero"`
	Bleed    *Particulars  `json:"bleed,omitzero"`
	Move     *Particulars  `json:"move,omitzero"`
	Gambit   *Attempt      `json:"gambit,omitzero"`
	Attack   *Exchange     `json:"attack,omitzero"`
	Sweep    *Exchange     `json:"sweep,omitzero"` // a bonus attack
	PickedUp *story.Who    `json:"picked_up,omitzero"`
	Follows  *story.Who    `json:"follows,omitzero"` // flees with their leader
	Lapse    *Particulars  `json:"lapse,omitzero"`

	Repeat   *Exchange    `json:"repeat,omitzero"` // a bonus attack that a trait earned
	Cast     *Cast        `json:"cast,omitzero"`
	Drawn    *Particulars `json:"drawn,omitzero"`
	Returned *Particulars `json:"returned,omitzero"`
	Loaded   *story.Who   `json:"loaded,omitzero"` // or drew a bow
	Surprise *dice.Roll   `json:"surprise,omitzero"`
	Spell    *Casting     `json:"spell,omitzero"`
	Traits   []TraitUse   `json:"traits,omitzero"` // as a turn began, or a condition aged
}

// Particulars is those of a simple [Incident]. Each kind has Who, and its own of the rest.
type Particulars struct {
	Who story.Who `json:"who"`

	Other  story.Who      `json:"other,omitzero"`  // Move: toward or away from whom,
	Range  Range          `json:"range,omitzero"`  // and the range afterwards
	Grip   Grip           `json:"grip,omitzero"`   // Drawn: the spare weapon now in hand
	Status ruleset.Status `json:"status,omitzero"` // Returned: as the duel has left them
	Roll   dice.Roll      `json:"roll,omitzero"`   // Bleed: the d4,
	Harm   ruleset.Harm   `json:"harm,omitzero"`   // and the STR that it took

	// Why is what overtook the intention of a Lapse: "down", "shocked", "pushed", "target_down",
	// "out_of_range", "no_weapon", "repeats", "idle", "surprised", "spent", "pinned", "barred" or "eluded".
	Why string `json:"why,omitzero"`
}

// Why an intention lapses.
const (
	isDown         = "down"
	isShocked      = "shocked"
	wasPushed      = "pushed"
	targetDown     = "target_down"
	outOfRange     = "out_of_range"
	noWeapon       = "no_weapon" // the one to be broken is gone
	tooManyRepeats = "repeats"   // a trait has reached MaxRepeats
	isIdle         = "idle"
	isSurprised    = "surprised"
	cannotPay      = "spent" // there is no slot for an action's Fatigue, or for a Magic Die
	isPinned       = "pinned"
	isBarred       = "barred" // by a trait
	wasEluded      = "eluded" // the attacker has failed a save that a trait called for
)

// A RoundOutcome is all that happened in a round of an [Encounter].
type RoundOutcome struct {
	Incidents []Incident     `json:"events"`
	Next      Encounter      `json:"next"`
	Result    ruleset.Result `json:"result"` // of Next
}

// Account tells the round in plain English.
func (o RoundOutcome) Account() ruleset.Account {
	t := tell(o.Next, o.Incidents)
	t.Result(o.Result)
	return t.Account
}

// MarshalJSON writes the fields and "account".
func (o RoundOutcome) MarshalJSON() ([]byte, error) {
	type fields RoundOutcome
	return strict.WithAccount(fields(o), o.Account())
}

// UnmarshalJSON reads and checks an outcome.
func (o *RoundOutcome) UnmarshalJSON(data []byte) error { return strict.Decode(data, o) }

// Hits lists all the harm of the round.
func (o RoundOutcome) Hits() []ruleset.Hit { return hitsOf(o.Incidents) }

func hitsOf(incidents []Incident) (hits []ruleset.Hit) {
	for _, e := range incidents {
		x := cmp.Or(e.Attack, e.Sweep, e.Repeat)
		switch {
		case x != nil:
			hits = x.hits(hits)
		case e.Gambit != nil:
			hits = traitHits(hits, e.Gambit.Traits)
			hits = e.Gambit.Answer.hits(hits, e.Gambit.Answer.striker(e.Gambit.By.ID))
		case e.Save != nil:
			hits = traitHits(hits, e.Save.Traits)
		case e.Clash != nil:
			hits = traitHits(hits, e.Clash.Traits)
		case e.Bleed != nil:
			hits = fight.Hits(hits, e.Bleed.Who.ID, e.Bleed.Who.ID, e.Bleed.Harm)
		case e.Cast != nil:
			hits = e.Cast.hits(hits)
		case e.Spell != nil:
			hits = e.Spell.hits(hits)
		default:
			hits = traitHits(hits, e.Traits)
		}
	}
	return hits
}

func (x *Exchange) hits(hits []ruleset.Hit) []ruleset.Hit {
	blows := []*Blow{&x.Parry, &x.Blow, &x.FightBack}
	if x.Forestall {
		slices.Reverse(blows)
	}
	for _, b := range blows {
		other := x.Target.ID
		if b == &x.FightBack {
			other = x.Blow.Roll.By.ID
		}
		hits = b.hits(hits, b.striker(other))
	}
	return hits
}

// striker returns who dealt a blow that was rolled against another.
func (b *Blow) striker(other int) int {
	if b.Fate == wasCountered {
		return other
	}
	return b.Roll.By.ID
}

func (c *Cast) hits(hits []ruleset.Hit) []ruleset.Hit {
	var by *int
	if c.By != nil {
		by = &c.By.ID
	}
	return effectHits(hits, by, c.Targets)
}

func effectHits(hits []ruleset.Hit, by *int, all []Affected) []ruleset.Hit {
	for _, a := range all {
		hits = traitHits(fight.HitsOf(hits, by, a.Impact), a.Traits)
	}
	return hits
}

func traitHits(hits []ruleset.Hit, uses []TraitUse) []ruleset.Hit {
	for _, use := range uses {
		hits = effectHits(hits, &use.Who.ID, use.Effects)
	}
	return hits
}

func tell(e Encounter, events []Incident) *story.Teller {
	t := &story.Teller{Roster: e.roster().Members()}
	for i := range events {
		events[i].tell(t)
	}
	return t
}

func (e *Incident) tell(t *story.Teller) {
	switch {
	case e.Save != nil:
		e.Save.tell(t)
	case e.Clash != nil:
		e.Clash.tell(t)
	case e.Gambit != nil:
		e.Gambit.tell(t)
	case e.Attack != nil:
		if e.Attack.Reaction == NoReaction {
			e.Attack.tellAttackers(t)
		}
		e.Attack.tell(t)
	case e.Sweep != nil:
		t.Say("swept", e.Sweep.Target)
		e.Sweep.tell(t)
	case e.Repeat != nil:
		t.Say("attacked_again", e.Repeat.Target)
		e.Repeat.tell(t)
	case e.Cast != nil:
		e.Cast.tell(t)
	case e.Spell != nil:
		e.Spell.tell(t)
	case e.Bleed != nil:
		t.Say("bleeding", e.Bleed.Who, e.Bleed.Roll)
		t.Number("roll", e.Bleed.Roll.Value)
		t.Harm(e.Bleed.Who, e.Bleed.Harm)
	case e.Move != nil:
		t.Say("move", e.Move.Who, e.Move.Other, e.Move.Range)
	case e.Drawn != nil:
		t.Say("drawn", e.Drawn.Who, e.Drawn.Grip)
	case e.PickedUp != nil:
		t.Say("picked_up", *e.PickedUp)
	case e.Loaded != nil:
		t.Say("loaded", *e.Loaded)
	case e.Surprise != nil:
		t.Say("surprise", *e.Surprise)
	case e.Follows != nil:
		t.Status(*e.Follows, ruleset.Fled)
	case e.Returned != nil:
		t.Say("returns", e.Returned.Who)
		t.Status(e.Returned.Who, e.Returned.Status)
	case e.Lapse != nil:
		t.Say("lapse_"+e.Lapse.Why, e.Lapse.Who)
	default:
		tellTraits(t, e.Traits)
	}
}

func (c *Cast) tell(t *story.Teller) {
	if c.By != nil {
		t.Say("uses", *c.By, c.Effect.Name)
		t.Fatigue(*c.By, c.Fatigue)
	}
	for i := range c.Targets {
		c.Targets[i].tell(t)
	}
}

func (x *Exchange) tellAttackers(t *story.Teller) {
	attackers := x.Attackers
	if attackers == nil {
		attackers = []story.Who{x.Blow.Roll.By}
	}
	for _, by := range attackers {
		t.Say("attacked", x.Target, by)
	}
}
