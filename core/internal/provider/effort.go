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
