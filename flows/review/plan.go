package review

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/codegraph"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/lang"
	"aiflow/flows/review/internal/change"
)

// A plan is all that the models will be shown.
type plan struct {
	// Rules are those for the whole repository, and Intent what the author says.
	Rules   string
	Intent  string `json:",omitempty"`
	Batches []batch
	// Unread gives the reason for each file that cannot be shown.
	Unread map[string]string
	// Mentioned holds the deleted files that are shown, because code still names them.
	Mentioned map[string]bool
	Notes     []string
	// Names are those of what the change touches.
	Names []string `json:",omitempty"`
	// Kept has the text of the changed files, as far as mostKept allows.
	Kept map[string]string
	// Limit is the most bytes that the models' contexts were taken to hold, or zero.
	Limit int `json:",omitempty"`
}

// A batch is as much of the change as one agent reads at once. A long file
// spreads over several.
type batch struct {
	Files []string
	// Text is the hunks, and Ends has where in it each of the Files ends.
	Text string
	Ends []int `json:",omitempty"`
	// Rules are those of the files' folders. Functions is the rest of the changed functions, and Calls their callers and callees.
	Rules, Functions, Calls string `json:",omitempty"`
}

func (b batch) size() int { return len(b.Text) + len(b.Rules) + len(b.Functions) + len(b.Calls) }

// only returns the hunks of some files, and the names of the others.
func (b batch) only(wanted func(path string) bool) string {
	var kept, others strings.Builder
	start := 0
	for i, end := range b.Ends {
		if wanted(b.Files[i]) {
			kept.WriteString(b.Text[start:end])
		} else {
			others.WriteString("\n## " + oneLine(b.Files[i]) + "\n(changed too, and not shown)\n")
		}
		start = end
	}
	return kept.String() + b.Text[start:] + others.String()
}

const mostKept = 2 << 20

// prepare makes batches of up to limit bytes, and stops once they have total bytes. Unless
// it is zero, fits is the most that the rules and a batch may have together.
func prepare(ctx context.Context, c change.Change, ruleFiles []string, limit, fits, total int) (plan, error) {
	p := plan{Unread: map[string]string{}, Mentioned: map[string]bool{}, Kept: map[string]string{}, Limit: fits}
	nested, err := p.readGuides(ctx, c, ruleFiles, min(maxRuleBytes, limit/4, cmp.Or(fits/4, maxRuleBytes)))
	if err != nil {
		return p, err
	}
	p.Intent = snip.Start(c.Intent, cmp.Or(fits/8, len(c.Intent)))
	remedy, spare := "raise review.batch_chars", fits-len(p.Rules)-len(p.Intent)
	if fits > 0 && spare < limit {
		limit, remedy = spare, "give the model a larger context"
	}
	var graph *codegraph.Graph
	var focus codegraph.Focus
	for _, file := range c.Files {
		if len(file.Hunks) > 0 {
			focus.Paths = append(focus.Paths, file.Path)
		}
	}
	if c.Head != (git.View{}) && len(focus.Paths) > 0 {
		if graph, err = codegraph.Build(ctx, c.Head, focus); err != nil {
			p.Notes = append(p.Notes, "callers and callees were not looked up: "+err.Error())
		}
	}

	// A quarter of each batch is kept for the code around the hunks.
	room, shown := limit*3/4, map[string][]change.Line{}
	var current batch
	var touched []lang.Symbol
	var functions []excerpt
	flush := func() {
		if current.Text != "" {
			current.Functions = show(ctx, c.Head, functions, shown, limit-current.size())
			current.Calls = show(ctx, c.Head, calls(graph, touched), shown, min(limit-current.size(), limit/4))
			p.Batches = append(p.Batches, current)
		}
		current, touched, functions, shown = batch{}, nil, nil, map[string][]change.Line{}
	}
	add := func(path, text string) {
		if current.size()+len(text)+len(nested.above(path, current)) > room {
			flush()
		}
		current.Rules += snip.Head(nested.above(path, current), limit/4)
		current.Files, current.Text = append(current.Files, path), current.Text+text
		current.Ends, total = append(current.Ends, len(current.Text)), total-len(text)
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
		lines, symbols := hunksOf(file, s)
		p.Names = append(p.Names, changedNames(file, s, symbols)...)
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
					touched, functions = append(touched, symbol), append(functions, restOf(symbol, part)...)
				}
			}
		}
	}
	flush()
	if p.Names = slices.Compact(slices.Sorted(slices.Values(p.Names))); limit == spare && len(p.Batches) > 1 {
		p.Notes = append(p.Notes, fmt.Sprintf("the change was read in %d parts to fit the model's context, so a fault that spans two of them may be missed", len(p.Batches)))
	}
	return p, context.Cause(ctx)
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
		if line.Op == functionHeader {
			fmt.Fprintf(&out, "(in: %s)\n", line.Text)
			continue
		}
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
