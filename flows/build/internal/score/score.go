package score

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"aiflow/flows/build/internal/spec"
	"aiflow/flows/internal/gate"
)

// A Score is from 0 to 100, and is rounded down.
type Score struct {
	Name   string `json:"name"`
	Score  int    `json:"score"`
	Reason string `json:"reason"`
}

// share makes nothing of nothing.
func share(part, whole int) int { return 100 * part / max(whole, 1) }

func lacking(label string, names []string) string {
	if len(names) == 0 {
		return ""
	}
	return "; " + label + " " + strings.Join(names, ", ")
}

// Criteria counts those that a new, passing test names, less those that are OffPage.
func Criteria(criteria []spec.Criterion, newPassing, offPage []string) Score {
	named := map[string]bool{}
	for _, test := range newPassing {
		for _, id := range spec.Mentioned(test) {
			named[id] = true
		}
	}
	var uncovered, untouched []string
	for _, c := range criteria {
		if !named[c.ID] {
			uncovered = append(uncovered, c.ID)
		} else if slices.Contains(offPage, c.ID) {
			untouched = append(untouched, c.ID)
		}
	}
	covered := len(criteria) - len(uncovered) - len(untouched)
	return Score{"criteria", share(covered, len(criteria)),
		fmt.Sprintf("%d of %d are named by a passing test%s", covered, len(criteria), lacking("not", uncovered)+lacking("no test touches the page of", untouched))}
}

// Tests counts a skipped test as one that did not pass.
func Tests(c gate.Counts) Score {
	all := c.Passed + c.Failed + c.Skipped
	if all == 0 {
		return Score{"tests", 0, "no test ran"}
	}
	return Score{"tests", share(c.Passed, all), fmt.Sprintf("%d of %d passed", c.Passed, all)}
}

// Review takes points off for each open finding, and gives none for a file that went unread.
func Review(severities []string, reviewed, unread int) Score {
	if reviewed == 0 {
		return Score{"review", 0, "no file was reviewed"}
	}
	points, open := share(reviewed, reviewed+unread), []string{}
	for _, kind := range []struct {
		severity string
		cost     int
	}{{"blocker", 100}, {"major", 25}, {"minor", 5}, {"lint", 2}, {"info", 0}} {
		if n := len(slices.DeleteFunc(slices.Clone(severities), func(s string) bool { return s != kind.severity })); n > 0 {
			points, open = points-n*kind.cost, append(open, fmt.Sprint(n, " ", kind.severity))
		}
	}
	reason := "no finding is open"
	if len(open) > 0 {
		reason = "left open: " + strings.Join(open, ", ")
	}
	if unread > 0 {
		reason += "; " + english.Plural(unread, "file", "") + " went unread"
	}
	return Score{"review", max(points, 0), reason}
}

// Readme counts sections.
func Readme(present, missing []string) Score {
	all := len(present) + len(missing)
	return Score{"readme", share(len(present), all), fmt.Sprintf("%d of %d sections are present%s", len(present), all, lacking("not", missing))}
}
