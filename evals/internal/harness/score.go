package harness

import "fmt"

// A Ratio is a number of events out of a number of chances.
type Ratio struct {
	Count int `json:"count"`
	Of    int `json:"of"`
}

// Once is a single chance.
func Once(happened bool) Ratio {
	if happened {
		return Ratio{Count: 1, Of: 1}
	}
	return Ratio{Of: 1}
}

func (r Ratio) share() float64 { return float64(r.Count) / float64(r.Of) }

func (r Ratio) String() string {
	if r.Of == 0 {
		return "nothing to count"
	}
	return fmt.Sprintf("%.2f (%d of %d)", r.share(), r.Count, r.Of)
}

// A Measure is a ratio, summed over all cases, and the bound that it must keep.
type Measure struct {
	Name  string
	Bound float64
	// Ceiling says that Bound is the most allowed, rather than the least.
	Ceiling bool
	// Aside says that the measure is only reported: it has no bound, and is not compared.
	Aside bool
}

func (m Measure) met(r Ratio) bool {
	if m.Ceiling {
		return r.share() <= m.Bound
	}
	return r.share() >= m.Bound
}

func (m Measure) target() string {
	if m.Aside {
		return "none"
	}
	if m.Ceiling {
		return fmt.Sprintf("at most %.2f", m.Bound)
	}
	return fmt.Sprintf("at least %.2f", m.Bound)
}

// Counts holds a ratio for each measure, by its name.
type Counts map[string]Ratio

// Add adds each of more to the ratio of its name.
func (c Counts) Add(more Counts) {
	for name, r := range more {
		c[name] = Ratio{c[name].Count + r.Count, c[name].Of + r.Of}
	}
}

// A Score is the grade of one case.
type Score struct {
	Counts Counts
	// Faults say what the flow got wrong, a line each.
	Faults []string
}
