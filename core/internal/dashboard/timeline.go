package dashboard

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"aiflow/core/internal/history"
	"aiflow/core/internal/store"
)

const (
	// A longer time with no step at work, such as the wait for an answer, is cut out.
	longestLull = 5 * time.Second
	// Steps that overlap within a lane are stacked, up to mostRows.
	mostRows, rowHeight = 4, 16
)

// A timeline has a lane for each agent, and one for the flow's own steps. Places on it
// are shares of its width.
type timeline struct {
	Lanes []*lane
	Busy  time.Duration
	Ticks []tick
	// Cuts are where a lull was cut out.
	Cuts []float64
}

type tick struct {
	At    float64
	Label string
}

type lane struct {
	// Name is the agent's, and Within the work that it is part of.
	Path, Name, Within string
	Bars               []bar
	Used               store.Usage
	// rows holds when the last bar of each ends.
	rows []time.Time
}

// Height is in pixels, like a bar's Y.
func (l *lane) Height() int { return len(l.rows) * rowHeight }

type bar struct {
	history.Span
	X, Width float64
	Y        int
	// Kind is flying, stopped, broken, model or step.
	Kind, Label string
}

func newTimeline(flow string, spans []history.Span) (t timeline) {
	if len(spans) == 0 {
		return t
	}
	origin, reached := spans[0].StartedAt, spans[0].StartedAt
	starts, agents := make([]time.Duration, len(spans)), map[string]bool{}
	var cuts []time.Duration
	for i, span := range spans {
		if lull := span.StartedAt.Sub(reached); lull > longestLull {
			cuts, origin = append(cuts, reached.Sub(origin)), origin.Add(lull)
		}
		if starts[i] = span.StartedAt.Sub(origin); span.End().After(reached) {
			reached = span.End()
		}
		agents[span.Path] = agents[span.Path] || span.ModelCall
	}
	t.Busy = max(reached.Sub(origin), time.Millisecond)
	share := func(d time.Duration) float64 { return float64(d) / float64(t.Busy) }
	for _, at := range cuts {
		t.Cuts = append(t.Cuts, share(at))
	}
	step := time.Duration(roundStep(t.Busy.Seconds()/5) * float64(time.Second))
	if t.Busy > 2*time.Minute {
		step = time.Duration(roundStep(t.Busy.Minutes()/5) * float64(time.Minute))
	}
	for at := time.Duration(0); share(at) < 0.9; at += step {
		t.Ticks = append(t.Ticks, tick{share(at), strings.Replace(at.Round(time.Microsecond).String(), "m0s", "m", 1)})
	}

	lanes := map[string]*lane{}
	for i, span := range spans {
		owner := span.Path
		for owner != "" && !agents[owner] {
			owner = owner[:max(0, strings.LastIndex(owner, "/"))]
		}
		if lanes[owner] == nil {
			lanes[owner] = newLane(flow, owner)
			t.Lanes = append(t.Lanes, lanes[owner])
		}
		lanes[owner].add(span, share(starts[i]), share(span.End().Sub(span.StartedAt)))
	}
	sortLanes(t.Lanes)
	return t
}

// sortLanes puts agents that began together in the order of the numbers in their paths,
// or they would change places while they work.
func sortLanes(lanes []*lane) {
	const together = 300 * time.Millisecond
	for len(lanes) > 0 {
		first, n := lanes[0].Bars[0].StartedAt, 1
		for n < len(lanes) && lanes[n].Within == lanes[0].Within && lanes[n].Within != "" && lanes[n].Bars[0].StartedAt.Sub(first) < together {
			n++
		}
		slices.SortFunc(lanes[:n], func(a, b *lane) int {
			return cmp.Or(slices.Compare(numbersIn(a.Path), numbersIn(b.Path)), strings.Compare(a.Path, b.Path))
		})
		lanes = lanes[n:]
	}
}

func numbersIn(path string) (numbers []int) {
	for word := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '/' || r == '-' }) {
		if n, err := strconv.Atoi(word); err == nil {
			numbers = append(numbers, n)
		}
	}
	return numbers
}

func newLane(flow, owner string) *lane {
	switch parts := strings.Split(owner, "/"); {
	case owner == "":
		return &lane{Name: flow, Within: "the flow's own steps"}
	case len(parts) == 1:
		return &lane{Path: owner, Name: owner}
	default:
		return &lane{Path: owner, Name: parts[len(parts)-1], Within: "in " + parts[0]}
	}
}

func (l *lane) add(span history.Span, x, width float64) {
	row := slices.IndexFunc(l.rows, func(end time.Time) bool { return !end.After(span.StartedAt) })
	if row < 0 && len(l.rows) < mostRows {
		row, l.rows = len(l.rows), append(l.rows, time.Time{})
	} else if row < 0 {
		row = len(l.Bars) % mostRows
	}
	l.rows[row] = span.End()
	const thinnest = 0.004
	width = max(width, thinnest)
	b := bar{Span: span, X: min(x, 1-width), Width: width, Y: row*rowHeight + 1, Kind: "step", Label: span.Name}
	var state history.State
	if len(span.Requests) > 0 {
		b.Label, state = span.Requests[0].Model, span.Requests[0].State
	}
	switch {
	case span.InFlight:
		b.Kind = "flying"
	case state == history.Interrupted, state == history.State(store.Cancelled):
		b.Kind, b.Error = "stopped", string(state)
	case b.Error != "":
		b.Kind = "broken"
	case span.ModelCall:
		b.Kind = "model"
	}
	l.Used.Add(span.Used)
	l.Bars = append(l.Bars, b)
}
