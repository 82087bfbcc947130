package guardrails

import (
	"cmp"
	"fmt"
	"sort"

	"aiflow/core/internal/provider"
	"aiflow/core/internal/store"
)

// The caps under which an agent that works in parallel is not pushed: by the wish to
// keep half of the budget unreserved, and by the wish to keep all of them at work.
const comfortableOutput, tightOutput = 4000, 2000

// admit returns the output cap to send, or zero: with a refusal, or to wait.
func (m *meter) admit(db store.Reader, attempt provider.Attempt, standing store.Standing) (int, error) {
	if standing.Overrun {
		return 0, fmt.Errorf("%w: a server used more tokens than its request allowed, so this run makes no further calls", ErrBudget)
	}
	partsLeft, partsNow, err := m.partRooms(db)
	if err != nil {
		return 0, err
	}
	b := m.budget
	others := b.held.Minus(m.held)
	request := func(output int) store.Amount { return amount(attempt.Price, m.Input, output+attempt.ExtraOutput) }
	withAnswer := func(output int) store.Amount { return request(output).Plus(m.answer(attempt.Price, output)) }
	left, least := append(b.rooms(others, standing.Settled), partsLeft...), max(1, min(max(m.MinOutput, attempt.MinOutput), attempt.MaxOutput))
	// The call asks for at least usual, and takes enough rather than wait.
	need, usual, enough := withAnswer, cmp.Or(m.Output, attempt.MaxOutput), m.Output
	if m.Parallel > 1 {
		need, usual, enough = request, max(tightOutput, share(left, m.Parallel, comfortableOutput, request)), tightOutput
	}
	// A process that dies is charged all that it had reserved, so room to reason in comes only out of the first half.
	half := share(left, 2*max(m.Parallel, 1), attempt.MaxOutput, request)
	wanted := max(least, min(attempt.MaxOutput, max(half, usual, attempt.UsualOutput)))
	now := append(b.rooms(others, standing.Settled, standing.Reserved), partsNow...)

	// At best, the calls in flight use nothing and their agents are done.
	if standing.Reserved.Run.Tokens > 0 {
		others = store.Amount{}
	}
	atBest := append(b.rooms(others, standing.Settled), partsLeft...)
	if err := refusal(atBest, withAnswer(least)); err != nil {
		return 0, err
	}
	fits := largest(now, wanted, need)
	if enough = max(cmp.Or(enough, wanted), least, attempt.UsualOutput); fits >= min(wanted, enough) || fits == largest(atBest, wanted, need) {
		return fits, nil
	}
	return 0, nil
}

// share is the highest cap, up to most, at which this many equal requests fit.
func share(left []room, parts, most int, request func(output int) store.Amount) int {
	return largest(left, most, func(output int) (all store.Amount) {
		one := request(output)
		for range parts {
			all = all.Plus(one)
		}
		return all
	})
}

// largest returns the highest output cap, up to most, whose need fits.
func largest(rooms []room, most int, need func(output int) store.Amount) int {
	if refusal(rooms, need(most)) == nil {
		return most
	}
	return sort.Search(most, func(i int) bool { return refusal(rooms, need(i+1)) != nil })
}
