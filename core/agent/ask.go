package agent

import (
	"context"
	"errors"
	"slices"
	"time"

	"aiflow/core/internal/guardrails"
	"aiflow/core/internal/provider"
	"aiflow/core/internal/scope"
	"aiflow/core/internal/store"
	"aiflow/core/internal/tracing"
)

// Sizes in tokens. No tokenizer makes more than one token of a byte, so bytes
// that no server has counted yet count as one each.
const (
	// A server wraps each request and message in text of its own.
	requestFraming, messageFraming = 500, 16
	// resultsKept is how much of the last tools' results a final answer is sure to see.
	resultsKept = 2000
	// No call is worth an output cap under usefulOutput, except the last chance to answer.
	usefulOutput, lastChanceOutput = 1000, 200
)

// ask gets the next reply. When the request does not fit the budget or the
// model, it gives up the tools, then the bulk of their unread results.
func (c *conversation) ask(ctx context.Context) (provider.Reply, error) {
	for {
		reply, err := c.call(ctx)
		overBudget, tooLong := errors.Is(err, scope.ErrNoRoom), errors.Is(err, scope.ErrTooLong)
		c.run.Count(func(t *scope.Tally) { t.Starved = t.Starved || overBudget })
		switch {
		case err == nil:
			c.accept(reply)
			return reply, nil
		case overBudget && c.hasTools:
			c.takeTools("the budget is nearly spent")
		case (overBudget || tooLong) && c.canShed():
			c.shed()
		default:
			return reply, err
		}
	}
}

func (c *conversation) call(ctx context.Context) (provider.Reply, error) {
	request := c.request()
	need := guardrails.Need{Input: c.promptTokens(request), MinOutput: usefulOutput, Output: c.maxOutput, Parallel: c.parallel}
	if c.hasTools {
		need.AnswerInput, need.AnswerOutput = c.answerReserve()
	} else if !c.canShed() {
		need.MinOutput = lastChanceOutput
	}
	if c.run.Options.WaitAtCap {
		need.MinOutput = request.MaxOutput
	}
	journalled := request
	journalled.System = c.journalled
	return scope.Step[provider.Request, provider.Reply]{
		Name: c.name, Input: journalled, ModelCall: true, Actions: actions,
		Do: func(ctx context.Context, key store.StepKey) (provider.Reply, error) {
			ctx, cancel := context.WithDeadlineCause(ctx, c.deadline(ctx), scope.OutOfTime(c.run.Options.Timeout))
			defer cancel()
			c.progress("asking " + c.models[0])
			need.Step = key
			reply, err := tracing.Complete(ctx, c.run.Models, provider.Call{
				Models: c.models, Request: request, Meter: c.account.Meter(need), Memory: roomStore{c.run}, Notify: c.progress,
			})
			if outage, ok := errors.AsType[*guardrails.Outage](err); ok && outage.Ongoing {
				err = outage // it has the model's error, and knows whether a later try can help
			}
			return reply, err
		},
	}.Run(ctx)
}

// deadline is a little before the run's, so that its flow can still report. A
// sub-agent's is earlier yet, so that its lead can still answer.
func (c *conversation) deadline(ctx context.Context) time.Time {
	margin := min(c.run.Options.Timeout/10, 30*time.Second)
	if ctx.Value(inTool{}) != nil {
		margin *= 4
	}
	return c.run.Deadline.Add(-margin)
}

func actions(reply provider.Reply) []string {
	var calls []string
	for _, call := range reply.Message.Calls {
		if call.Name != answerTool {
			calls = append(calls, call.Name+" "+call.Arguments)
		}
	}
	return calls
}

func (c *conversation) accept(reply provider.Reply) {
	c.messages = append(c.messages, reply.Message)
	c.run.Secrets.Wrote(reply.Message.Text)
	for _, call := range reply.Message.Calls {
		c.run.Secrets.Wrote(call.Arguments)
	}
	c.sent, c.sentTokens = len(c.messages), 0
	if !reply.Usage.Missing && reply.Usage.Input > 0 {
		c.sentTokens = reply.Usage.Input + reply.Usage.Output
	}
	for _, skipped := range reply.Skipped {
		c.run.Note(reply.Model + " was used as a fallback: " + skipped)
	}
}

// holdAnswer keeps a final answer back from the run's other agents while tools are at work.
func (c *conversation) holdAnswer(model string) {
	input, output := c.answerReserve()
	c.account.Hold(c.run.Models.Price(model), c.promptTokens(c.request())+input, output)
}

// answerReserve is what a final answer needs on top of the conversation so far. Its output is at
// most a tenth of the run's tokens and a fifth of its dollars, or it would starve the work.
func (c *conversation) answerReserve() (input, output int) {
	input = resultsKept + requestFraming + len(c.schema)
	if c.parallel == 1 {
		output = c.run.Options.TokenBudget / 10
	}
	if price := c.run.Models.Price(c.models[0]).Output; price > 0 {
		output = int(min(float64(output), c.run.Options.MaxCost/5/price*1e6))
	}
	return input, min(c.maxOutput, max(usefulOutput, output))
}

// promptTokens is the most tokens that a request's prompt can have.
func (c *conversation) promptTokens(request provider.Request) int {
	tokens, uncounted := requestFraming+len(request.Schema), request.Messages
	if c.sentTokens > 0 {
		tokens, uncounted = tokens+c.sentTokens, uncounted[c.sent:]
	} else {
		tokens += len(request.System)
		for _, tool := range slices.Concat(request.Tools, request.Retired) {
			tokens += messageFraming + len(tool.Name) + len(tool.Description) + len(tool.Schema)
		}
	}
	for _, m := range uncounted {
		tokens += messageFraming + len(m.Text) + len(m.CallID) + len(m.Opaque)
		for _, call := range m.Calls {
			tokens += messageFraming + len(call.ID) + len(call.Name) + len(call.Arguments)
		}
	}
	return tokens
}

// A result this short is not worth cutting.
const shortResult = 200

func sheddable(m provider.Message) bool { return m.Role == provider.Tool && len(m.Text) > shortResult }

func (c *conversation) canShed() bool { return slices.ContainsFunc(c.messages[c.sent:], sheddable) }

// shed halves the tool results that the model has not seen yet.
func (c *conversation) shed() {
	for i := c.sent; i < len(c.messages); i++ {
		if m := &c.messages[i]; sheddable(*m) {
			m.Text = cut(m.Text, len(m.Text)/2)
		}
	}
	c.run.Note(c.label + " saw only part of what its tools returned, for lack of budget or context")
}
