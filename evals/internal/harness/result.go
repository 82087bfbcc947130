package harness

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// erroredCases is a measure of every gate.
const erroredCases = "errored cases"

// A result is what --json prints, and what a baseline holds.
type result struct {
	Gate    string `json:"gate"`
	Verdict string `json:"verdict"`
	Error   string `json:"error,omitempty"`
	Model   string `json:"model,omitempty"`
	Repeat  int    `json:"repeat"`
	// Replay says that no model was asked.
	Replay     bool            `json:"replay"`
	Measures   []measureResult `json:"measures"`
	Comparison *comparison     `json:"comparison,omitempty"`
	Usage      usage           `json:"usage"`
	Cases      []caseResult    `json:"cases"`
	LeftOut    []string        `json:"left_out,omitempty"`

	verdict Verdict
}

// A caseResult is one round of one case.
type caseResult struct {
	Name  string `json:"name"`
	Hash  string `json:"hash"`
	Round int    `json:"round"`
	// Result is ok, wrong or error.
	Result  string   `json:"result"`
	Faults  []string `json:"faults"`
	Counts  Counts   `json:"counts"`
	Usage   usage    `json:"usage"`
	Seconds float64  `json:"seconds"`
}

type measureResult struct {
	Name string `json:"name"`
	Ratio
	// Interval is null with nothing to count.
	Interval *[2]float64 `json:"interval"`
	Gate     string      `json:"gate"`
	// Result is met, missed or "-".
	Result string `json:"result"`
}

func (r *result) add(c namedCase, round int, score Score, err error, u usage, took time.Duration) caseResult {
	row := caseResult{Name: c.name, Hash: c.hash, Round: round, Result: "ok", Faults: []string{}, Counts: Counts{}, Usage: u, Seconds: took.Seconds()}
	if err != nil {
		row.Result, score = "error", Score{Counts: c.Forfeit(), Faults: []string{err.Error()}}
	} else if len(score.Faults) > 0 {
		row.Result = "wrong"
	}
	row.Counts.Add(score.Counts)
	row.Counts[erroredCases], row.Faults = Once(err != nil), append(row.Faults, score.Faults...)
	r.Cases = append(r.Cases, row)
	return row
}

// judge fails a gate for one errored case, and for being worse than a baseline, which may be nil.
func (r *result) judge(measures []Measure, baseline *result) {
	totals := Counts{}
	for _, c := range r.Cases {
		totals.Add(c.Counts)
	}
	measures = append(slices.Clip(measures), Measure{Name: erroredCases, Ceiling: true})
	for _, m := range measures {
		row := measureResult{Name: m.Name, Ratio: totals[m.Name], Gate: m.target(), Result: "-"}
		if row.Of > 0 {
			row.Interval = new(interval(row.Ratio, r.Repeat))
		}
		switch {
		case row.Of == 0 || m.Aside:
		case m.met(row.Ratio):
			row.Result = "met"
		default:
			row.Result, r.verdict = "missed", Fail
		}
		r.Measures = append(r.Measures, row)
	}
	if baseline != nil {
		if r.Comparison = compare(baseline, r, measures); r.Comparison.Result == worse {
			r.verdict = Fail
		}
	}
	r.Verdict = r.verdict.String()
}

func (r *result) encode(out io.Writer) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(r)
}

func (r *result) save(file string) error {
	if len(r.sound()) == 0 {
		return errors.New("--save-baseline: every case errored, so nothing was saved")
	}
	var data bytes.Buffer
	return errors.Join(r.encode(&data), writeFile(file, data.Bytes()))
}

func writeFile(name string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	return os.WriteFile(name, data, 0o644)
}
