package guardrails

import (
	"cmp"
	"fmt"
	"sort"

	"aiflow/core/internal/provider"
	"aiflow/core/internal/store"
)

// admit returns the output cap to send, or zero: with a refusal, or to wait.
func (m *meter) admit(attempt provider.Attempt, standing store.Standing) (int, error) {
	if standing.Overrun {
		return 0, fmt.Errorf("%w: a server used more tokens than its request allowed, so this run makes no further calls", ErrBudget)
	}
	b := m.budget
	others := b.held.Minus(m.held)
	request := func(output int) store.Amount { return amount(attempt.Price, m.Input, output+attempt.ExtraOutput) }
	withAnswer := func(output int) store.Amount { return request(output).Plus(m.answer(attempt.Price, output)) }
	need := withAnswer
	if m.Parallel > 1 {
		need = request
	}
	least := max(1, min(max(m.MinOutput, attempt.MinOutput), attempt.MaxOutput))
	wanted := max(least, m.share(attempt, b.rooms(others, standing.Settled), request))
	now := b.rooms(others, standing.Settled, standing.Reserved)

	// At best, the calls in flight use nothing and their agents are done.
	if standing.Reserved.Run.Tokens > 0 {
		others = store.Amount{}
	}
	atBest := b.rooms(others, standing.Settled)
	if err := refusal(atBest, withAnswer(least)); err != nil {
		return 0, err
	}
	fits := largest(now, wanted, need)
	enough := cmp.Or(m.Output, wanted)
	if m.Parallel > 1 {
		enough = tightOutput
	}
	if enough = max(enough, least, attempt.UsualOutput); fits >= min(wanted, enough) || fits == largest(atBest, wanted, need) {
		return fits, nil
	}
	return 0, nil
}

// The caps under which an agent that works in parallel is not pushed: by the wish to
// keep half of the budget unreserved, and by the wish to keep all of them at work.
const comfortableOutput, tightOutput = 4000, 2000

// share is the cap that a call should get of what is left. A process that dies is charged
// all that it had reserved, so room to reason in comes only out of the first half.
func (m *meter) share(attempt provider.Attempt, left []room, request func(int) store.Amount) int {
	among := func(parts int) int {
		return largest(left, attempt.MaxOutput, func(output int) (all store.Amount) {
			one := request(output)
			for range parts {
				all = all.Plus(one)
			}
			return all
		})
	}
	half, least := among(2*max(m.Parallel, 1)), cmp.Or(m.Output, attempt.MaxOutput)
	if m.Parallel > 1 && half < comfortableOutput {
		least = max(tightOutput, min(comfortableOutput, among(m.Parallel)))
	} else if m.Parallel > 1 {
		least = comfortableOutput
	}
	return min(attempt.MaxOutput, max(half, least, attempt.UsualOutput))
}

// largest returns the highest output cap, up to most, whose need fits.
func largest(rooms []room, most int, need func(output int) store.Amount) int {
	if refusal(rooms, need(most)) == nil {
		return most
	}
	return sort.Search(most, func(i int) bool { return refusal(rooms, need(i+1)) != nil })
}
