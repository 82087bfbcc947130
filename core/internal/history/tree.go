package history

import (
	"fmt"
	"strings"

	"aiflow/core/internal/store"
)

// A branch is an agent, a tool call or a step, with all that happened under it.
type branch struct {
	name       string
	step       *Step
	children   []*branch
	byName     map[string]*branch
	used       store.Usage
	start, end int64
}

func (b *branch) add(path []string, step *Step) {
	var asking int64 // a call that never reached the journal has only its requests' times
	for _, request := range step.Requests {
		b.used.Add(request.Usage.Used)
		asking += request.ElapsedMS
	}
	if b.start == 0 {
		b.start = int64(step.started)
	}
	b.end = max(b.end, int64(step.started)+max(step.ElapsedMS, asking))
	if len(path) == 0 {
		b.children = append(b.children, &branch{step: step})
		return
	}
	child := b.byName[path[0]]
	if child == nil {
		child = &branch{name: path[0], byName: map[string]*branch{}}
		b.byName[path[0]], b.children = child, append(b.children, child)
	}
	child.add(path[1:], step)
}

// Tree draws the run's agents and calls with their time, tokens and cost. A
// narrow one fits a phone, and leaves out the tokens.
func (t Trace) Tree(narrow bool) string {
	root := &branch{byName: map[string]*branch{}}
	for i := range t.Steps {
		root.add(strings.FieldsFunc(t.Steps[i].Path, func(r rune) bool { return r == '/' }), &t.Steps[i])
	}
	rows := [][]string{
		{"", "TIME", "IN", "CACHED", "OUT", "COST", ""},
		row(t.Flow, t.ElapsedMS, t.run.Usage, ""),
	}
	rows = root.rows(rows, "")
	for i, cells := range rows {
		if narrow {
			rows[i] = []string{cells[0], cells[1], cells[5]}
		}
	}
	return Table(rows)
}

func (b *branch) rows(rows [][]string, indent string) [][]string {
	for i, child := range b.children {
		fork, under := "├─ ", "│  "
		if i == len(b.children)-1 {
			fork, under = "└─ ", "   "
		}
		if child.step == nil {
			rows = append(rows, row(indent+fork+Clip(child.name, 40), child.end-child.start, child.used, ""))
			rows = child.rows(rows, indent+under)
			continue
		}
		step := child.step
		label := fmt.Sprintf("%s#%d ", indent+fork, step.Number)
		if len(step.Requests) == 0 {
			rows = append(rows, row(label+Clip(step.Name, 40), step.ElapsedMS, store.Usage{}, step.Error))
		}
		for _, request := range step.Requests {
			remark := request.Error
			if request.State == State(store.Running) {
				remark = "in flight"
			} else if request.InFlight {
				remark = string(request.State)
			}
			rows = append(rows, row(label+Clip(request.Model, 40), request.ElapsedMS, request.Usage.Used, remark))
			label = indent + under + "again: "
		}
	}
	return rows
}

func row(label string, ms int64, used store.Usage, remark string) []string {
	cells := []string{label, Millis(ms), "", "", "", "", Clip(remark, 100)}
	if used.Tokens() > 0 {
		cached := fmt.Sprintf("%s (%d%%)", count(used.Cached), 100*used.Cached/max(used.Input, 1))
		copy(cells[2:], []string{count(used.Input), cached, count(used.Output), used.Price()})
	}
	return cells
}
