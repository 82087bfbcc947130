package review

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"aiflow/flows/internal/text/stem"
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
	Quote       string   `json:"quote" jsonschema:"The faulty line's code, copied exactly."`
	Severity    severity `json:"severity" enum:"blocker,major,minor,info"`
	Category    string   `json:"category" enum:"security,correctness,style"`
	Title       string   `json:"title" jsonschema:"A few words."`
	Failure     string   `json:"failure" jsonschema:"The input, and what goes wrong."`
	Fix         string   `json:"fix"`
	Replacement string   `json:"replacement,omitempty" jsonschema:"Code for just the quoted lines, if that fixes it."`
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
	// ThereBefore says that the change did not bring the fault, which then has no say in the verdict.
	ThereBefore bool `json:"there_before,omitempty"`
	Secret      bool `json:"secret,omitempty"`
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
	if a.ThereBefore != b.ThereBefore {
		return map[bool]int{true: 1, false: -1}[a.ThereBefore]
	}
	return cmp.Or(b.Severity.rank()-a.Severity.rank(), cmp.Compare(a.File, b.File), a.Line-b.Line)
}

// merge keeps the most severe of the findings that say one thing about one place. Of two that
// say different things about one line, the second gets an id of its own.
func merge(findings []finding) (kept []finding) {
	type place struct {
		file string
		line int
	}
	at, ids := map[place][]finding{}, map[string]bool{}
	for _, f := range slices.SortedStableFunc(slices.Values(findings), worstFirst) {
		repeated := false
		for line := f.Line; line <= f.EndLine; line++ {
			repeated = repeated || slices.ContainsFunc(at[place{f.File, line}], f.repeats)
		}
		if repeated {
			continue
		}
		if ids[f.ID] && !f.Secret {
			f.separate()
		}
		for line := f.Line; line <= f.EndLine; line++ {
			at[place{f.File, line}] = append(at[place{f.File, line}], f)
		}
		kept, ids[f.ID] = append(kept, f), true
	}
	return kept
}

func (f finding) repeats(other finding) bool {
	return f.File == other.File && f.Line <= other.EndLine && other.Line <= f.EndLine && alike(f.Title, other.Title)
}

// separate gives a finding an id apart from that of another about the same line.
func (f *finding) separate() {
	f.ID = digest(f.ID, f.Title)
	f.Aliases = []string{f.ID}
}

// sharesLine says whether two findings of one category quote the same code, wherever that has moved.
func (f finding) sharesLine(other finding) bool {
	return slices.ContainsFunc(f.Aliases, func(id string) bool { return slices.Contains(other.Aliases, id) })
}

// alike says whether one title has nearly all the words of the other. Half is not enough, since two faults of
// one line both name its subject. The chair removes the duplicates that are worded apart.
func alike(title, other string) bool {
	ours, theirs := titleWords(title), titleWords(other)
	shared := 0
	for _, word := range ours {
		if slices.Contains(theirs, word) {
			shared++
		}
	}
	return title == other || shared >= 2 && 4*shared >= 3*min(len(ours), len(theirs))
}

// titleWords leaves out the words that any fault's title may have.
func titleWords(title string) (words []string) {
	common := strings.Fields("the and for not can may with without missing lacks check possible potential error wrong incorrect")
	for word := range strings.FieldsFuncSeq(strings.ToLower(title), func(r rune) bool { return !unicode.IsLetter(r) }) {
		if len(word) >= 3 && !slices.Contains(common, word) {
			words = append(words, string(stem.English([]byte(word))))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(words)))
}
