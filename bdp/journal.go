package bdp

// A journal collects events. A nil one drops them, for the computer: its methods copy
// what they are given only once they know that it is wanted.
type journal struct{ events []Incident }

func (j *journal) add(e Incident) {
	if j != nil {
		j.events = append(j.events, e)
	}
}

func kept[T any](v T) *T { return &v }

func (j *journal) save(out SaveOutcome) {
	if j != nil {
		j.add(Incident{Save: kept(out)})
	}
}

func (j *journal) clash(out ClashOutcome) {
	if j != nil {
		j.add(Incident{Clash: kept(out)})
	}
}

func (j *journal) drawn(f *Fighter) {
	if j != nil {
		j.add(Incident{Drawn: &Particulars{Who: f.who(), Grip: f.grips()[0]}})
	}
}

func (j *journal) move(f, other *Fighter, at Range) {
	if j != nil {
		j.add(Incident{Move: &Particulars{Who: f.who(), Other: other.who(), Range: at}})
	}
}

func (j *journal) lapse(f *Fighter, why string) {
	if j != nil {
		j.add(Incident{Lapse: &Particulars{Who: f.who(), Why: why}})
	}
}

func (j *journal) affected(a Affected) {
	if j != nil {
		j.add(Incident{Cast: &Cast{Effect: a.Impact.Effect, Targets: []Affected{a}}})
	}
}
