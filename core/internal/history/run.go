// Package history words what the store holds, for the shell and for chat.
package history

import (
	"encoding/json"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/dustin/go-humanize"

	"aiflow/core/delivery"
	"aiflow/core/guard"
	"aiflow/core/internal/render"
	"aiflow/core/internal/scope"
	"aiflow/core/internal/store"
	"aiflow/core/text/snip"
)

// Report returns a run's stored report, whose files have only their names. A
// run that has none, or no longer has it, gives an empty one.
func Report(run store.Run) (report delivery.Report) {
	_ = json.Unmarshal([]byte(run.Report), &report)
	return report
}

// Options returns the options that a run works with.
func Options(run store.Run) (options scope.Options) {
	_ = json.Unmarshal([]byte(run.Options), &options) // the runner reports unreadable ones
	return options
}

// Footer returns the last line of a run's report.
func Footer(run store.Run) render.Footer {
	if run.Instant {
		return render.Footer{}
	}
	return render.Footer{RunID: run.ID, Elapsed: time.Duration(run.ElapsedMS) * time.Millisecond, Calls: run.Usage.Calls, Tokens: run.Usage.Tokens(), Cost: run.Usage.Price()}
}

// A Summary is a run as --json prints it.
type Summary struct {
	RunID     string          `json:"run_id"`
	Flow      string          `json:"flow"`
	Command   string          `json:"command"`
	Origin    store.Origin    `json:"origin,omitempty"`
	Status    store.Status    `json:"status"`
	State     State           `json:"state"`
	CreatedAt time.Time       `json:"created_at,omitzero"`
	ElapsedMS int64           `json:"elapsed_ms"`
	Error     string          `json:"error"`
	Missed    bool            `json:"missed,omitempty"`
	Question  string          `json:"question,omitempty"`
	Notes     []string        `json:"notes"`
	Checks    []string        `json:"checks"`
	Result    json.RawMessage `json:"result"`
	Usage     Usage           `json:"usage"`
}

// Usage is what --json prints of some model calls.
type Usage struct {
	Calls        int `json:"calls"`
	InputTokens  int `json:"input_tokens"`
	OutputTokens int `json:"output_tokens"`
	CachedTokens int `json:"cached_tokens"`
	// FreeTokens are those of free models, which the default token caps do not count.
	FreeTokens int `json:"free_tokens,omitempty"`
	// CostUSD is null for calls that an earlier aiflow had no price for.
	CostUSD   *float64 `json:"cost_usd"`
	Estimated bool     `json:"estimated,omitempty"`

	// Used is what the other fields were made from.
	Used store.Usage `json:"-"`
}

func usageOf(u store.Usage) Usage {
	usage := Usage{Calls: u.Calls, InputTokens: u.Input, OutputTokens: u.Output, CachedTokens: u.Cached, FreeTokens: u.Free, Estimated: u.IsEstimate(), Used: u}
	if u.Unpriced == 0 {
		usage.CostUSD = new(u.Cost.Dollars())
	}
	return usage
}

// Summarise returns a run as --json prints it.
func Summarise(db store.Reader, run store.Run) Summary {
	report := Report(run)
	s := Summary{
		RunID: run.ID, Flow: run.Flow, Command: run.Command, Origin: run.Origin, Status: run.Status, State: StateOf(db, run),
		ElapsedMS: run.ElapsedMS, Error: run.Error, Missed: run.Missed, Usage: usageOf(run.Usage),
		Notes: append([]string{}, report.Notes...), Checks: append([]string{}, report.Checks...),
	}
	if run.Created != 0 {
		s.CreatedAt = run.Created.Time().UTC()
	}
	if run.Result != "" {
		s.Result = json.RawMessage(run.Result)
	}
	if run.Status == store.Waiting {
		s.Question = report.Title
	}
	return s
}

// Summaries is Summarise for each run, and never nil.
func Summaries(db store.Reader, runs []store.Run) []Summary {
	summaries := []Summary{}
	for _, run := range runs {
		summaries = append(summaries, Summarise(db, run))
	}
	return summaries
}

// List returns a table of runs.
func List(db store.Reader, runs []store.Run, zone *time.Location) string {
	if len(runs) == 0 {
		return "No runs yet.\n"
	}
	rows := [][]string{{"ID", "STARTED", "STATUS", "TIME", "TOKENS", "COST", "FROM", "COMMAND"}}
	for _, run := range runs {
		rows = append(rows, []string{
			run.ID, When(run.Created.Time(), zone), string(StateOf(db, run)), Millis(run.ElapsedMS),
			count(run.Usage.Tokens()), run.Usage.Price(), string(run.Origin), Clip(run.Command, 50),
		})
	}
	return Table(rows)
}

// Table aligns rows of text.
func Table(rows [][]string) string {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	table.Flush()
	var trimmed strings.Builder
	for line := range strings.Lines(out.String()) {
		trimmed.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return trimmed.String()
}

// When words an instant in the owner's zone.
func When(t time.Time, zone *time.Location) string { return t.In(zone).Format("2006-01-02 15:04") }

// Duration words a length of time with no more digits than matter.
func Duration(d time.Duration) string {
	switch {
	case d < time.Second:
		return fmt.Sprintf("%dms", d.Milliseconds())
	case d < time.Minute:
		return fmt.Sprintf("%.1fs", d.Seconds())
	}
	return d.Round(time.Second).String()
}

// Millis is Duration for milliseconds.
func Millis(ms int64) string { return Duration(time.Duration(ms) * time.Millisecond) }

// Clip returns outside text as one line of at most limit characters.
func Clip(text string, limit int) string { return snip.Chars(guard.Line(text), limit) }

func count(n int) string { return humanize.Comma(int64(n)) }
