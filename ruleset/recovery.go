package ruleset

import (
	"cmp"
	"slices"
	"strings"

	"example.com/riposte/dice"
)

// A recovery is one fighter who is being cared for.
type recovery struct {
	Fighter
	name    string
	roller  labelled
	table   *ScarTable
	comfort Comfort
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
	care, name := care.named()
	r.account.ended(r.name, r.shed(func(d Condition) bool { return d.endsWithFight() && d.Rule != usedRule }))
	r.Character = r.AfterFight()
	switch {
	case r.Status == Dead:
		r.account.Say("cannot_rest_dead", r.name)
		return nil
	case care == Recharge:
		r.recharge(name)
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
	switch {
	case care == sleepless:
		r.stayAwake()
	case care.length() > 0:
		return r.rest(care)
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
	wasDeprived := r.deprived()
	r.Character, g, err = r.table.Grow(r.roller, r.Character, d)
	r.account.Save(r.name, "WIL", g.Save)
	switch {
	case g.After != g.Before:
		r.account.Say("scar_grows", r.name, Phrase(scar.Name), g.Stat, g.After.String(), g.Before.String(), g.Roll)
	case g.Roll.Value > 0:
		r.account.Say("scar_no_growth", r.name, Phrase(scar.Name), g.Stat, g.Roll)
	}
	if wasDeprived && !r.deprived() {
		r.account.Say("deprivation_ended", r.name)
	}
	return err
}

func (r *recovery) stayAwake() {
	r.Overnight = r.deprived()
	if !r.Overnight {
		r.account.Say("deprived", r.name)
	}
	r.Deprived = true
	r.stayDeprived(1)
}

// stayDeprived adds a Fatigue for each night after the first, while there is a slot for it.
func (r *recovery) stayDeprived(nights int) {
	before := r.Fatigue
	for range nights {
		if r.Overnight && r.FreeSlots() > 0 {
			r.Fatigue++
		}
		r.Overnight = true
	}
	r.account.tired(r.name, r.Fatigue-before)
}

func (r *recovery) rest(care Care) (err error) {
	if care.nights() > 0 {
		wasDeprived := r.deprived()
		r.regain(func(_ string, per Period) bool { return per == PerDay })
		r.account.ended(r.name, r.shed(func(d Condition) bool { return d.UntilRested }))
		r.Deprived = r.Deprived && r.table.deprives(&r.Character)
		if wasDeprived && !r.deprived() {
			r.account.Say("deprivation_ended", r.name)
		}
	}
	if r.deprived() {
		r.account.Say("cannot_rest_deprived", r.name)
		r.stayDeprived(care.nights())
		return nil
	}
	r.Overnight = false
	before := r.Status
	if r.Status == Stable || r.Status == KnockedOut {
		r.Status = Up
	}
	r.account.Say("rested", r.name, r.add(HP, MaxScore))
	if care.nights() > 0 && care != perilous && r.Fatigue > 0 {
		r.account.Say("fatigue_cleared", r.name, r.Fatigue)
		r.Fatigue = 0
	}
	if care == comfortable {
		err = r.restoreAbility()
	}
	if care == WeekRest {
		r.mend()
	}
	if care.nights() > 0 && err == nil {
		err = r.pray()
	}
	if before != Up && r.Status == Up {
		r.account.Say("up", r.name)
	}
	return err
}

// restoreAbility does what only a comfortable night does.
func (r *recovery) restoreAbility() error {
	lost := func(s Stat) int { return r.Score(s).Max - r.Score(s).Now }
	worst := slices.MaxFunc([]Stat{STR, DEX, WIL}, func(a, b Stat) int { return lost(a) - lost(b) })
	ability := cmp.Or(r.comfort.Ability, worst)
	if lost(ability) == 0 {
		return nil
	}
	if r.comfort.Points > 0 {
		r.account.Say("ability_regained", r.name, r.add(ability, r.comfort.Points), ability)
		return nil
	}
	roll, err := dice.D(6).Sum(r.roller, dice.Label{For: "recovery"})
	r.account.Say("ability_restored", r.name, r.add(ability, roll.Value), ability, roll)
	return err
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

// pray gives back WIL to one who has Faith Dice and has lost some.
func (r *recovery) pray() error {
	if r.Faith() == 0 || r.WIL.Now == r.WIL.Max {
		return nil
	}
	roll, err := dice.D(6).Sum(r.roller, dice.Label{For: "the prayer"})
	if err != nil {
		return err
	}
	total := roll.Value + r.comfort.Prayer
	r.account.Say("prayed", r.name, total, roll)
	switch total {
	case 1:
		r.account.Say("ability_regained", r.name, 0, WIL)
	case 2, 3:
		roll, err = dice.D(2).Sum(r.roller, dice.Label{For: "recovery"})
		r.account.Say("ability_restored", r.name, r.add(WIL, roll.Value), WIL, roll)
	case 4, 5:
		roll, err = dice.D(4).Sum(r.roller, dice.Label{For: "recovery"})
		r.account.Say("ability_restored", r.name, r.add(WIL, roll.Value+1), WIL, Phrase("{dice}, {modifier}", roll, "+1"))
	default:
		r.account.Say("ability_regained", r.name, r.add(WIL, MaxScore), WIL)
	}
	return err
}

func (r *recovery) recharge(wanted string) {
	regained := r.regain(func(name string, per Period) bool {
		return wanted == "" && per != "" || wanted != "" && strings.EqualFold(name, wanted)
	})
	if !regained {
		r.account.Say("uses_full", r.name)
	}
}
