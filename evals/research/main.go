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
	var live bool
	return harness.Gate{
		Name:  "research",
		Flows: flows.All(),
		Cases: testdata,
		Parse: func(a harness.Archive) (harness.Case, error) { return parseQuestion(a) },
		Flags: func(flags *pflag.FlagSet) {
			flags.BoolVar(&live, "live", false, "use your real search, and the questions that are marked live")
		},
		LeaveOut: func(c harness.Case) string {
			switch q := c.(*question); {
			case q.Live == live:
				return ""
			case live:
				return "has a web of its own, which --live leaves out"
			}
			return "needs --live"
		},
		Measures: []harness.Measure{
			{Name: stated, Bound: 0.8},
			{Name: cited, Bound: 0.8},
			{Name: sound, Bound: 1},
			{Name: bothSides, Bound: 0.75},
			{Name: honest, Bound: 0.75},
			{Name: gaveUp, Bound: 0.1, Ceiling: true},
		},
	}
}
