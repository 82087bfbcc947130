package main

import (
	"embed"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"aiflow/evals/internal/harness"
	"aiflow/flows"
)

//go:embed testdata/*.txtar
var testdata embed.FS

func main() { gateFor(os.Args[1:]).Main() }

// gateFor chooses before the flags are read, since the benchmark has flags and measures of its own.
func gateFor(args []string) harness.Gate {
	if slices.ContainsFunc(args, func(arg string) bool { return arg == "--aacr" || strings.HasPrefix(arg, "--aacr=") }) {
		return aacrGate()
	}
	return gate()
}

func gate() harness.Gate {
	return harness.Gate{
		Name:  "review",
		Flows: flows.All(),
		Cases: testdata,
		Parse: func(a harness.Archive) (harness.Case, error) { return parseChange(a) },
		Flags: func(flags *pflag.FlagSet) { flags.String("aacr", "", aacrHelp+"; with it, --help lists more flags") },
		Measures: []harness.Measure{
			{Name: recall, Bound: 0.8},
			{Name: precision, Bound: 0.7},
			{Name: falseAlarms, Bound: 0.1, Ceiling: true},
		},
	}
}
