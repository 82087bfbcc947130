package digest

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/flows/digest/internal/rank"
)

func voteButtons(digest, id string) []delivery.Button {
	return []delivery.Button{
		{Label: "👍", Flow: "digest-vote", Args: strings.Fields(command("up", id, digest))},
		{Label: "👎", Flow: "digest-vote", Args: strings.Fields(command("down", id, digest))},
	}
}

// A voteJob keeps one vote for each item, so pressing again changes nothing and
// the other button replaces it.
type voteJob struct {
	Way    string `arg:"WAY" help:"up or down"`
	ID     string `arg:"ID" help:"the item's id, as --json prints it"`
	Digest string `arg:"NAME,optional" help:"the digest that delivered it"`
}

func (j *voteJob) Validate() error {
	if j.Way != "up" && j.Way != "down" {
		return fmt.Errorf("a vote is up or down, not %q", j.Way)
	}
	return nil
}

func (j *voteJob) Run(ctx context.Context) (delivery.Report, error) {
	state := state{j.Digest}
	records, err := flow.Load[record](ctx, state.records()+j.ID)
	if err != nil {
		return delivery.Report{}, err
	}
	voted, ok := records[""]
	if !ok {
		return delivery.Report{}, errors.New("the digest does not remember that item: vote on a more recent one")
	}
	now, err := flow.Now(ctx)
	if err != nil {
		return delivery.Report{}, err
	}
	vote := rank.Vote{Up: j.Way == "up", Title: voted.Title, Feed: voted.Feed, At: now}
	r := delivery.Report{Title: "👎 Less like this", Quiet: true, Result: vote}
	buttons := voteButtons(j.Digest, j.ID)
	other, chosen := buttons[0], buttons[1]
	if vote.Up {
		r.Title, chosen, other = "👍 More like this", other, chosen
	}
	return r, errors.Join(flow.Save(ctx, state.votes()+j.ID, vote, keepVotes), flow.Vote(ctx, j.ID, vote.Up), flow.ChooseButton(ctx, chosen, other))
}
