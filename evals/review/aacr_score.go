package main

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"aiflow/core/agent"
	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/evals/internal/harness"
)

// A comment is a label of the benchmark, or a finding in the same form.
type comment struct {
	Path string `json:"path"`
	Side string `json:"side"`
	From int    `json:"from_line"`
	To   int    `json:"to_line"`
	Note string `json:"note"`
}

// near is the benchmark's match by place: the same file and side, and lines that overlap or adjoin.
func (c comment) near(label comment) bool {
	adjoin := func(a, b int) bool { return max(a-b, b-a) <= 1 }
	return c.Path == label.Path && c.Side == label.Side &&
		(c.From <= label.To && label.From <= c.To || adjoin(c.From, label.To) || adjoin(c.To, label.From))
}

// A pair is a finding and a label that are near each other.
type pair struct {
	ID     int    `json:"id"`
	First  string `json:"first"`
	Second string `json:"second"`

	finding, label int
}

// score prints no label, so that whoever tunes the review need not see them.
func (p *pull) score(ctx context.Context, t *harness.Trial, kept keptReview) (score harness.Score, err error) {
	var pairs []pair
	// By lines, a finding counts once, and uses up every label near it.
	counted, used := map[int]bool{}, map[int]bool{}
	for f, c := range kept.Comments {
		for l, label := range p.Labels {
			if c.near(label) {
				pairs = append(pairs, pair{len(pairs) + 1, c.Note, label.Note, f, l})
				if !used[l] {
					counted[f], used[l] = true, true
				}
			}
		}
	}
	byLines := len(counted)
	if !p.noJudge && len(pairs) > 0 {
		same, err := p.judge(ctx, t, pairs)
		if err != nil {
			return score, fmt.Errorf("judge the findings, which are kept for --rescore: %w", err)
		}
		clear(counted)
		clear(used)
		for i, both := range pairs {
			if same[i] && !counted[both.finding] && !used[both.label] {
				counted[both.finding], used[both.label] = true, true
			}
		}
	}
	score.Counts = p.counts(byLines, len(counted), len(kept.Comments), kept.Verdict == "incomplete")
	if kept.Verdict == "incomplete" {
		score.Faults = append(score.Faults, "incomplete: "+strings.Join(kept.Notes, " "))
	}
	if len(counted) < max(len(p.Labels), len(kept.Comments)) {
		score.Faults = append(score.Faults, fmt.Sprintf("findings %d, labels %d, matches %d", len(kept.Comments), len(p.Labels), len(counted)))
	}
	return score, nil
}

// Forfeit counts every label as missed.
func (p *pull) Forfeit() harness.Counts { return p.counts(0, 0, 0, true) }

func (p *pull) counts(byLines, byMeaning, findings int, unfinished bool) harness.Counts {
	counts := harness.Counts{
		linePrecision: {Count: byLines, Of: findings}, lineRecall: {Count: byLines, Of: len(p.Labels)}, incomplete: harness.Once(unfinished),
	}
	if !p.noJudge {
		counts.Add(harness.Counts{samePrecision: {Count: byMeaning, Of: findings}, sameRecall: {Count: byMeaning, Of: len(p.Labels)}})
	}
	return counts
}

// judge says of each pair whether it is one concern, in one call for them all.
func (p *pull) judge(ctx context.Context, t *harness.Trial, pairs []pair) ([]bool, error) {
	file := filepath.Join(t.Dir, "pairs.json")
	data, err := json.MarshalIndent(pairs, "", " ")
	if err := errors.Join(err, os.WriteFile(file, data, 0o600)); err != nil {
		return nil, harness.Setup(err)
	}
	command := harness.Command{Args: []string{judgeName, "--pairs=" + file}, Judge: true}
	if p.judgeModel != "" {
		command.Args = append(command.Args, "--model="+p.judgeModel)
	}
	var answer rulings
	out, err := t.Run(ctx, command)
	if err = cmp.Or(err, out.Decode("the rulings", &answer)); err != nil {
		return nil, err
	}
	return answer.on(pairs)
}

const judgeName = "review-judge"

//go:embed prompts/*.md
var prompts embed.FS

type rulings struct {
	Rulings []ruling `json:"rulings" jsonschema:"One for each pair."`
}

type ruling struct {
	ID     int    `json:"id" jsonschema:"The pair's id."`
	Reason string `json:"reason" jsonschema:"In one short sentence."`
	Same   bool   `json:"same"`
}

// on returns the ruling on each pair, in their order.
func (r rulings) on(pairs []pair) (same []bool, err error) {
	for _, p := range pairs {
		own := slices.DeleteFunc(slices.Clone(r.Rulings), func(given ruling) bool { return given.ID != p.ID })
		if len(own) != 1 {
			return nil, fmt.Errorf("pair %d has %d rulings: give each exactly one", p.ID, len(own))
		}
		same = append(same, own[0].Same)
	}
	return same, nil
}

// judgeFlow makes the judge a run like any other: capped, recorded and replayed.
func judgeFlow() flow.Flow {
	return flow.Flow{Name: judgeName, Help: "Judge whether review comments raise the same concern", Prompts: prompts, New: func() flow.Job { return &judgeJob{} }}
}

type judgeJob struct {
	Pairs flow.File `flag:"pairs" help:"the pairs of comments, as JSON"`
}

func (j *judgeJob) Run(ctx context.Context) (delivery.Report, error) {
	var pairs []pair
	if err := json.Unmarshal(j.Pairs.Data, &pairs); err != nil {
		return delivery.Report{}, fmt.Errorf("read the pairs: %w", err)
	}
	answer, err := agent.Agent[rulings]{
		Name: judgeName, Tier: agent.Smart,
		Check: func(r rulings) error {
			_, err := r.on(pairs)
			return err
		},
	}.Run(ctx, string(j.Pairs.Data))
	return delivery.Report{Markdown: "Judged.", Result: answer}, err
}
