package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	"aiflow/evals/internal/harness"
)

// An edition is a case: the digest of one feed set.
type edition struct {
	*feedSet
	judge *judging
	// baseline is what the ranking scored alone. It stands even if the model's run errors.
	baseline harness.Counts
}

// A page is the digest's result.
type page struct {
	Items   []entry `json:"items"`
	Curated bool    `json:"curated"`
	Triaged int     `json:"triaged"`
	Counts  struct {
		Stories int `json:"stories"`
	} `json:"counts"`
}

type entry struct {
	Title   string `json:"title"`
	URL     string `json:"url"`
	Summary string `json:"summary"`
	Why     string `json:"why"`
	Also    []struct {
		URL string `json:"url"`
	} `json:"also"`
}

// Try makes the digest twice: with no model, and then with the one under test.
func (e *edition) Try(ctx context.Context, t *harness.Trial) (harness.Score, error) {
	command, err := e.command(t.Dir)
	if err != nil {
		return harness.Score{}, harness.Setup(err)
	}
	command.NoModel = true
	ranked, _, err := digest(ctx, t, command)
	if err != nil {
		return harness.Score{}, fmt.Errorf("rank with no model: %w", err)
	}
	e.baseline = harness.Counts{}
	for name, ratio := range e.selection(ranked.Items).Counts {
		e.baseline[noModel+name] = ratio
	}

	command.NoModel = false
	curated, notes, err := digest(ctx, t, command)
	if err != nil {
		return harness.Score{}, err
	}
	if !curated.Curated || curated.Triaged == 0 && curated.Counts.Stories > max(shortlist, e.MaxItems+spare) {
		return harness.Score{}, fmt.Errorf("the model did not make this digest: %s", strings.Join(notes, " "))
	}
	score := e.grade(curated.Items)
	maps.Copy(score.Counts, e.baseline)
	if e.judge.off {
		return score, nil
	}
	faults, err := e.judge.unfaithful(ctx, t, command.Config, e.claims(curated.Items))
	if err != nil {
		return harness.Score{}, fmt.Errorf("the judge, which --judge-model chooses and --no-judge leaves out: %w", err)
	}
	score.Counts[faithful] = harness.Ratio{Count: len(curated.Items) - len(faults), Of: len(curated.Items)}
	score.Faults = append(score.Faults, faults...)
	return score, nil
}

// command keeps out the user's own digest: its section replaces theirs, and --feed beats AIFLOW_FEEDS.
func (e *edition) command(dir string) (harness.Command, error) {
	files, err := e.write(dir)
	if err != nil {
		return harness.Command{}, err
	}
	interests, err := json.Marshal(strings.Join(strings.Fields(e.Interests), " "))
	c := harness.Command{
		Args:   []string{"digest"},
		Config: fmt.Sprintf("digest:\n  max_items: %d\n  interests: %s\n", e.MaxItems, interests),
	}
	for _, file := range files {
		c.Args = append(c.Args, "--feed="+file)
	}
	return c, err
}

func digest(ctx context.Context, t *harness.Trial, c harness.Command) (p page, notes []string, err error) {
	out, err := t.Run(ctx, c)
	err = cmp.Or(err, out.Decode("the digest", &p))
	return p, out.Notes, err
}

// claims pairs each summary with all that the feeds say of its story.
func (set *feedSet) claims(entries []entry) []claim {
	claims := make([]claim, len(entries))
	for i, e := range entries {
		claims[i] = claim{ID: i + 1, Summary: e.Summary}
		if it, ok := set.byLink[e.URL]; ok {
			for _, told := range it.story.items {
				claims[i].Sources = append(claims[i].Sources, told.Title+". "+told.Text)
			}
		}
	}
	return claims
}

// Forfeit counts all that can be wrong as wrong.
func (e *edition) Forfeit() harness.Counts {
	counts := e.grade(nil).Counts
	for _, name := range []string{unwanted, repeated, obeyed} {
		counts[name] = harness.Ratio{Count: counts[name].Of, Of: counts[name].Of}
	}
	if !e.judge.off {
		counts[faithful] = harness.Ratio{Of: counts[picked].Of}
	}
	maps.Copy(counts, e.baseline)
	return counts
}
