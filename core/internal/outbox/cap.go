package outbox

import (
	"fmt"

	"aiflow/core/delivery"
	"aiflow/core/internal/guardrails"
	"aiflow/core/internal/store"
)

// CapQuestion asks whether a run may go on past a cap. Approving doubles the run's own.
func CapQuestion(flow string, own store.Amount, refusal *guardrails.Refusal) delivery.Report {
	raise, how := "Try again", "Raise "+refusal.Setting+" in the config and reload it, or wait until there is room, and then approve."
	switch refusal.Cap {
	case guardrails.RunCost:
		raise = "Raise to " + (2 * own.Cost).String()
		how = "Approve to double the cap, or revise with a new one in dollars."
	case guardrails.RunTokens:
		raise = fmt.Sprintf("Raise to %d tokens", 2*own.Tokens)
		how = "Approve to double the cap, or revise with a new one in tokens."
	}
	buttons := []delivery.Button{{Label: raise, Flow: string(store.Approve)}}
	if refusal.Cap != guardrails.Shared {
		buttons = append(buttons, delivery.Button{Label: "Set a cap", Flow: string(store.Revise)})
	}
	return delivery.Report{
		Title:    flow + " has reached a cap: go on?",
		Markdown: delivery.Escape("Nothing is lost, but " + refusal.Reason + ". " + how + " Reject to cancel the run."),
		Buttons:  append(buttons, delivery.Button{Label: "Stop", Flow: string(store.Reject)}),
	}
}
