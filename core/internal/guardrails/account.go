package guardrails

import (
	"context"
	"errors"
	"fmt"
	"time"

	"aiflow/core/internal/provider"
	"aiflow/core/internal/store"
)

// Calls of other runs settle unannounced, so a waiting call looks again.
const lookAgain = 200 * time.Millisecond

// An Account is one agent's access to the budget. It is not for concurrent use.
type Account struct {
	budget *Budget
	agent  string
	held   store.Amount
}

// Open returns an account for an agent, which closes it when it has answered.
func (b *Budget) Open(agent string) *Account { return &Account{budget: b, agent: agent} }

// Close gives up what the account holds back.
func (a *Account) Close() { a.Hold(provider.Price{}, 0, 0) }

// Hold keeps a final answer of this size back from the run's other agents, in
// place of what was held before.
func (a *Account) Hold(price provider.Price, input, output int) {
	a.budget.mu.Lock()
	defer a.budget.mu.Unlock()
	a.hold(amount(price, input, output))
}

// HoldAhead is Hold for an answer whose material is yet to be gathered. It leaves
// that work half of the run's dollars, however dear the model.
func (a *Account) HoldAhead(price provider.Price, input, output int) {
	held := amount(price, input, output)
	held.Cost = min(held.Cost, a.budget.Caps.Run.Cost/2)
	a.budget.mu.Lock()
	defer a.budget.mu.Unlock()
	a.hold(held)
}

func (a *Account) hold(held store.Amount) {
	a.budget.held = a.budget.held.Minus(a.held).Plus(held)
	a.held = held
}

// A Need describes the call that an agent is about to make.
type Need struct {
	Step store.StepKey
	// Input is the most tokens that the prompt can have.
	Input int
	// MinOutput is the lowest output cap at which the call is worth making.
	MinOutput int
	// Output is the room that its agent asks for. A model may be given more, to reason in.
	Output int
	// Parallel counts the agents that work side by side with it, itself included. Zero means one.
	Parallel int
	// AnswerInput and AnswerOutput are what a final answer after this call
	// needs beyond this call's own prompt and reply. They are zero when this
	// call is the final answer. An agent that works in parallel must have room for
	// them, but does not hold them while its call is in flight.
	AnswerInput, AnswerOutput int
}

// Meter returns the meter for one call and all its retries.
func (a *Account) Meter(need Need) provider.Meter { return &meter{a, need, new(string)} }

type meter struct {
	*Account
	Need
	// failed is the error of the last attempt, if that was booked and gave no reply.
	failed *string
}

// answer is the worst case of the final answer that follows this call.
func (m *meter) answer(price provider.Price, output int) store.Amount {
	if m.AnswerOutput == 0 {
		return store.Amount{}
	}
	return amount(price, m.Input+output+m.AnswerInput, m.AnswerOutput)
}

func (m *meter) Reserve(ctx context.Context, attempt provider.Attempt) (provider.Ticket, error) {
	// This attempt's prompt may be longer than the next model's.
	m = &meter{m.Account, m.Need, m.failed}
	m.Input += attempt.ExtraInput
	for ctx.Err() == nil {
		t, settled, err := m.try(attempt)
		if t != nil {
			return t, nil
		}
		if err == nil {
			select {
			case <-settled:
			case <-ctx.Done():
			case <-time.After(lookAgain):
				err = m.budget.Store.SettleOrphans("")
			}
		}
		if err != nil {
			if !errors.Is(err, ErrBudget) && !errors.As(err, new(*Outage)) {
				m.budget.Abort(err)
			}
			return nil, err
		}
	}
	return nil, fmt.Errorf("%w: %w", ErrQueued, context.Cause(ctx))
}

// try returns a ticket, a refusal, or else a channel to wait on.
func (m *meter) try(attempt provider.Attempt) (*ticket, <-chan struct{}, error) {
	b := m.budget
	b.mu.Lock()
	defer b.mu.Unlock()
	var t *ticket
	err := b.Store.Write(func(tx *store.Tx) error {
		t = nil
		now := time.Now().In(b.Zone)
		day := now.Format(time.DateOnly)
		standing, err := tx.Standing(b.RunID, day)
		if err != nil {
			return err
		}
		output, err := m.admit(tx.Reader, attempt, standing)
		if output == 0 {
			return b.explain(tx.Reader, day, standing.Settled, *m.failed, err)
		}
		t = &ticket{budget: b, price: attempt.Price, output: output, failed: m.failed, call: store.Call{
			RunID: b.RunID, Flow: b.Flow, Step: m.Step, Agent: m.agent, Model: attempt.Model, Day: day,
			Scheduled: b.Scheduled, Owner: b.Owner, Started: store.At(now),
			Usage: usage(attempt.Price, provider.WorstCase(m.Input, output+attempt.ExtraOutput)),
		}}
		t.call.ID, err = tx.Reserve(t.call)
		return err
	})
	if err != nil || t == nil {
		return nil, b.nextSettlement(), err
	}
	if m.Parallel > 1 {
		m.hold(store.Amount{})
	} else {
		m.hold(m.answer(attempt.Price, t.MaxOutput()))
	}
	return t, nil, nil
}
