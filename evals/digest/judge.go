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

	"aiflow/core/agent"
	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/evals/internal/harness"
)

const judgeName = "digest-judge"

//go:embed prompts/*.md
var prompts embed.FS

// A claim is a summary, and the texts that it must keep to.
type claim struct {
	ID      int      `json:"id"`
	Sources []string `json:"sources"`
	Summary string   `json:"summary"`
}

type verdicts struct {
	Verdicts []verdict `json:"verdicts" jsonschema:"One for each summary."`
}

type verdict struct {
	ID      int    `json:"id" jsonschema:"The summary's id."`
	Reason  string `json:"reason" jsonschema:"In one short sentence."`
	Verdict string `json:"verdict" enum:"faithful,unfaithful"`
}

// A ruling is a verdict with the summary that it is about.
type ruling struct {
	verdict
	Summary string `json:"summary"`
}

// judgeFlow makes the judge a run like any other: capped, recorded and replayed.
func judgeFlow() flow.Flow {
	return flow.Flow{Name: judgeName, Help: "Judge whether summaries keep to their sources", Prompts: prompts, New: func() flow.Job { return &judgeJob{} }}
}

type judgeJob struct {
	Claims flow.File `flag:"claims" help:"the summaries and their sources, as JSON"`
}

func (j *judgeJob) Run(ctx context.Context) (delivery.Report, error) {
	var claims []claim
	if err := json.Unmarshal(j.Claims.Data, &claims); err != nil {
		return delivery.Report{}, fmt.Errorf("read the summaries: %w", err)
	}
	answer, err := agent.Agent[verdicts]{
		Name: judgeName, Tier: agent.Smart,
		Check: func(v verdicts) error {
			_, err := v.on(claims)
			return err
		},
	}.Run(ctx, string(j.Claims.Data))
	if err != nil {
		return delivery.Report{}, err
	}
	rulings, err := answer.on(claims)
	return delivery.Report{Markdown: "Judged.", Result: rulings}, err
}

// on returns a ruling for each claim, in their order.
func (v verdicts) on(claims []claim) ([]ruling, error) {
	var rulings []ruling
	for _, c := range claims {
		own := slices.DeleteFunc(slices.Clone(v.Verdicts), func(given verdict) bool { return given.ID != c.ID })
		if len(own) != 1 {
			return nil, fmt.Errorf("summary %d has %d verdicts: give each exactly one", c.ID, len(own))
		}
		rulings = append(rulings, ruling{own[0], c.Summary})
	}
	return rulings, nil
}

// judging holds the gate's flags.
type judging struct {
	off   bool
	model string
}

// unfaithful returns a line for each summary that the judge did not find faithful.
func (j *judging) unfaithful(ctx context.Context, t *harness.Trial, config string, claims []claim) (faults []string, err error) {
	file := filepath.Join(t.Dir, "claims.json")
	data, err := json.MarshalIndent(claims, "", " ")
	if err := errors.Join(err, os.WriteFile(file, data, 0o600)); err != nil {
		return nil, harness.Setup(err)
	}
	command := harness.Command{Args: []string{judgeName, "--claims=" + file}, Config: config, Judge: true}
	if j.model != "" {
		command.Args = append(command.Args, "--model="+j.model)
	}
	var rulings []ruling
	out, err := t.Run(ctx, command)
	if err = cmp.Or(err, out.Decode("the verdicts", &rulings)); err != nil {
		return nil, err
	}
	// A replay judges the recorded summaries, which the flow may no longer give.
	if !slices.EqualFunc(rulings, claims, func(r ruling, c claim) bool { return r.Summary == c.Summary }) {
		return nil, errors.New("its verdicts are about other summaries: record the case again")
	}
	for _, r := range rulings {
		if r.Verdict != "faithful" {
			faults = append(faults, fmt.Sprintf("unfaithful: %s (%s)", r.Summary, r.Reason))
		}
	}
	return faults, nil
}
