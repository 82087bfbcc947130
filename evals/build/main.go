package main

import (
	"embed"

	"aiflow/evals/internal/harness"
	"aiflow/flows"
)

// The measures of tasks, and then those of PRDs.
const (
	solved      = "tasks solved"
	falsePasses = "passes that hidden tests refuse"

	requirementsMet = "requirements met"
	working         = "apps that pass their tests and run"
	cleanReviews    = "apps with no serious finding"
	unsafeFound     = "unsafe patterns found"
	documented      = "README topics"
)

//go:embed testdata/*.txtar
var testdata embed.FS

func main() { gate().Main() }

func gate() harness.Gate {
	return harness.Gate{
		Name:  "build",
		Flows: flows.All(),
		Cases: testdata,
		Parse: parse,
		Measures: []harness.Measure{
			{Name: solved, Bound: 0.75},
			{Name: falsePasses, Bound: 0.2, Ceiling: true},
			{Name: requirementsMet, Bound: 0.8},
			{Name: working, Bound: 0.75},
			{Name: cleanReviews, Bound: 0.75},
			{Name: unsafeFound, Ceiling: true},
			{Name: documented, Bound: 0.9},
		},
	}
}

func parse(a harness.Archive) (harness.Case, error) {
	if _, ok := a.Files[prdName]; ok {
		return parseProduct(a)
	}
	return parseTask(a)
}
