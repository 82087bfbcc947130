package provider

// An Effort is how hard a model thinks before it answers. The zero value leaves that to its server.
type Effort string

// The efforts, by OpenAI's names.
const (
	EffortNone   Effort = "none"
	EffortLow    Effort = "low"
	EffortMedium Effort = "medium"
	EffortHigh   Effort = "high"
	EffortXHigh  Effort = "xhigh"
)

// Efforts lists them, the least first.
func Efforts() []Effort {
	return []Effort{EffortNone, EffortLow, EffortMedium, EffortHigh, EffortXHigh}
}

// output is the least room that a reply needs at this effort. OpenAI advises 25,000 tokens.
func (e Effort) output() int {
	return map[Effort]int{EffortMedium: 16_000, EffortHigh: 25_000, EffortXHigh: 50_000}[e]
}

// effortFor returns the nearest effort that the model takes.
func (q quirks) effortFor(e Effort) Effort {
	switch {
	case e == EffortNone && !q.has(noEffortNone):
		return e
	case q.has(noEffort):
		return ""
	case e == EffortNone:
		return EffortLow
	case e == EffortXHigh && q.has(noEffortXHigh):
		return EffortHigh
	}
	return e
}

// lesserEffort is the quirk behind a refused effort.
func lesserEffort(refused Effort) quirks {
	switch refused {
	case EffortNone:
		return noEffortNone
	case EffortXHigh:
		return noEffortXHigh
	}
	return noEffort
}
