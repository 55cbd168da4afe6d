package statblock

import (
	"slices"
	"strings"
	"unicode"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

const (
	attackLabels = "attack attacks atk weapon weapons damage dmg"
	// Dice before one of these count something that is no part of a fight.
	amounts = "gp sp cp gold silver copper coins shillings pennies guilders hour hours day days week weeks feet ft miles rations"
	// Dice before one of these count something other than damage.
	units = amounts + " hp round rounds turn turns minute minutes uses charges doses appearing times of"
	// Bare dice after one of these are prose.
	diceProse = proseBefore + " of in with carries carrying has summons spawns appearing roll rolls"
)

// damageItem returns which of the items in parentheses begins with damage dice,
// or -1.
func (ts tokens) damageItem() int {
	return slices.IndexFunc(ts.items(), func(item tokens) bool {
		item = item.unlabelled()
		return item.at(0).kind == roll && !item[1:].counts()
	})
}

// counts reports whether the words after dice show them to count something other than
// damage. "d8 silver" does, and "d8 silver rapier" does not.
func (ts tokens) counts() bool {
	ofMetal := ts.at(0).is("gold silver copper") && ts.at(1).kind == word && !ts[1].is("pieces piece coins each in and or worth")
	return ts.at(0).says(units) && !ofMetal
}

// unlabelled drops a leading "Attacks:".
func (ts tokens) unlabelled() tokens {
	if ts.at(0).is(attackLabels) && (ts.at(1).kind == colon || ts.at(1).kind == roll) {
		return ts[1:].trim()
	}
	return ts
}

// goesOn reports whether a list goes on at i. Dice in front of the scores are an
// attack if so, and otherwise the number appearing: "Goblins (d4): 3 HP".
func (ts tokens) goesOn(i int) bool { return ts.at(i).is(", ; | . \n / or and") }

// groupAttack reads "club (d10, bulky)", whose parentheses are at i.
func (p *parser) groupAttack(ts tokens, i int) *fault {
	g := ts[i]
	items, at := g.inner.items(), g.inner.damageItem()
	items[at] = items[at].unlabelled()
	if !p.started && (!ts.goesOn(i+1) || len(p.loose) == 0) {
		p.loose = append(p.loose, g)
		return nil
	}
	thrown, rest := items[at][0], items[at][1:]
	if rest.at(0).is("+") {
		rest = rest[1:]
	}
	items[at] = rest

	// "d6 or d8" and "d6/d8" are two ways to attack.
	var other token
	switch {
	case rest.at(0).is("or") && rest.at(1).kind == roll:
		other = rest[1]
		items[at] = rest[2:]
	case len(rest) == 0 && at+1 < len(items) && items[at+1][0].kind == roll && strings.Contains(p.text[thrown.to:items[at+1][0].from], "/"):
		other = items[at+1][0]
		items[at+1] = items[at+1][1:]
	}
	f := p.attack(thrown, nil, items)
	if f != nil || other.kind == none {
		return f
	}
	return p.orWith(other)
}

// bareAttack reads "club d10" or "d10 club", whose dice are at i, and returns
// where it ends.
func (p *parser) bareAttack(ts tokens, i int) (int, *fault) {
	const longestName = 5
	if ts.at(i+1).is("/") && ts.at(i+2).kind == roll && ts[i].to+1 == ts[i+2].from {
		return p.eitherDie(ts, i)
	}
	before := p.loose[p.loose.nameStart(p.started):].unlabelled()
	if before.at(0).is("or and &") {
		before = before[1:]
	}
	named := len(before) > 0
	end := ts.attackEnd(i, named)
	after := ts[i+1 : end]
	inProse := len(p.loose) > 0 && ts.at(i-1).says(diceProse)
	ofScore := !named && ts.at(i+1).kind == label && len(ts.run(i+1)) == 1
	tooLong := len(before) > longestName || !named && len(after) > longestName
	numbered := ts.at(i-1).kind == separator && ts.at(i-2).kind == number
	appearing := !p.started && (numbered || !ts.goesOn(end))
	if inProse || ofScore || tooLong || appearing || ts[i+1:].counts() {
		p.loose = append(p.loose, ts[i])
		return i, nil
	}
	var qualities []tokens
	last := after.at(len(after) - 1)
	if last.kind == group {
		after = after[:len(after)-1]
		qualities = last.inner.items()
	}
	if named {
		return end - 1, p.attack(ts[i], nil, append([]tokens{after}, qualities...))
	}
	if len(after) == 1 && after[0].is("damage dmg") {
		after = nil
	}
	return end - 1, p.attack(ts[i], after, qualities)
}

// attackEnd returns where the words end that go with the bare dice at i.
func (ts tokens) attackEnd(i int, named bool) int {
	end := i + 1
	for ; end < len(ts) && !ts.effect(end); end++ {
		joinsNext := ts[end].is("or and") && (named || ts.at(end+1).kind == roll)
		loneScore := named && len(ts.run(end)) == 1
		belongs := ts[end].kind == word || ts[end].kind == group || loneScore
		if joinsNext || !belongs {
			break
		}
	}
	if named && (ts.at(end).kind == roll || ts[end-1].inner.damageItem() >= 0) {
		return i + 1 // the words name the next attack
	}
	return end
}

// eitherDie reads "d6/d8 spear" or "spear d6/d8", whose first dice are at i, as two attacks.
func (p *parser) eitherDie(ts tokens, i int) (int, *fault) {
	attacks := len(p.block.Attacks)
	end, f := p.bareAttack(slices.Concat(ts[:i+1], ts[i+3:]), i)
	if f != nil || len(p.block.Attacks) == attacks {
		return i, f
	}
	return end + 2, p.orWith(ts[i+2])
}

// orWith adds the last attack again, with other dice.
func (p *parser) orWith(other token) *fault {
	n, err := dice.Parse(other.text, dice.KeepHighest)
	if err != nil {
		return &fault{other.from, err}
	}
	a := p.block.Attacks[len(p.block.Attacks)-1]
	a.Dice = n.Dice
	a.Modifier = n.Modifier
	p.block.Attacks = append(p.block.Attacks, a)
	return nil
}

// nameStart returns where an attack's name begins among the loose tokens. In
// front of the scores, those may hold the character's name too.
func (ts tokens) nameStart(started bool) int {
	for i := len(ts) - 1; i >= 0; i-- {
		endsOwnName := !started && ts[i].kind == colon && i < len(ts)-1 && !ts.at(i-1).is(attackLabels)
		if ts[i].kind == separator || endsOwnName {
			return i + 1
		}
	}
	return 0
}

// attack adds an attack, named by the loose tokens unless a name follows the dice.
func (p *parser) attack(thrown token, nameAfter tokens, qualities []tokens) *fault {
	n, err := dice.Parse(thrown.text, dice.KeepHighest)
	if err != nil {
		return &fault{thrown.from, err}
	}
	a := ruleset.Weapon{Dice: n.Dice, Modifier: n.Modifier}
	start := p.loose.nameStart(p.started)
	name := slices.Clone(p.loose[start:].unheaded().unlabelled())
	leads := !p.started && start == 0
	p.loose = p.loose[:start]
	p.flush()
	if name.at(0).is("or and &") {
		name = name[1:]
	}
	if len(nameAfter) > 0 {
		name = nameAfter
	}
	last := name.at(len(name) - 1)
	if len(name) > 1 && strings.Contains(last.text, "/+") {
		name = name[:len(name)-1] // "sword +1/+2"
		p.warn(last.from, "the bonus %s is not used", last.text)
	}
	a.Name = p.slice(name.trim())
	if leads && !strings.Contains(thrown.text, "+d") && strings.HasSuffix(a.Name, "s") &&
		(len(nameAfter) > 0 || unicode.IsUpper([]rune(a.Name)[0])) {
		return faultAt(thrown, ErrAmbiguous, "%s could be an attack or the number of %s; put a colon after a name, or the attack after the scores", thrown.text, a.Name)
	}
	for _, q := range qualities {
		q = q.trim()
		if len(q) > 0 {
			a = a.With(p.quality(q))
		}
		at, what := q.unused()
		if what != "" && (q.words() == 0 || q.diceAt() >= 0) {
			p.warn(at, "%.60q has what looks like %s, and is only kept as a quality", p.slice(q), what)
		}
	}
	p.block.Attacks = append(p.block.Attacks, a)
	return nil
}

// quality returns one of a weapon's in the words that it takes. An ability that it hurts may have any of its names.
func (p *parser) quality(q tokens) string {
	text := p.slice(q)
	for _, t := range q {
		plain := strings.Replace(text, t.text, t.stat.String(), 1)
		if t.kind == label && (ruleset.Weapon{}).With(plain).Hurts != 0 {
			return plain
		}
	}
	return p.inEnglish(text)
}
