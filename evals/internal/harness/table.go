package harness

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"unicode"
)

// A table prints each case as it ends, and keeps the totals.
type table struct {
	out     io.Writer
	width   int
	totals  Counts
	errored Ratio
}

func newTable(out io.Writer, cases []namedCase) *table {
	t := &table{out: out, width: len("CASE"), totals: Counts{}}
	for _, c := range cases {
		t.width = max(t.width, len(c.name))
	}
	return t
}

func (t *table) add(c namedCase, score Score, err error) {
	if t.errored.Of == 0 {
		t.row("CASE", "RESULT", "WHY")
	}
	t.errored.Of++
	switch {
	case err != nil:
		t.errored.Count++
		t.totals.add(c.Forfeit())
		t.row(c.name, "error", err.Error())
	case len(score.Faults) > 0:
		t.totals.add(score.Counts)
		t.row(c.name, "wrong", score.Faults[0])
		for _, fault := range score.Faults[1:] {
			t.row("", "", fault)
		}
	default:
		t.totals.add(score.Counts)
		t.row(c.name, "ok", "")
	}
}

// row keeps a model's words on one line, and out of the terminal's controls.
func (t *table) row(name, result, why string) {
	why = strings.Join(strings.FieldsFunc(why, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }), " ")
	fmt.Fprintln(t.out, strings.TrimRight(fmt.Sprintf("%-*s  %-6s  %s", t.width, name, result, why), " "))
}

// judge prints the measures. One errored case fails any gate.
func (t *table) judge(measures []Measure) Verdict {
	verdict := Pass
	out := tabwriter.NewWriter(t.out, 0, 0, 2, ' ', 0)
	line := func(m Measure, r Ratio) {
		result := "met"
		switch {
		case r.Of == 0:
			result = "-"
		case !m.met(r):
			result, verdict = "missed", Fail
		}
		fmt.Fprintf(out, "%s\t%s\t%s\t%s\n", m.Name, r, m.target(), result)
	}
	fmt.Fprintln(out, "\nMEASURE\tSCORE\tGATE\tRESULT")
	for _, m := range measures {
		line(m, t.totals[m.Name])
	}
	line(Measure{Name: "errored cases", Ceiling: true}, t.errored)
	out.Flush()
	return verdict
}
