package review

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/flows/review/internal/change"
)

// A memory is what earlier reviews of a repository left.
type memory struct {
	// Key names the repository, and Series one scheduled review of it.
	Key, Series string
	// Since is the commit that the series has reached.
	Since string
	// Backlog is what the series has left unread up to there.
	Backlog   map[string]change.BacklogEntry `json:"Owed"`
	Dismissed map[string]severity
}

func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return fmt.Sprintf("%x", sum[:8])
}

func dismissals(key string) string { return "dismissed/" + key + "/" }

func recall(ctx context.Context, request change.Request) (memory, error) {
	return flow.Step(ctx, "recall", nil, func(ctx context.Context) (memory, error) {
		repository, err := change.Key(ctx, request)
		if err != nil {
			return memory{}, asMisuse(err)
		}
		m := memory{Key: digest(repository), Series: "reached/" + digest(repository, request.Target)}
		if m.Dismissed, err = flow.Load[severity](ctx, dismissals(m.Key)); err != nil || !request.Scheduled {
			return m, err
		}
		reached, err := flow.Load[string](ctx, m.Series)
		backlog, backlogErr := flow.Load[map[string]change.BacklogEntry](ctx, "owed/"+m.Series)
		m.Since, m.Backlog = reached[""], backlog[""]
		return m, errors.Join(err, backlogErr)
	})
}

func (m memory) advance(ctx context.Context, commit string, backlog map[string]change.BacklogEntry) error {
	return errors.Join(flow.Save(ctx, m.Series, commit, 0), flow.Save(ctx, "owed/"+m.Series, backlog, 0))
}

type dismissJob struct {
	Key      string   `arg:"REPOSITORY"`
	Finding  string   `arg:"FINDING"`
	Severity severity `arg:"SEVERITY"`
}

func (j *dismissJob) Run(ctx context.Context) (delivery.Report, error) {
	button := delivery.Button{Flow: "review-dismiss", Args: []string{j.Key, j.Finding, string(j.Severity)}}
	return delivery.Report{Title: "Dismissed. Later reviews leave it out.", Quiet: true},
		errors.Join(flow.Save(ctx, dismissals(j.Key)+j.Finding, j.Severity, 0), flow.Vote(ctx, j.Finding, false), flow.ChooseButton(ctx, button))
}
