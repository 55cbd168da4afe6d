package bdp

// A journal collects events. A nil one drops them, for the solver: its methods copy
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

func (j *journal) bleed(b Deed) {
	if j != nil {
		j.add(Incident{Bleed: kept(b)})
	}
}

func (j *journal) move(f, other *Fighter, at Range) {
	if j != nil {
		j.add(Incident{Move: &Deed{Who: f.who(), Other: other.who(), Range: at}})
	}
}

func (j *journal) lapse(f *Fighter, why string) {
	if j != nil {
		j.add(Incident{Lapse: &Deed{Who: f.who(), Why: why}})
	}
}

// attack adds the record of an exchange, which is filled in as that goes on.
func (j *journal) attack(kind attackKind, record *Exchange) {
	switch kind {
	case sweepAttack:
		j.add(Incident{Sweep: record})
	case repeatAttack:
		j.add(Incident{Repeat: record})
	default:
		j.add(Incident{Attack: record})
	}
}
