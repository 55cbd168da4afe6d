package bdp

// A journal collects events. A nil one drops them, for the solver: its methods copy
// what they are given only once they know that it is wanted.
type journal struct{ events []Event }

func (j *journal) add(e Event) {
	if j != nil {
		j.events = append(j.events, e)
	}
}

func kept[T any](v T) *T { return &v }

func (j *journal) save(out SaveOutcome) {
	if j != nil {
		j.add(Event{Save: kept(out)})
	}
}

func (j *journal) clash(out ClashOutcome) {
	if j != nil {
		j.add(Event{Clash: kept(out)})
	}
}

func (j *journal) bleed(b Bleed) {
	if j != nil {
		j.add(Event{Bleed: kept(b)})
	}
}

func (j *journal) move(f, other *Fighter, at Range) {
	if j != nil {
		j.add(Event{Move: &Move{f.who(), other.who(), at}})
	}
}

func (j *journal) lapse(f *Fighter, why Obstacle) {
	if j != nil {
		j.add(Event{Lapse: &Lapse{f.who(), why}})
	}
}

// attack adds the record of an exchange, which is filled in as that goes on.
func (j *journal) attack(kind attackKind, record *Exchange) {
	switch kind {
	case sweepAttack:
		j.add(Event{Sweep: record})
	case repeatAttack:
		j.add(Event{Repeat: record})
	default:
		j.add(Event{Attack: record})
	}
}
