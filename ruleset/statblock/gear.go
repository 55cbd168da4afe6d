package statblock

import "strings"

// armorItem returns the label and the number of an item that gives Armor and nothing
// else, or nil.
func (ts tokens) armorItem() tokens {
	for _, item := range ts.items() {
		run := item.run(0)
		if len(run) != 2 || run[1] != len(item)-1 {
			continue
		}
		name, n := item[run[0]], item[run[1]]
		if name.kind == number {
			name, n = n, name
		}
		if name.stat == armor {
			return tokens{name, n}
		}
	}
	return nil
}

// wear takes a piece of gear, named by the loose tokens, whose parentheses give Armor.
func (p *parser) wear(g token) {
	given := g.inner.armorItem()
	p.gear = append(p.gear, given)
	name := p.loose.unheaded().trim()
	if name.at(0).is("and &") {
		name = name[1:]
	}
	p.loose = nil
	p.block.Notes = append(p.block.Notes, p.slice(name)+" ("+given[1].text+" Armor)")
	for _, item := range g.inner.items() {
		if item.armorItem() == nil {
			p.note(item)
		}
	}
}

// gearArmor adds up "mail (1 Armor), helm (+1 Armor)", if no total was given.
func (p *parser) gearArmor() *fault {
	if p.labels[armor] != "" {
		return nil
	}
	base := false
	for _, given := range p.gear {
		name, n := given[0], given[1]
		var bonus bool
		n.text, bonus = strings.CutPrefix(n.text, "+")
		if base && !bonus {
			return faultAt(name, ErrAmbiguous, "Armor is given for two pieces of gear; give the total too, or put + before one")
		}
		base = base || !bonus
		score, f := readScore(name, n)
		if f != nil {
			return f
		}
		p.block.Armor += score.Now
	}
	return nil
}
