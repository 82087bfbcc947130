package main

import (
	"embed"

	"aiflow/evals/internal/harness"
	"aiflow/flows"
)

//go:embed testdata/*.txtar
var testdata embed.FS

func main() { gate().Main() }

func gate() harness.Gate {
	return harness.Gate{
		Name:  "review",
		Flows: flows.All(),
		Cases: testdata,
		Parse: func(a harness.Archive) (harness.Case, error) { return parseChange(a) },
		Measures: []harness.Measure{
			{Name: recall, Bound: 0.8},
			{Name: precision, Bound: 0.7},
			{Name: falseAlarms, Bound: 0.1, Ceiling: true},
		},
	}
}
