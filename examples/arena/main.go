// Arena plays Riposte's games in a terminal, gives their odds, rolls dice and reads
// stat blocks.
//
//	arena duel
//	arena duel "6 HP, 12 STR, sword (d6)" "4 HP, 14 STR, axe (d8)" --auto --seed 7
//	arena odds oddduel
//
// Run "arena help" for the commands and "arena duel --help" for a command's flags.
// It exits with 1 after an error and with 2 after misuse.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"

	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match/host"
)

const usage = `usage: arena COMMAND [flags] [stat blocks]

  fight [A... vs B...]           the ordinary fight
  duel [A [B]]                   Push, Parry, Feint
  oddduel [A B | A... vs B...]   Odd Duel
  bdp [A B | A... vs B...]       Block, Dodge, Parry
  odds GAME [A B | A... vs B...] the chances of two, or how deadly a fight is for a party
  rest FILE short|night|week     rest a party that --keep wrote; also aid, grow (Scars), recharge NAME (uses),
                                 and a night that is sleepless, perilous or comfortable
  roll TEXT                      roll dice, such as 4d6dl1 or "save STR 12"; --odds draws the chances
  read FILE...                   list the stat blocks in files or folders, or in - for standard input
  replay FILE                    tell a saved fight, and check it against the rules

A stat block is text such as "Mara: 6 HP, 12 STR, 10 DEX, 10 WIL, sword (d6)".
"3 Goblins: 4 HP, spear (d6)" is three fighters, and @FILE is those whom --keep FILE wrote.
For a command's flags, run: arena COMMAND --help
`

var errMisuse = errors.New("misuse")

func misuse(format string, args ...any) error {
	return fmt.Errorf("%w: %w", errMisuse, fmt.Errorf(format, args...))
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), stopSignals...)
	code := run(ctx, os.Args[1:], newConsole(os.Stdin, os.Stdout, os.Stderr))
	stop()
	os.Exit(code)
}

func run(ctx context.Context, args []string, c *console) int {
	err := dispatch(ctx, args, c)
	switch {
	case err == nil || errors.Is(err, flag.ErrHelp):
		if c.broken == nil {
			return 0
		}
		c.warn("arena: %v", c.broken)
	case errors.Is(err, context.Canceled):
		return 130
	case len(args) == 0:
		c.warn("%s", strings.TrimSpace(usage))
		return 2
	case errors.Is(err, errMisuse):
		c.warn("arena: %s\nFor help, run: %s --help", ruleset.Printable(strings.TrimPrefix(err.Error(), "misuse: ")), helpFor(args))
		return 2
	default:
		c.warn("arena: %s", ruleset.Printable(err.Error()))
	}
	return 1
}

func dispatch(ctx context.Context, args []string, c *console) error {
	if len(args) == 0 {
		return misuse("no command")
	}
	prefix := strings.TrimLeft(args[0], "-")
	if len(args) > 2 && prefix == "language" {
		args = slices.Concat(args[2:3], args[:2], args[3:]) // it may stand before the command
	}
	command := args[0]
	switch command {
	case "fight", "duel", "oddduel", "bdp":
		return playCommand(ctx, c, command, args[1:])
	case "odds":
		return oddsCommand(ctx, c, args[1:])
	case "roll":
		return rollCommand(ctx, c, args[1:])
	case "rest":
		return restCommand(c, args[1:])
	case "aid":
		return restCommand(c, append(args[1:], "aid"))
	case "read":
		return readCommand(ctx, c, args[1:])
	case "replay":
		return replayCommand(c, args[1:])
	case "help", "-h", "-help", "--help":
		c.print("%s", strings.TrimSpace(usage))
		return nil
	default:
		if strings.HasPrefix(command, "-") {
			return playCommand(ctx, c, "", args) // only --resume needs no command
		}
		return misuse("unknown command %q", command)
	}
}

// parse reads flags wherever they stand, and returns the other arguments.
func parse(c *console, flags *flag.FlagSet, args []string) ([]string, error) {
	var rest []string
	var help strings.Builder
	flags.SetOutput(&help)
	for len(args) > 0 {
		// A stat block pasted from a Markdown list begins with a dash too.
		if !strings.HasPrefix(args[0], "-") || strings.HasPrefix(args[0], "- ") || args[0] == "-" {
			rest = append(rest, args[0])
			args = args[1:]
			continue
		}
		end := 1
		for end < len(args) && !strings.HasPrefix(args[end], "- ") {
			end++
		}
		err := flags.Parse(args[:end])
		if errors.Is(err, flag.ErrHelp) {
			c.print("%s", strings.TrimSpace(help.String()))
			return nil, err
		} else if err != nil {
			return nil, misuse("%w", err)
		}
		used := end - flags.NArg()
		if args[used-1] == "--" {
			return append(rest, args[used:]...), nil
		}
		args = args[used:]
	}
	return rest, nil
}

// helpFor returns the command whose help explains some arguments.
func helpFor(args []string) string {
	if args[0] == "odds" && len(args) > 1 && isGame(args[1]) {
		return "arena odds " + args[1]
	}
	if strings.Contains(usage, "\n  "+args[0]+" ") {
		return "arena " + args[0]
	}
	return "arena"
}

func isGame(name string) bool {
	return slices.ContainsFunc(games, func(g host.Game) bool { return g.Name == name })
}
