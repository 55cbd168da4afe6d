// Sqlstore keeps matches in SQLite or PostgreSQL. Copy store.go into a host of your own.
//
//	sqlstore DATABASE new KEY          start a duel
//	sqlstore DATABASE play KEY SEAT    have the computer play seat 0 or 1 to the end
//	sqlstore DATABASE list             show how each match stands
//
// DATABASE is a postgres:// or postgresql:// URL, or the name of a SQLite file. Either may have
// its driver's ?options. Run "play" for each seat
// at once, and the two processes share the match.
package main

import (
	"database/sql"
	"errors"
	"fmt"
	"log"
	"math"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	_ "github.com/jackc/pgx/v5/stdlib"
	_ "modernc.org/sqlite"

	"example.com/riposte"
	"example.com/riposte/dice"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

var errUsage = errors.New("usage: sqlstore DATABASE new KEY | play KEY SEAT | list")

func main() {
	log.SetFlags(0)
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func connect(source string) (*sql.DB, error) {
	if strings.HasPrefix(source, "postgres://") || strings.HasPrefix(source, "postgresql://") {
		return sql.Open("pgx", source)
	}
	// With a rollback journal, which is the default, only EXTRA keeps the last commit through a power cut.
	defaults := map[string]string{"busy_timeout": "(10000)", "synchronous": "(EXTRA)"}
	file, query, _ := strings.Cut(source, "?")
	options, err := url.ParseQuery(query)
	if err != nil {
		return nil, err
	}
	for name, value := range defaults {
		if options.Has("_"+name) || options.Has(name) {
			return nil, fmt.Errorf("the driver would ignore that option: write it as _pragma=%s%s", name, value)
		}
		given := slices.ContainsFunc(options["_pragma"], func(pragma string) bool { return strings.Contains(strings.ToLower(pragma), name) })
		if !given {
			options.Add("_pragma", name+value)
		}
	}
	return sql.Open("sqlite", file+"?"+options.Encode())
}

func run(args []string) (err error) {
	if len(args) < 2 {
		return errUsage
	}
	db, err := connect(args[0])
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	if err := prepare(db); err != nil {
		return err
	}
	switch {
	case args[1] == "new" && len(args) == 3:
		return start(store{db, args[2]})
	case args[1] == "play" && len(args) == 4:
		seat, err := strconv.Atoi(args[3])
		if err != nil {
			return errUsage
		}
		return play(store{db, args[2]}, seat)
	case args[1] == "list":
		all, err := list(db)
		for _, l := range all {
			fmt.Printf("%q: %s, %d rounds, %v, awaiting seats %v\n", l.key, l.Game, l.Rounds, l.Result.Ending, l.Awaited)
		}
		return err
	}
	return errUsage
}

func start(s store) error {
	_, _, err := riposte.Games().Start(host.Setup{Game: "duel", Options: match.Options{Store: s}, Entrants: []host.Entrant{
		{Side: dice.First, Block: "Mara: 30 HP, 12 STR, sword (d6)"},
		{Side: dice.Second, Block: "Corvin: 30 HP, 13 STR, axe (d6)"},
	}})
	return err
}

func play(s store, seat int) error {
	m, err := riposte.Games().Open(s)
	if err != nil {
		return err
	}
	for {
		// If the other process has written first, Play catches up and goes on.
		if err := errors.Join(m.Refresh(), m.Play(seat)); err != nil {
			return err
		}
		v, err := m.View(seat, math.MaxInt)
		if err != nil || v.Result.Over() {
			return err
		}
		time.Sleep(20 * time.Millisecond)
	}
}
