package harness

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"slices"
)

const better, worse, cannotTell = "better", "worse", "cannot tell"

// interval is Wilson's, at 95%. Repeats of a case are no new evidence about other cases,
// so they do not narrow it.
func interval(r Ratio, repeat int) [2]float64 {
	const z = 1.96
	p, n := r.share(), float64(r.Of)/float64(repeat)
	centre, reach := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	return [2]float64{max(0, (centre-reach)/(1+z*z/n)), min(1, (centre+reach)/(1+z*z/n))}
}

type comparison struct {
	// Result is worse if any measure is, and else better if any is.
	Result   string            `json:"result"`
	Cases    int               `json:"cases"`
	Measures []measureCompared `json:"measures"`
}

type measureCompared struct {
	Name     string  `json:"name"`
	Baseline float64 `json:"baseline"`
	Now      float64 `json:"now"`
	// P is the chance of a difference this large, in this direction, between equals.
	P      float64 `json:"p"`
	Result string  `json:"result"`
}

// readBaseline refuses one that could tell nothing, before anything is paid for.
func readBaseline(file, gate string, cases []namedCase) (*result, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("--compare: %w; make one with --save-baseline", err)
	}
	var r result
	if err := json.Unmarshal(data, &r); err != nil || r.Gate != gate || r.Repeat < 1 {
		return nil, fmt.Errorf("--compare: %s is no baseline of the %s gate", file, gate)
	}
	known := r.sound()
	if !slices.ContainsFunc(cases, func(c namedCase) bool { return known[c.name+" "+c.hash] != nil }) {
		return nil, fmt.Errorf("--compare: %s has none of these cases as they now are, or they errored", file)
	}
	return &r, nil
}

// byCase sums the rounds, under each case's name and hash.
func (r *result) byCase() map[string]Counts {
	sums := map[string]Counts{}
	for _, c := range r.Cases {
		key := c.Name + " " + c.Hash
		if sums[key] == nil {
			sums[key] = Counts{}
		}
		sums[key].Add(c.Counts)
	}
	return sums
}

// sound leaves out the cases that errored. They count as all wrong, so in a baseline they would hide a loss.
func (r *result) sound() map[string]Counts {
	sums := r.byCase()
	maps.DeleteFunc(sums, func(_ string, c Counts) bool { return c[erroredCases].Count > 0 })
	return sums
}

// A mean is a Ratio for one round.
type mean struct{ count, of float64 }

func compare(baseline, now *result, measures []Measure) *comparison {
	before, after := baseline.sound(), now.byCase()
	paired := slices.DeleteFunc(slices.Sorted(maps.Keys(after)), func(key string) bool { return before[key] == nil })
	c := &comparison{Result: cannotTell, Cases: len(paired)}
	var ceilings []bool
	for _, m := range measures {
		pairs, counted := make([][2]mean, len(paired)), [2]int{}
		for i, key := range paired {
			for side, r := range []Ratio{before[key][m.Name], after[key][m.Name]} {
				rounds := float64([]int{baseline.Repeat, now.Repeat}[side])
				pairs[i][side], counted[side] = mean{float64(r.Count) / rounds, float64(r.Of) / rounds}, counted[side]+r.Of
			}
		}
		if !m.Aside && min(counted[0], counted[1]) > 0 {
			shares := pooled(pairs, func() int { return 0 })
			c.Measures = append(c.Measures, measureCompared{m.Name, shares[0], shares[1], chance(pairs, shares[1]-shares[0]), cannotTell})
			ceilings = append(ceilings, m.Ceiling)
		}
	}
	for i := range c.Measures {
		// Each measure is one more chance of a false alarm, so they share the 5%.
		switch m := &c.Measures[i]; {
		case m.P > 0.05/float64(len(c.Measures)):
		case m.Now < m.Baseline != ceilings[i]:
			m.Result, c.Result = worse, worse
		default:
			if m.Result = better; c.Result != worse {
				c.Result = better
			}
		}
	}
	return c
}

// pooled returns each side's share over all cases. swap says for each case whether its sides change places.
func pooled(pairs [][2]mean, swap func() int) (shares [2]float64) {
	var sums [2]mean
	for _, pair := range pairs {
		swapped := swap()
		for side := range sums {
			sums[side].count += pair[side^swapped].count
			sums[side].of += pair[side^swapped].of
		}
	}
	for side, sum := range sums {
		if sum.of > 0 {
			shares[side] = sum.count / sum.of
		}
	}
	return shares
}

// chance is a paired permutation test: between equals, either side of a case could as
// well be the other. It is seeded, so the same scores give the same verdict.
func chance(pairs [][2]mean, difference float64) float64 {
	const draws, noise = 20_000, 1e-9
	if math.Abs(difference) < noise {
		return 1
	}
	random, asLarge := rand.New(rand.NewPCG(1, 1)), 1
	for range draws {
		shares := pooled(pairs, func() int { return random.IntN(2) })
		if math.Copysign(1, difference)*(shares[1]-shares[0]) >= math.Abs(difference)-noise {
			asLarge++
		}
	}
	return float64(asLarge) / (draws + 1)
}
