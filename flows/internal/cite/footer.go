package cite

import (
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
)

// A tally counts what an answer has, apart from its faults.
type tally struct {
	figures, calculated, quotations int
	// These are only in the question.
	askedFigures, askedQuotations int
	// codeSpans are those with digits.
	drafts, codeBlocks, codeSpans, sourceLists int
	// judged statements got a verdict, and unjudged ones did not.
	judged, unjudged int
}

// footer says what was checked, what failed, and what was not checked.
func (e *editor) footer(a Answer) []string {
	failed := map[faultKind]int{}
	for _, f := range e.faults() {
		failed[f.kind]++
	}
	var meaning, inCode, truth, repaired string
	if e.unjudged > 0 && e.judged > 0 {
		meaning = "the meaning of " + count(e.unjudged, "statement", "")
	} else if e.unjudged > 0 {
		meaning = "whether the sources mean what the answer says"
	}
	if len(e.noted) > 0 {
		truth = "whether the sources are right"
	}
	if len(e.noted) > 0 && e.codeSpans > 0 {
		inCode = "figures in code"
	}
	if a.repaired {
		repaired = "the writer corrected its answer once"
	}
	return present(
		listed("found in the sources: ", count(e.figures, "figure", ""), count(e.quotations, "quotation", "")),
		listed("taken from your question: ", count(e.askedFigures, "figure", ""), count(e.askedQuotations, "quotation", "")),
		count(e.calculated, "result", "recalculated"),
		count(e.judged, "statement", "compared with the quotes by a model"),
		repaired,
		count(failed[unbackedFigure], "figure", "not in the source, and marked"),
		count(failed[doubted], "statement", "doubted, and marked"),
		count(failed[falseQuotation], "quotation", "in no source, so shown as the writer's words"),
		count(failed[unknownLink], "unknown link", "shown as code"),
		count(failed[unknownCitation], "unknown citation", "shown as "+unknownMark),
		count(failed[uncited], "paragraph", "without a source"),
		count(e.sourceLists, "repeated source list", "removed"),
		listed("not checked: ", meaning, count(e.drafts, "draft", ""), count(e.codeBlocks, "code block", ""), inCode, truth),
	)
}

func count(n int, noun, fate string) string {
	if n == 0 {
		return ""
	}
	return strings.TrimSpace(english.Plural(n, noun, "") + " " + fate)
}

func present(parts ...string) []string {
	return slices.DeleteFunc(parts, func(part string) bool { return part == "" })
}

func listed(lead string, parts ...string) string {
	if parts = present(parts...); len(parts) == 0 {
		return ""
	}
	return lead + strings.Join(parts, ", ")
}
