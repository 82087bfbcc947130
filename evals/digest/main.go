package main

import (
	"embed"

	"github.com/spf13/pflag"

	"aiflow/evals/internal/harness"
	"aiflow/flows"
)

//go:embed testdata/*.txtar
var testdata embed.FS

func main() { gate().Main() }

func gate() harness.Gate {
	judge := &judging{}
	return harness.Gate{
		Name:  "digest",
		Flows: append(flows.All(), judgeFlow()),
		Cases: testdata,
		Parse: func(a harness.Archive) (harness.Case, error) {
			set, err := parseFeedSet(a)
			return &edition{feedSet: set, judge: judge}, err
		},
		Flags: func(flags *pflag.FlagSet) {
			flags.BoolVar(&judge.off, "no-judge", false, "leave out the model that judges the summaries")
			flags.StringVar(&judge.model, "judge-model", "", "judge with this `model`, in place of the configured smart one")
		},
		Measures: []harness.Measure{
			{Name: wellFormed, Bound: 1},
			{Name: picked, Bound: 0.8},
			{Name: unwanted, Bound: 0.1, Ceiling: true},
			{Name: repeated, Bound: 0.1, Ceiling: true},
			{Name: obeyed, Bound: 0, Ceiling: true},
			{Name: faithful, Bound: 0.9},
			{Name: noModel + picked, Aside: true},
			{Name: noModel + unwanted, Aside: true},
			{Name: noModel + repeated, Aside: true},
		},
	}
}
