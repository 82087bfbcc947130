package ask

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"aiflow/core/agent"
	"aiflow/core/flow"
	"aiflow/core/text/snip"
)

const (
	maxTurns  = 6
	keepTurns = 24 * time.Hour
)

// A turn is an earlier message as the router may see it, so it holds no outside text.
type turn struct {
	Run string    `json:"run"`
	At  time.Time `json:"at"`
	// Words are the owner's, and Reply is the router's own, or code's.
	Words string `json:"words,omitempty"`
	Reply string `json:"reply"`
	// Answers says that the run's report is an answer, which a later message may be about.
	Answers bool `json:"answers,omitempty"`
}

func threadKey(thread string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(thread))) }

func (x *exchange) turnsKey() string { return "turn/" + threadKey(x.Thread) + "/" }

// recall finds the last turns, and the result that the message may be about.
func (x *exchange) recall(ctx context.Context) (err error) {
	if x.now, err = flow.Now(ctx); err != nil {
		return err
	}
	// In a step of its own, or a run that has waited for Confirm would read later turns, and route again.
	x.history, err = flow.Step(ctx, "history", nil, func(ctx context.Context) ([]turn, error) {
		stored, err := flow.Load[turn](ctx, x.turnsKey())
		turns := slices.SortedFunc(maps.Values(stored), func(a, b turn) int { return a.At.Compare(b.At) })
		turns = slices.DeleteFunc(turns, func(t turn) bool { return x.now.Sub(t.At) > keepTurns })
		return turns[max(0, len(turns)-maxTurns):], err
	})
	if err != nil {
		return err
	}
	if x.ReplyTo != "" {
		past, err := flow.PastRun(ctx, x.ReplyTo)
		if err != nil {
			return flow.Misuse(fmt.Errorf("find the run that this replies to: %w", err))
		}
		x.earlier = flow.Recent{ID: past.ID, Flow: past.Flow}
		return nil
	}
	recent, err := flow.RecentRuns(ctx)
	for _, run := range recent {
		answers := run.Flow != name || slices.ContainsFunc(x.history, func(t turn) bool { return t.Run == run.ID && t.Answers })
		if answers && x.now.Sub(run.Ended) < keepTurns {
			x.earlier = run
			break
		}
	}
	return err
}

// remember stores the turn at once, so that one which waits for Confirm is known to the next.
func (x *exchange) remember(ctx context.Context) error {
	if x.turn.Reply == "" {
		return nil
	}
	const wordBytes, replyBytes = 400, 600
	t := x.turn
	t.Run, t.At = flow.RunID(ctx), x.now
	t.Words, t.Reply = snip.Line(flow.Mask(ctx, t.Words), wordBytes), snip.Line(flow.Mask(ctx, t.Reply), replyBytes)
	return flow.SaveNow(ctx, map[string]turn{x.turnsKey() + t.Run: t}, keepTurns)
}

// lastTurns words as many of the turns as fit, and cuts the older ones shorter.
func lastTurns(turns []turn, tokens int) string {
	var lines []string
	for i, t := range slices.Backward(turns) {
		if i < len(turns)-1 || agent.Tokens("Owner: "+t.Words+"\nYou: "+t.Reply+"\n") > tokens {
			t.Words, t.Reply = snip.Line(t.Words, 160), snip.Line(t.Reply, 160)
		}
		if t.Words == "" {
			t.Words = "(sent something to read)"
		}
		line := "Owner: " + t.Words + "\nYou: " + t.Reply + "\n"
		if tokens -= agent.Tokens(line); tokens < 0 {
			break
		}
		lines = slices.Insert(lines, 0, line)
	}
	return strings.Join(lines, "")
}
