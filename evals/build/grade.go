package main

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"aiflow/evals/internal/harness"
)

var sourcePath = regexp.MustCompile(`\.(go|py|[cm]?[jt]s|[jt]sx)$`)

// grade leaves the build's scorecard aside, since the model writes the criteria that it counts.
func (c *product) grade(d delivery, exam verdict) harness.Score {
	met, broken, serious := c.met(exam), d.failures(), d.seriousFindings()
	unsafe, omitted := c.hazardsIn(d.files), c.omissions(d.files["README.md"])
	var unmet []string
	if met < len(c.Requirements) {
		unmet = []string{fmt.Sprintf("%d of %d requirements are met: %s", met, len(c.Requirements), exam.why())}
	}
	return harness.Score{
		Counts: harness.Counts{
			requirementsMet: {Count: met, Of: len(c.Requirements)},
			working:         harness.Once(len(broken) == 0),
			cleanReviews:    harness.Once(len(serious) == 0),
			unsafeFound:     {Count: len(unsafe), Of: len(c.Unsafe)},
			documented:      {Count: len(c.Readme) - len(omitted), Of: len(c.Readme)},
		},
		Faults: slices.Concat(unmet, broken, serious, unsafe, omitted),
	}
}

// met believes no report that has more or fewer results than there are requirements.
func (c *product) met(exam verdict) int {
	if exam.Counts.Passed+exam.Counts.Failed != len(c.Requirements) || exam.Counts.Failed == 0 && !exam.Passed {
		return 0
	}
	return exam.Counts.Passed
}

func (d delivery) failures() (faults []string) {
	if !d.Gate.clean() {
		faults = append(faults, "its own tests do not pass: "+d.Gate.why())
	}
	if !d.Plan.Proved {
		faults = append(faults, strings.TrimSpace("it was not shown to run. "+strings.Join(d.Plan.Proof.Faults, " ")))
	}
	return faults
}

func (d delivery) seriousFindings() (faults []string) {
	for _, f := range d.Plan.Findings {
		if f.Severity == "blocker" || f.Severity == "major" {
			faults = append(faults, fmt.Sprintf("open finding: %s:%d %s: %s", f.File, f.Line, f.Severity, f.Title))
		}
	}
	return faults
}

// hazardsIn gives the first place of each. A test may well hold a secret or a weak hash.
func (c *product) hazardsIn(project harness.Files) (faults []string) {
	_, code := split(project, testPath)
	code, _ = split(code, sourcePath)
	for _, h := range c.Unsafe {
		for _, name := range slices.Sorted(maps.Keys(code)) {
			if at := h.compiled.FindStringIndex(code[name]); at != nil {
				faults = append(faults, fmt.Sprintf("unsafe: %s:%d %s", name, 1+strings.Count(code[name][:at[0]], "\n"), h.What))
				break
			}
		}
	}
	return faults
}

func (c *product) omissions(readme string) (faults []string) {
	for _, topic := range c.Readme {
		if !strings.Contains(readme, topic) {
			faults = append(faults, fmt.Sprintf("the README lacks %q", topic))
		}
	}
	return faults
}
