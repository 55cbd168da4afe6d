package ruleset

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/riposte/dice"
)

// readyMade is the conditions that have a word of their own.
var readyMade = map[string]string{
	"asleep":   "helpless, until hurt",
	"stunned":  "idle, 1 round",
	"blinded":  "own attacks impaired, attacks on it enhanced",
	"panicked": "no HP, own attacks impaired, until WIL save as an action",
}

// ReadyMade returns the effects that leave someone asleep, blinded, panicked or stunned.
func ReadyMade() []Effect {
	var effects []Effect
	for _, word := range slices.Sorted(maps.Keys(readyMade)) {
		s, _ := ParseSpecial(word) // a test reads them all
		effects = append(effects, s.Effect)
	}
	return effects
}

// ParseSpecial reads a name, a colon, and phrases between commas. They come in any letter
// case and any order, except that all after "then" is what befalls when the rounds run out.
//
//	Wail: action, all foes, WIL save, knocked out
//	Gaze: action, one foe, 3 rounds, then paralysed
//	Blinking: melee attacks on it impaired
//
// The phrases are:
//
//	when       action; on hit; on wound; on critical; when hit; on death
//	whom       one foe; 2 foes; all foes; self; one ally; 3 allies; all allies
//	uses       2 uses; 1/2 uses, for one left of two; 1 use a fight; once a day
//	cost       costs Fatigue; costs 2 Fatigue; costs d4 WIL
//	save       WIL save, and perhaps difficulty 2
//	an amount  2d6+3 damage or d8 fire damage, and perhaps ignores Armor or past HP; d4 WIL loss; heal d6 STR;
//	           aid; cures Sleep; knocked out; paralysed; flees; dies
//	condition  idle; helpless; own attacks impaired; +1 Armor; no HP; fights on; deprived;
//	           silver attacks on it enhanced; attacks on it harmless unless silver or magic;
//	           immune to fire; each round, and an amount; asleep; stunned; blinded; panicked
//	its end    3 rounds; until WIL save; until WIL save as an action; until hurt; until rested;
//	           until cured; until its giver falls; until the fight ends; by nature
//
// A condition that a game keeps for a rule of its own is written with its fields, as in "rule Bleeding, count 2", and
// the spent uses of a weapon or a skill as "1 used".
//
// Nothing is guessed at. The error is an [ErrEffect] that names the first phrase that is not
// understood. For a trap or a spell that nobody carries, take the result's Effect.
func ParseSpecial(text string) (Special, error) {
	if len(text) > MaxEffectName {
		return Special{}, fmt.Errorf("%w: the text is %w of %d bytes", ErrEffect, ErrLimit, MaxEffectName)
	}
	name, phrases, found := strings.Cut(text, ":")
	name = strings.Join(strings.Fields(name), " ")
	if !found && readyMade[strings.ToLower(name)] == "" {
		return Special{}, fmt.Errorf("%w: %.40q needs a name, a colon and then what it does", ErrEffect, name)
	}
	if !found {
		phrases = name
	}
	p := specialParser{parts: []part{newPart(name)}}
	if err := p.phrases(phrases); err != nil {
		return Special{}, fmt.Errorf("%w %.40q: %w", ErrEffect, name, err)
	}
	if len(p.parts) > 1 {
		p.parts[0].condition.Then = p.parts[1].whole()
	}
	p.special.Effect = p.parts[0].whole()
	if p.special.Effect == (Effect{Name: name}) && p.special.When == "" {
		p.special.Effect.Gives = ListOf(Condition{Name: name})
	}
	if err := p.special.Validate(); err != nil {
		return Special{}, err
	}
	return p.special, nil
}

type specialParser struct {
	special Special
	aimed   bool
	parts   []part // what comes before "then", and what comes after
}

// A part is an effect and its condition, as they are being read.
type part struct {
	effect    Effect
	condition Condition
}

func newPart(name string) part { return part{Effect{Name: name}, Condition{Name: name}} }

func (p *part) whole() Effect {
	if p.condition != (Condition{Name: p.effect.Name}) {
		p.effect.Gives = ListOf(p.condition)
	}
	return p.effect
}

func (p *specialParser) phrases(text string) error {
	for phrase := range strings.SplitSeq(text, ",") {
		phrase = strings.Join(strings.Fields(phrase), " ")
		if phrase != "" && !p.phrase(phrase) {
			return fmt.Errorf("%.60q is not understood here", phrase)
		}
	}
	return nil
}

var (
	thenPhrase   = regexp.MustCompile(`(?i)^then (.+)$`)
	eachPhrase   = regexp.MustCompile(`(?i)^each round (.+)$`)
	curesPhrase  = regexp.MustCompile(`(?i)^cures (.+)$`)
	immunePhrase = regexp.MustCompile(`(?i)^immune to (.+)$`)
	rulePhrase   = regexp.MustCompile(`(?i)^(?:([1-9]\d*) used|rule (.+))$`)
	tallyPhrase  = regexp.MustCompile(`^(count|bonus|other) (\d+)$`)
	upToPhrase   = regexp.MustCompile(`^(?:up to )?([2-9]|[1-9]\d+) (foes|allies)$`)
	costPhrase   = regexp.MustCompile(`^costs (?:(?:([1-9]\d*) )?fatigue|(.+ (?:str|dex|wil)))$`)
	harderPhrase = regexp.MustCompile(`^difficulty ([1-9]\d*)$`)
	savePhrase   = regexp.MustCompile(`^(until )?(str|dex|wil) save( as an action)?$`)
	roundsPhrase = regexp.MustCompile(`^([1-9]\d*) rounds?$`)
	armorPhrase  = regexp.MustCompile(`^([-+][1-9]\d*) armou?r$`)
	guardPhrase  = regexp.MustCompile(`^(?:([\pL\d]+) )?attacks on it (impaired|enhanced|harmless)(?: unless ([\pL\d]+(?: or [\pL\d]+)*))?$`)
	amountPhrase = regexp.MustCompile(`^(?:(?P<damage>.+?)(?P<words>(?: \pL{2,})*) damage( ignores armou?r)?( past hp)?|(?P<loss>.+) (str|dex|wil) loss|heal (?P<heal>.+) (hp|str|dex|wil))$`)
)

// phrase takes one in, and reports whether it could. One that fills a place twice is refused.
func (p *specialParser) phrase(text string) bool {
	now := &p.parts[len(p.parts)-1]
	word := strings.ReplaceAll(strings.ToLower(text), "−", "-")
	then := thenPhrase.FindStringSubmatch(text)
	each := eachPhrase.FindStringSubmatch(text)
	immune := immunePhrase.FindStringSubmatch(text)
	rule := rulePhrase.FindStringSubmatch(text)
	switch {
	case immune != nil:
		for word := range strings.SplitSeq(strings.ReplaceAll(immune[1], " and ", " or "), " or ") {
			now.condition.Immune = now.condition.Immune.With(word)
		}
		return true
	case rule != nil && now.condition.Rule == "":
		now.condition.Rule = cmp.Or(rule[2], usedRule)
		now.condition.Count = max(now.condition.Count, number(rule[1]))
		return true
	case then != nil:
		p.parts = append(p.parts, newPart(now.effect.Name))
		return len(p.parts) == 2 && p.phrase(then[1])
	case each != nil:
		now.condition.Each.Name = now.effect.Name
		return now.condition.Each.readAmount(each[1])
	case readyMade[word] != "":
		return p.phrases(readyMade[word]) == nil
	}
	return p.carrying(word) || now.flag(word) || now.number(word) || now.guard(word) || now.effect.readAmount(text)
}

const passing = "until the fight ends"

// carrying takes a phrase on when, on whom or at what cost.
func (p *specialParser) carrying(word string) bool {
	s := &p.special
	upTo := upToPhrase.FindStringSubmatch(word)
	cost := costPhrase.FindStringSubmatch(word)
	switch {
	case slices.Contains(triggers, Trigger(word)) && s.When == "":
		s.When = Trigger(word)
	case slices.Contains(aims, word) && !p.aimed:
		s.Whom = word
		p.aimed = true
	case word == "one foe" && !p.aimed:
		p.aimed = true
	case word == passing:
		s.Passing = true
	case upTo != nil && !p.aimed:
		s.UpTo = number(upTo[1])
		s.Whom = map[string]string{"allies": oneAlly}[upTo[2]]
		p.aimed = true
	case cost != nil && cost[2] == "" && s.Fatigue == 0:
		s.Fatigue = max(1, number(cost[1]))
	case cost != nil && cost[2] != "":
		s.Cost.Name = p.parts[0].effect.Name
		return s.Cost.readAmount(cost[2] + " loss")
	default:
		return s.Uses.Max == 0 && readUses(word, &s.Uses, &s.Per)
	}
	return true
}

// A flag is a phrase that sets one field.
type flag struct {
	words string
	field *bool
}

func (d *Condition) deedFlags() []flag {
	return []flag{
		{"idle", &d.Idle}, {"helpless", &d.Helpless},
		{"own attacks impaired", &d.Impaired}, {"own attacks enhanced", &d.Enhanced},
		{"no HP", &d.NoHP}, {"fights on", &d.FightsOn}, {"deprived", &d.Deprived}, {"saves first", &d.SaveIsFirst},
	}
}

func (d *Condition) endFlags() []flag {
	return []flag{
		{"until its giver falls", &d.UntilFall}, {"until hurt", &d.UntilHurt},
		{"until rested", &d.UntilRested}, {"until cured", &d.UntilCured}, {"by nature", &d.Nature},
	}
}

func (p *part) flag(word string) bool {
	flags := append(p.condition.deedFlags(), p.condition.endFlags()...)
	for _, damage := range []*Effect{&p.effect, &p.condition.Each} {
		if damage.Kind == Damages {
			flags = append(flags, flag{"ignores armor", &damage.IgnoresArmor}, flag{"past HP", &damage.PastHP})
		}
	}
	if p.effect.Kind == Tells { // the damage may be still to come
		flags = append(flags, flag{"ignores armor", &p.effect.IgnoresArmor}, flag{"past HP", &p.effect.PastHP})
	}
	for _, f := range flags {
		if strings.EqualFold(f.words, strings.Replace(word, "armour", "armor", 1)) {
			*f.field = true
			return true
		}
	}
	return false
}

// number takes a save, a count of rounds or a change of Armor.
func (p *part) number(word string) bool {
	d := &p.condition
	save := savePhrase.FindStringSubmatch(word)
	rounds := roundsPhrase.FindStringSubmatch(word)
	armor := armorPhrase.FindStringSubmatch(word)
	harder := harderPhrase.FindStringSubmatch(word)
	tally := tallyPhrase.FindStringSubmatch(word)
	untilSave := save != nil && save[1] != ""
	switch {
	case save != nil && save[1]+save[3] == "" && p.effect.Save == 0:
		p.effect.Save = statOf(save[2])
	case untilSave && d.UntilSave == 0, untilSave && d.UntilSave == statOf(save[2]):
		d.UntilSave = statOf(save[2])
		d.SaveIsAction = save[3] != ""
	case tally != nil:
		*map[string]*int{"count": &d.Count, "bonus": &d.Bonus, "other": &d.Other}[tally[1]] = number(tally[2])
	case harder != nil && p.effect.Difficulty == 0:
		p.effect.Difficulty = number(harder[1])
	case rounds != nil && d.Rounds == 0:
		d.Rounds = number(rounds[1])
	case armor != nil && d.Armor == 0:
		d.Armor = number(armor[1])
	default:
		return false
	}
	return true
}

func (p *part) guard(word string) bool {
	m := guardPhrase.FindStringSubmatch(word)
	if m == nil || m[1] == "own" {
		return false
	}
	g := Guard{Only: m[1], Harmless: m[2] == "harmless"}
	if !g.Harmless {
		_ = g.Power.UnmarshalText([]byte(m[2])) // the pattern has only powers
	}
	if m[3] != "" {
		g.Unless = ListOf(strings.Split(m[3], " or ")...)
	}
	p.condition.Guards = p.condition.Guards.With(g)
	return true
}

// fates is the words for what an effect that Fells can make of someone.
var fates = map[Status]string{KnockedOut: "knocked out", Paralysed: "paralysed", Fled: "flees", Dead: "dies"}

// readAmount takes the one thing that an effect does, and reports whether it could.
func (e *Effect) readAmount(text string) bool {
	if e.Kind != Tells {
		return false
	}
	word := strings.ToLower(text)
	for status, words := range fates {
		if word == words {
			e.Kind = Fells
			e.Status = status
			return true
		}
	}
	cured := curesPhrase.FindStringSubmatch(text)
	m := amountPhrase.FindStringSubmatch(word)
	switch {
	case word == "aid":
		e.Kind = Aids
		return true
	case cured != nil:
		e.Kind = Cures
		e.Cured = cured[1]
		return true
	case m == nil:
		return false
	case m[1] != "":
		e.Kind = Damages
		e.IgnoresArmor = e.IgnoresArmor || m[3] != ""
		e.PastHP = e.PastHP || m[4] != ""
		e.Words = strings.TrimSpace(m[2])
		if slices.ContainsFunc(strings.Fields(e.Words), func(word string) bool { return statOf(word) != 0 }) {
			return false // "d4 WIL damage" may mean a loss
		}
	case m[5] != "":
		e.Kind = Drains
		e.Stat = statOf(m[6])
	default:
		e.Kind = Heals
		e.Stat = statOf(m[8])
	}
	return e.readDice(m[1] + m[5] + m[7])
}

func (e *Effect) readDice(text string) bool {
	if strings.Trim(text, "0123456789") == "" {
		e.Modifier = number(text)
		return true
	}
	n, err := dice.Parse(text, dice.AddUp)
	e.Dice = n.Dice
	e.Modifier = n.Modifier
	return err == nil
}

// number reads digits. Too many come back as the largest number, which is past every limit.
func number(digits string) int {
	n, _ := strconv.ParseInt(digits, 10, 32)
	return int(n)
}

func statOf(word string) (s Stat) {
	_ = s.UnmarshalText([]byte(word)) // any other word gives 0
	return s
}
