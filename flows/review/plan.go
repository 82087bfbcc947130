package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"aiflow/core/guard"
	"aiflow/core/text/snip"
	"aiflow/flows/internal/codegraph"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/lang"
	"aiflow/flows/review/internal/change"
)

const maxRuleBytes = 8000

// A plan is all that the models will be shown.
type plan struct {
	Rules   string
	Batches []batch
	// Unread gives the reason for each file that cannot be shown.
	Unread map[string]string
	// Mentioned holds the deleted files that are shown, because code still names them.
	Mentioned map[string]bool
	Notes     []string
	// Kept has the text of the changed files, as far as mostKept allows.
	Kept map[string]string
	// Limit is the most bytes that the models' contexts were taken to hold, or zero.
	Limit int `json:",omitempty"`
}

// A batch is as much of the change as one agent reads at once. A long file
// spreads over several.
type batch struct {
	Files []string
	Text  string
}

const mostKept = 2 << 20

// prepare makes batches of up to limit bytes, and stops once they have total bytes. Unless
// it is zero, fits is the most that the rules and a batch may have together.
func prepare(ctx context.Context, c change.Change, ruleFiles []string, limit, fits, total int) (plan, error) {
	p := plan{Unread: map[string]string{}, Mentioned: map[string]bool{}, Kept: map[string]string{}, Limit: fits}
	if err := p.readRules(ctx, c.Base, ruleFiles, min(maxRuleBytes, cmp.Or(fits/4, maxRuleBytes))); err != nil {
		return p, err
	}
	remedy := "raise review.batch_chars"
	if fits > 0 && fits-len(p.Rules) < limit {
		limit, remedy = fits-len(p.Rules), "give the model a larger context"
	}
	var graph *codegraph.Graph
	var focus codegraph.Focus
	for _, file := range c.Files {
		if len(file.Hunks) > 0 {
			focus.Paths = append(focus.Paths, file.Path)
		}
	}
	if c.Head != (git.View{}) && len(focus.Paths) > 0 {
		var err error
		if graph, err = codegraph.Build(ctx, c.Head, focus); err != nil {
			p.Notes = append(p.Notes, "callers and callees were not looked up: "+err.Error())
		}
	}

	// A quarter of each batch is kept for callers and callees.
	room, shown := limit*3/4, map[string][]change.Line{}
	var current batch
	var touched []lang.Symbol
	flush := func() {
		if current.Text != "" {
			current.Text += surroundings(ctx, c.Head, graph, touched, shown, limit-len(current.Text))
			p.Batches = append(p.Batches, current)
		}
		current, touched, shown = batch{}, nil, map[string][]change.Line{}
	}
	add := func(path, text string) {
		if len(current.Text)+len(text) > room {
			flush()
		}
		current.Files, current.Text = append(current.Files, path), current.Text+text
		total -= len(text)
	}
	mentions, err := stillMentioned(ctx, c)
	if err != nil {
		return p, err
	}
	kept := 0
	for _, file := range slices.SortedStableFunc(slices.Values(c.Files), func(a, b change.File) int { return a.Turn - b.Turn }) {
		mentioning := mentions[file.Path]
		if len(mentioning) > 0 {
			p.Mentioned[file.Path] = true
		}
		if total < 0 && len(mentioning)+len(file.Hunks) > 0 {
			p.Unread[file.Path] = change.UnreadBudget
			continue
		}
		if len(mentioning) > 0 {
			add(file.Path, heading(file)+"These lines still name it, or something that it defined:\n"+strings.Join(mentioning, "\n")+"\n")
		}
		if len(file.Hunks) == 0 {
			continue
		}
		s := readSource(ctx, c.Head, file.Path)
		if text := strings.Join(s.lines, "\n") + "\n"; len(s.lines) > 0 && kept+len(text) <= mostKept {
			p.Kept[file.Path], kept = text, kept+len(text)
		}
		lines, symbols := widen(file, s)
		parts, fits := split(lines, room)
		if !fits {
			p.Unread[file.Path] = fmt.Sprintf("it has a line of over %d characters; %s", room, remedy)
			continue
		}
		for _, part := range parts {
			add(file.Path, heading(file)+listing(part))
			shown[file.Path] = append(shown[file.Path], part...)
			first, last := bounds(change.Hunk{Lines: part})
			for _, symbol := range symbols {
				if symbol.Start <= last && first <= symbol.End {
					touched = append(touched, symbol)
				}
			}
		}
	}
	flush()
	if limit == p.Limit-len(p.Rules) && len(p.Batches) > 1 {
		p.Notes = append(p.Notes, fmt.Sprintf("the change was read in %d parts to fit the model's context, so a fault that spans two of them may be missed", len(p.Batches)))
	}
	return p, context.Cause(ctx)
}

// readRules reads from the base, so that a change cannot rewrite the rules that
// it is judged by.
func (p *plan) readRules(ctx context.Context, base git.View, files []string, most int) error {
	for _, path := range files {
		data, err := base.Read(ctx, path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return fmt.Errorf("read the project's rules: %w", err)
		}
		p.Rules += strings.TrimSpace(guard.Mask(string(data))) + "\n"
	}
	if len(p.Rules) > most {
		p.Rules = snip.Head(p.Rules, most)
		p.Notes = append(p.Notes, fmt.Sprintf("only the first %d bytes of the project's rules were used", most))
	}
	return nil
}

func heading(file change.File) string {
	status := file.Status
	if file.OldPath != "" {
		status += " from " + oneLine(file.OldPath)
	}
	return fmt.Sprintf("\n## %s\n(%s)\n", oneLine(file.Path), status)
}

func oneLine(text string) string { return strings.NewReplacer("\n", `\n`, "\r", `\r`).Replace(text) }

// split cuts lines into parts of at most room bytes, and says whether every line fits.
func split(lines []change.Line, room int) (parts [][]change.Line, fits bool) {
	const margin = change.LineMargin
	start, size := 0, 0
	for i, line := range lines {
		if len(line.Text) > room {
			return nil, false
		}
		if size += margin + len(line.Text); size > room && i > start {
			parts, start, size = append(parts, lines[start:i]), i, margin+len(line.Text)
		}
	}
	return append(parts, lines[start:]), true
}

// listing numbers lines as the new file has them. A removed line has no number.
func listing(lines []change.Line) string {
	var out strings.Builder
	last := 0
	for _, line := range lines {
		if line.New == 0 {
			fmt.Fprintf(&out, "     -%s\n", line.Text)
			continue
		}
		if last != 0 && line.New != last+1 {
			out.WriteString("   …\n")
		}
		fmt.Fprintf(&out, "%4d %s%s\n", line.New, line.Op, line.Text)
		last = line.New
	}
	return out.String()
}
