package ruleset

import (
	"cmp"

	"example.com/riposte/dice"
)

// A recovery is one character who is being cared for.
type recovery struct {
	Character
	name    string
	roller  labelled
	table   *ScarTable
	account Account
}

// labelled is dice whose throws are all one fighter's.
type labelled struct {
	dice.Roller
	who int
}

func (l labelled) Roll(t dice.Throw) (dice.Faces, error) {
	t.Who = l.who
	return l.Roller.Roll(t)
}

// take gives the care. Someone who is tended has an ally to aid them.
func (r *recovery) take(care Care, tended bool) error {
	r.account.ended(r.name, r.shed(Condition.endsWithFight))
	r.Character = r.AfterFight()
	switch {
	case r.Status == Dead:
		r.account.Say("cannot_rest_dead", r.name)
		return nil
	case care == Recharge:
		r.recharge()
		return nil
	case r.Status == Out && (care == FirstAid || tended && care != Grow):
		r.Status = Stable
		r.account.Say("aided", r.name)
	case r.Status == Out:
		r.account.Say("cannot_rest_dying", r.name)
		return nil
	case care == FirstAid:
		r.account.Say("needs_no_aid", r.name)
	}
	for scar := range r.Scars.All() {
		if err := r.tend(scar, care); err != nil {
			return err
		}
	}
	if care.length() > 0 {
		r.heal(care)
	}
	return nil
}

// tend rolls a Scar's detail, and its growth if the care brings that.
func (r *recovery) tend(scar Scar, care Care) (err error) {
	row := r.table.rowOf(scar)
	if !scar.Pending {
		return nil
	}
	if row == nil {
		r.account.Say("scar_unknown", r.name, scar.Name)
		return nil
	}
	d := ScarDetail{Scar: scar}
	if len(row.Details) > 0 && scar.Detail == (Detail{}) {
		r.Character, d, err = r.table.Detail(r.roller, r.Character, scar)
		if err != nil {
			return err
		}
		r.account.Say("scar_detail", r.name, Phrase(scar.Name), Phrase(d.word()), d.Roll)
	}
	due := care == Grow || care.length() >= cmp.Or(row.After, ShortRest).length()
	if !due || row.Dooms && r.Doomed {
		return nil
	}
	var g ScarGrowth
	r.Character, g, err = r.table.Grow(r.roller, r.Character, d)
	r.account.Save(r.name, "WIL", g.Save)
	switch {
	case g.After != g.Before:
		r.account.Say("scar_grows", r.name, Phrase(scar.Name), g.Stat, g.After.String(), g.Before.String(), g.Roll)
	case g.Roll.Value > 0:
		r.account.Say("scar_no_growth", r.name, Phrase(scar.Name), g.Stat, g.Roll)
	}
	return err
}

func (r *recovery) heal(rest Care) {
	if rest != ShortRest {
		r.account.ended(r.name, r.shed(func(d Condition) bool { return d.UntilRested }))
		r.Deprived = r.Deprived && r.table.deprives(&r.Character)
	}
	if r.deprived() {
		r.account.Say("cannot_rest_deprived", r.name)
		return
	}
	before := r.Status
	if r.Status == Stable || r.Status == KnockedOut {
		r.Status = Up
	}
	r.account.Say("rested", r.name, r.add(HP, MaxScore))
	if rest != ShortRest && r.Fatigue > 0 {
		r.account.Say("fatigue_cleared", r.name, r.Fatigue)
		r.Fatigue = 0
	}
	if rest == WeekRest {
		r.mend()
	}
	if before != Up && r.Status == Up {
		r.account.Say("up", r.name)
	}
}

// mend does what only a week does.
func (r *recovery) mend() {
	for ability := STR; ability <= WIL; ability++ {
		points := r.add(ability, MaxScore)
		if points > 0 {
			r.account.Say("ability_regained", r.name, points, ability)
		}
	}
	before := r.Character
	r.Injuries = 0
	r.Wounds = Wounds{Permanent: r.Wounds.Permanent}
	r.Legs = [2]uint8{}
	r.HurtArm = false
	if r.Character != before {
		r.account.Say("injuries_healed", r.name)
	}
}

func (r *recovery) recharge() {
	before := r.Specials
	r.Specials = r.Specials.each(func(s *Special) {
		if s.Uses.Now < s.Uses.Max {
			s.Uses.Now = s.Uses.Max
			r.account.Say("uses_restored", r.name, s.Effect.Name)
		}
	})
	if r.Specials == before {
		r.account.Say("uses_full", r.name)
	}
}
