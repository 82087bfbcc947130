package eval

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"aiflow/core/internal/store"
)

// A Share is so many of so many.
type Share struct {
	Count int `json:"count"`
	Of    int `json:"of"`
}

func (s Share) String() string { return fmt.Sprintf("%d of %d", s.Count, s.Of) }

func (s Share) plus(more Share) Share { return Share{s.Count + more.Count, s.Of + more.Of} }

// against is positive if s is the larger, and zero if either has nothing to count.
func (s Share) against(other Share) int { return cmp.Compare(s.Count*other.Of, other.Count*s.Of) }

// A side is how today's setting, or the candidate, did on some cases.
type side struct {
	// Labels counts those that the result agrees with, and Checks the answers that were accepted.
	Labels Share `json:"labels"`
	Checks Share `json:"checks"`
	Tokens int   `json:"tokens"`
	// CostUSD is null if a price is unknown, and Seconds are those of the model's calls.
	CostUSD *float64 `json:"cost_usd"`
	Seconds float64  `json:"seconds"`
	Error   string   `json:"error,omitempty"`
	// Empty says that the result has no item, though the owner let some of the run's stand.
	Empty bool `json:"empty,omitempty"`

	usage store.Usage
}

func (s *side) spend(usage store.Usage, took time.Duration) {
	s.usage.Add(usage)
	s.Tokens, s.Seconds, s.CostUSD = s.usage.Tokens(), s.Seconds+took.Seconds(), nil
	if s.usage.Unpriced == 0 {
		s.CostUSD = new(s.usage.Cost.Dollars())
	}
}

func (s *side) add(more side) {
	s.Labels, s.Checks = s.Labels.plus(more.Labels), s.Checks.plus(more.Checks)
	s.spend(more.usage, time.Duration(more.Seconds*float64(time.Second)))
}

// An outcome is the candidate's, against today's setting.
type outcome string

const (
	better     outcome = "better"
	worse      outcome = "worse"
	same       outcome = "same"
	cannotTell outcome = "cannot tell"
)

// The reasons why a case says nothing of the candidate.
const (
	noModelAsked = "it asks no model"
	samePrompts  = "it uses no prompt that differs from today's"
)

// A pair is one case, as both sides did it.
type pair struct {
	RunID     string     `json:"run_id"`
	Command   string     `json:"command"`
	Today     side       `json:"today"`
	Candidate side       `json:"candidate"`
	Judge     preference `json:"judge"`
	Outcome   outcome    `json:"outcome"`
	// Untried is why the candidate had no part in the case, and JudgeError why the judge gave no verdict.
	Untried    string `json:"untried,omitempty"`
	JudgeError string `json:"judge_error,omitempty"`
}

// ahead is positive if only today's setting has a fault, and negative if only the candidate has.
func ahead(today, candidate bool) int {
	count := map[bool]int{true: 1}
	return count[today] - count[candidate]
}

func (p pair) failures() int { return ahead(p.Today.Error != "", p.Candidate.Error != "") }

// decide goes by the first measure that tells the sides apart. The owner's word
// counts for more than a judge's.
func (p pair) decide() outcome {
	lead := cmp.Or(p.failures(), p.Candidate.Labels.against(p.Today.Labels))
	if p.Untried != "" || p.Today.Error != "" && p.Candidate.Error != "" || lead == 0 && p.JudgeError != "" {
		return cannotTell
	}
	judged := map[preference]int{forCandidate: 1, forToday: -1}[p.Judge]
	lead = cmp.Or(lead, judged, ahead(p.Today.Empty, p.Candidate.Empty), p.Candidate.Checks.against(p.Today.Checks))
	return [...]outcome{worse, same, better}[lead+1]
}

// A Comparison is the result of `eval run`.
type Comparison struct {
	Model   string `json:"model,omitempty"`
	Prompts string `json:"prompts,omitempty"`
	// Verdict is better, worse or cannot tell.
	Verdict   outcome `json:"verdict"`
	Today     side    `json:"today"`
	Candidate side    `json:"candidate"`
	Cases     []pair  `json:"cases"`
	// Unrun counts the cases that a cap left no room for.
	Unrun int `json:"unrun"`

	outcomes map[outcome]int
}

func (c *Comparison) conclude() {
	c.outcomes = map[outcome]int{}
	failures := 0
	for i, p := range c.Cases {
		c.Cases[i].Outcome = p.decide()
		c.outcomes[c.Cases[i].Outcome]++
		if p.Untried == "" {
			failures += p.failures()
		}
		c.Today.add(p.Today)
		c.Candidate.add(p.Candidate)
	}
	won, lost := c.outcomes[better], c.outcomes[worse]
	switch {
	// A few cases can never rule out chance, and a candidate that loses them all should not pass for that.
	case failures < 0, beyondChance(lost, won), lost > 0 && lost == c.compared():
		c.Verdict = worse
	case beyondChance(won, lost):
		c.Verdict = better
	default:
		c.Verdict = cannotTell
	}
}

func (c *Comparison) compared() int { return len(c.Cases) - c.outcomes[cannotTell] }

// Preferred returns how often the judge preferred each side, of the cases that it judged.
func (c *Comparison) Preferred() (today, candidate Share) {
	votes := func(side preference) int { return c.count(func(p pair) bool { return p.Judge == side }) }
	judged := len(c.Cases) - votes(noVerdict)
	return Share{votes(forToday), judged}, Share{votes(forCandidate), judged}
}

// count returns how many cases are of a kind.
func (c *Comparison) count(is func(pair) bool) (n int) {
	for _, p := range c.Cases {
		if is(p) {
			n++
		}
	}
	return n
}

// beyondChance is a sign test: a fair coin does as well at most one time in 20.
func beyondChance(won, lost int) bool {
	logFactorial := func(n int) float64 { log, _ := math.Lgamma(float64(n + 1)); return log }
	n, chance := won+lost, 0.0
	for k := won; k <= n; k++ {
		chance += math.Exp(logFactorial(n) - logFactorial(k) - logFactorial(n-k) - float64(n)*math.Ln2)
	}
	return chance <= 0.05
}
