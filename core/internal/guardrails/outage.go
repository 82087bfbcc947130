package guardrails

import (
	"errors"
	"fmt"

	"aiflow/core/internal/store"
)

// An Outage refuses a call because calls without a reply have used up a cap. They
// are charged for what they may have used, but gave nothing: so it is no ErrBudget.
type Outage struct {
	// Cause is the error of the last such call.
	Cause string
	// Ongoing says that no reply has come since.
	Ongoing bool
	// Retry says that the refused call is the one that failed.
	Retry   bool
	refusal *Refusal
}

func (o *Outage) Error() string {
	next := "so it must wait until there is room again"
	if o.refusal.Cap != Shared {
		next = "so start a new run"
	}
	return fmt.Sprintf("%s. Failed calls are charged for the tokens that they may have used, and leave this run no room under %s, %s", o.Cause, o.refusal.Setting, next)
}

// Temporary is false for a run's own cap, which a later try would find just as full.
func (o *Outage) Temporary() bool { return o.refusal.Cap == Shared }

// As gives a run that waits at its caps the Refusal to ask about, unless the model
// is still failing: a higher cap would then only be used up too.
func (o *Outage) As(target any) bool {
	refusal, ok := target.(**Refusal)
	if !ok || o.Ongoing {
		return false
	}
	told := *o.refusal
	told.Reason += ", since failed calls are charged for the tokens that they may have used (" + o.Cause + ")"
	*refusal = &told
	return true
}

// explain turns a refusal into an Outage if it is the retry of a call that failed with retried, or if
// calls without a reply are at least half of what was spent under that cap, and the call
// would fit but for them. The caller holds mu.
func (b *Budget) explain(r store.Reader, day string, spent store.Spend, retried string, err error) error {
	refusal, refused := errors.AsType[*Refusal](err)
	switch {
	case !refused:
		return err
	case retried != "":
		return &Outage{Cause: retried, Ongoing: true, Retry: true, refusal: refusal}
	}
	calls, err := r.Unanswered(b.RunID, day)
	if err != nil {
		return err
	}
	var lost store.Amount
	cause := ""
	for _, call := range calls {
		if refusal.period == theRun && call.RunID == b.RunID || refusal.period == theMonth || refusal.period != theRun && call.Day == day {
			lost, cause = lost.Plus(call.Usage.Amount()), call.Error
		}
	}
	whole := spent.Day
	switch refusal.period {
	case theRun:
		whole = spent.Run
	case theMonth:
		whole = spent.Month
	}
	lacking, lost, whole := refusal.lacking, lost.Counted(refusal.byDefault), whole.Counted(refusal.byDefault)
	if lacking.Tokens > 0 && lost.Tokens >= max(lacking.Tokens, whole.Tokens/2) || lacking.Cost > 0 && lost.Cost >= max(lacking.Cost, whole.Cost/2) {
		return &Outage{Cause: cause, Ongoing: b.failing, refusal: refusal}
	}
	return refusal
}
