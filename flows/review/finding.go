package review

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

type severity string

const (
	blocker severity = "blocker"
	major   severity = "major"
	minor   severity = "minor"
	info    severity = "info"
)

// rank grows with the severity, and is negative for a word that is none.
func (s severity) rank() int { return slices.Index([]severity{info, minor, major, blocker}, s) }

// A claim is what a specialist says. Nothing in it is trusted yet.
type claim struct {
	File        string   `json:"file"`
	Line        int      `json:"line"`
	Quote       string   `json:"quote" jsonschema:"The faulty line or lines, copied exactly, without number or sign."`
	Severity    severity `json:"severity" enum:"blocker,major,minor,info"`
	Category    string   `json:"category" enum:"security,correctness,style"`
	Title       string   `json:"title" jsonschema:"The fault, in a few words."`
	Failure     string   `json:"failure" jsonschema:"The input or event, and what then goes wrong."`
	Fix         string   `json:"fix"`
	Replacement string   `json:"replacement,omitempty" jsonschema:"New code for exactly the quoted lines, if that alone mends it."`
}

// A finding is a claim whose place and quote code has taken from the file itself.
type finding struct {
	claim
	EndLine int `json:"end_line"`
	// ID stays the same while the code moves about, and however a model words the fault.
	ID string `json:"id"`
	// Aliases are the ids that other quotes of the same lines would have.
	Aliases []string `json:"aliases"`
}

// identify sets the ids from the quote and the function that holds it.
func (f *finding) identify(function string) {
	longest := ""
	f.Aliases = nil
	for line := range strings.SplitSeq(f.Quote, "\n") {
		line = squeeze(line)
		id := digest(f.File, function, f.Category, line)
		if f.Aliases = append(f.Aliases, id); len(line) >= len(longest) {
			longest, f.ID = line, id
		}
	}
}

func (f finding) among(ids map[string]bool) bool {
	return slices.ContainsFunc(f.Aliases, func(id string) bool { return ids[id] })
}

// squeeze drops all spacing, which models do not copy reliably.
func squeeze(text string) string { return strings.Join(strings.Fields(text), "") }

func worstFirst(a, b finding) int {
	return cmp.Or(b.Severity.rank()-a.Severity.rank(), cmp.Compare(a.File, b.File), a.Line-b.Line)
}

// merge keeps the most severe of the findings that say one thing about one place.
func merge(findings []finding) (kept []finding) {
	byFile := map[string][]finding{}
	for _, f := range slices.SortedStableFunc(slices.Values(findings), worstFirst) {
		if !slices.ContainsFunc(byFile[f.File], f.repeats) {
			kept, byFile[f.File] = append(kept, f), append(byFile[f.File], f)
		}
	}
	return kept
}

func (f finding) repeats(other finding) bool {
	if f.Line > other.EndLine || other.Line > f.EndLine {
		return false
	}
	ours, theirs := titleWords(f.Title), titleWords(other.Title)
	shared := 0
	for _, word := range ours {
		if slices.Contains(theirs, word) {
			shared++
		}
	}
	sameLines := f.Line == other.Line && f.EndLine == other.EndLine
	return f.Category == other.Category && sameLines || 2*shared >= max(1, min(len(ours), len(theirs)))
}

func titleWords(title string) []string {
	words := strings.FieldsFunc(strings.ToLower(title), func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.DeleteFunc(words, func(word string) bool { return len(word) < 3 || word == "the" })
}
