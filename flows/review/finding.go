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

func (severity) Choices() []string { return []string{"blocker", "major", "minor", "info"} }

// rank grows with the severity, and is negative for a word that is none.
func (s severity) rank() int { return slices.Index([]severity{info, minor, major, blocker}, s) }

func (s severity) serious() bool { return s.rank() >= major.rank() }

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
	Replacement string   `json:"replacement,omitempty" jsonschema:"New code for exactly the quoted lines, if that alone fixes it."`
}

// A finding is a claim whose place and quote code has taken from the file itself.
type finding struct {
	claim
	EndLine int `json:"end_line"`
	// Removed is the code that the finding is about, if the change took it out.
	Removed string `json:"removed,omitempty"`
	// ID stays the same while the code moves about, and however a model words the fault.
	ID string `json:"id"`
	// Aliases are the ids that other quotes of the same lines would have.
	Aliases []string `json:"aliases"`
	// Proof is set for a serious finding, with --prove.
	Proof *proof `json:"proof,omitempty"`

	secret bool
}

// identify sets the ids from the quote and the function that holds it. Each line
// counts together with the one above, which tells it from its twins.
func (f *finding) identify(function, above string) {
	longest := ""
	f.Aliases = nil
	for line := range strings.SplitSeq(f.Quote, "\n") {
		if line = squeeze(line); line == "" {
			continue
		}
		id := digest(f.File, function, f.Category, above, line)
		above = line
		if f.Aliases = append(f.Aliases, id); len(line) >= len(longest) {
			longest, f.ID = line, id
		}
	}
}

// among says whether the finding was dismissed. Dismissing a small matter does
// not silence a serious one on the same line.
func (f finding) among(dismissed map[string]severity) bool {
	return slices.ContainsFunc(f.Aliases, func(id string) bool {
		was, ok := dismissed[id]
		return ok && (was.serious() || !f.Severity.serious())
	})
}

// squeeze drops all spacing.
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
	if f.File != other.File || f.Line > other.EndLine || other.Line > f.EndLine {
		return false
	}
	ours, theirs := titleWords(f.Title), titleWords(other.Title)
	shared := 0
	for _, word := range ours {
		if slices.Contains(theirs, word) {
			shared++
		}
	}
	return f.Title == other.Title || 2*shared >= max(1, min(len(ours), len(theirs)))
}

// titleWords leaves out the words that any fault's title may have.
func titleWords(title string) []string {
	common := strings.Fields("the and for not can may with without missing lacks check possible potential error wrong incorrect")
	words := strings.FieldsFunc(strings.ToLower(title), func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.DeleteFunc(words, func(word string) bool { return len(word) < 3 || slices.Contains(common, word) })
}
