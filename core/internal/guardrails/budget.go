package guardrails

import (
	"cmp"
	"errors"
	"fmt"
	"sync"
	"time"

	"aiflow/core/internal/store"
)

// ErrBudget says that a call was refused because it might pass a cap.
var ErrBudget = errors.New("the budget is spent")

// ErrShared is the ErrBudget of the day's or the month's cap, which a later run may find room under.
var ErrShared = errors.New("the budget of the day or the month is spent")

// ErrQueued says that a call ended while it waited for those in flight to settle.
var ErrQueued = errors.New("wait for the budget")

// A Cap is one of the limits that can refuse a call.
type Cap string

// Shared stands for the day's and the month's caps, which only the config can raise.
const (
	RunTokens Cap = "tokens"
	RunCost   Cap = "cost"
	Shared    Cap = "shared"
)

// A Refusal is the ErrBudget of a call that would fit under a higher cap.
type Refusal struct {
	Cap Cap
	// Reason gives the figures, and Setting is what raises the cap.
	Reason, Setting string

	period    string
	byDefault bool
	// lacking is how many more tokens, or else dollars, the call needed.
	lacking store.Amount
}

func (r *Refusal) Error() string {
	return fmt.Sprintf("%s: %s; raise %s", ErrBudget, r.Reason, r.Setting)
}
func (r *Refusal) Unwrap() error { return ErrBudget }

// Is makes the refusal of a day's or a month's cap an ErrShared.
func (r *Refusal) Is(target error) bool { return target == ErrShared && r.Cap == Shared }

// Caps are the most that may be spent.
type Caps struct {
	Run, Day, Month store.Amount
	// ScheduleShare is the part of Day that only scheduled runs may use.
	ScheduleShare float64
	// Default marks the token caps that the owner did not set. Those neither bind nor count a free model.
	Default struct{ Run, Day, Month bool }
}

// A Budget admits the model calls of one run.
type Budget struct {
	Store *store.Store
	Caps  Caps
	// Zone says when a day begins.
	Zone *time.Location

	RunID, Flow, Owner string
	Scheduled          bool
	// Mask takes secrets out of the errors that the ledger keeps.
	Mask func(string) string
	// Abort is told when the ledger cannot be written. The run must then end.
	Abort func(error)

	mu      sync.Mutex
	parts   []Part
	held    store.Amount
	spent   store.Usage
	settled chan struct{}
	// failing says that the last call to settle got no reply.
	failing bool
}

// Resume starts the running total from what the run has used before.
func (b *Budget) Resume(spent store.Usage) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.spent = spent
}

// Spent returns what the run's settled calls have used.
func (b *Budget) Spent() store.Usage {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.spent
}

// nextSettlement returns a channel that closes when one of the run's calls
// settles. The caller holds mu.
func (b *Budget) nextSettlement() <-chan struct{} {
	if b.settled == nil {
		b.settled = make(chan struct{})
	}
	return b.settled
}

func (b *Budget) announceSettlement(used store.Usage, unanswered bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.failing = unanswered
	b.spent.Add(used)
	if b.settled != nil {
		close(b.settled)
		b.settled = nil
	}
}

const theRun, theMonth = "the run", "the month"

// A room is what is left under one cap.
type room struct {
	// left is what may be spent of whole, and held is kept back beside it.
	left, whole, held store.Amount
	// part, if set, names the Part of the run that has this cap.
	period, part string
	// tokenKey and costKey name the settings that raise the cap.
	tokenKey, costKey string
	// byDefault says that the token cap is not the owner's.
	byDefault bool
}

// rooms returns what is left under each cap after spend and held.
func (b *Budget) rooms(held store.Amount, spends ...store.Spend) []room {
	var used store.Spend
	for _, s := range spends {
		used = store.Spend{
			Run: used.Run.Plus(s.Run), Month: used.Month.Plus(s.Month),
			Day: used.Day.Plus(s.Day), DayScheduled: used.DayScheduled.Plus(s.DayScheduled),
		}
	}
	under := func(limit, used store.Amount, byDefault bool, period, tokenKey, costKey string) room {
		held := held.Counted(byDefault)
		return room{limit.Minus(used.Counted(byDefault)).Minus(held), limit, held, period, "", tokenKey, costKey, byDefault}
	}
	rooms := []room{
		under(b.Caps.Run, used.Run, b.Caps.Default.Run, theRun, "--token-budget", "--max-cost"),
		under(b.Caps.Day, used.Day, b.Caps.Default.Day, "the day", "limits.day_tokens", "limits.day_cost"),
		under(b.Caps.Month, used.Month, b.Caps.Default.Month, theMonth, "limits.month_tokens", "limits.month_cost"),
	}
	if !b.Scheduled {
		share := 1 - b.Caps.ScheduleShare
		limit := store.Amount{
			Tokens: int(float64(b.Caps.Day.Tokens) * share),
			Cost:   store.Money(float64(b.Caps.Day.Cost) * share),
		}
		rooms = append(rooms, under(limit, used.Day.Minus(used.DayScheduled), b.Caps.Default.Day,
			"the day, less the share kept for schedules", "limits.day_tokens", "limits.day_cost"))
	}
	return rooms
}

// refusal returns nil if the amount fits under every cap.
func refusal(rooms []room, need store.Amount) error {
	for _, r := range rooms {
		tokens, cost := Shared, Shared
		if r.period == theRun {
			tokens, cost = RunTokens, RunCost
		}
		need := need.Counted(r.byDefault)
		if need.Tokens > max(r.left.Tokens, 0) {
			return &Refusal{tokens, fmt.Sprintf("the next call may take %d tokens, and %d of %d are left for %s%s",
				need.Tokens, max(r.left.Tokens, 0), r.whole.Tokens, cmp.Or(r.part, r.period), beside(r.held.Tokens)), r.tokenKey, r.period, r.byDefault, store.Amount{Tokens: need.Tokens - r.left.Tokens}}
		}
		if need.Cost > max(r.left.Cost, 0) {
			return &Refusal{cost, fmt.Sprintf("the next call may cost %s, and %s of %s is left for %s%s",
				need.Cost, max(r.left.Cost, 0), r.whole.Cost, cmp.Or(r.part, r.period), beside(r.held.Cost)), r.costKey, r.period, r.byDefault, store.Amount{Cost: need.Cost - r.left.Cost}}
		}
	}
	return nil
}

func beside[N int | store.Money](held N) string {
	if held == 0 {
		return ""
	}
	return fmt.Sprintf(", beside %v kept for a final answer", held)
}
