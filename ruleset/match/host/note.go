package host

import "encoding/json"

// A note is what a match's log keeps of a fighter besides the state.
type note struct {
	Key     string   `json:"key,omitzero"`
	Name    string   `json:"name,omitzero"` // as they entered
	LeftOut []string `json:"left_out,omitzero"`

	// Of format 3.
	Sheet *Sheet `json:"sheet,omitzero"`
	Outer *int   `json:"outer,omitzero"`
}

func readNote(text string) (n note, err error) {
	err = json.Unmarshal([]byte(text), &n)
	if n.Sheet != nil {
		n.Key = n.Sheet.Key
		n.Name = n.Sheet.Name
	}
	return n, err
}

// noteOf returns a fighter's note, which is empty if they have none.
func (m *Match) noteOf(id int) (note, error) {
	if m.notes[id] == nil {
		return note{}, nil
	}
	return m.notes[id]()
}
