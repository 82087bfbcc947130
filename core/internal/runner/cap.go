package runner

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strconv"
	"strings"

	"aiflow/core/internal/guardrails"
	"aiflow/core/internal/history"
	"aiflow/core/internal/store"
)

func waitsAtCap(tx *store.Tx, run store.Run) bool {
	q, err := tx.OpenQuestion(run.ID)
	return err == nil && strings.HasPrefix(q.ID, store.CapQuestion)
}

// answerCap changes the run as the answer says, if the question was about a cap.
func answerCap(run *store.Run, q store.Question) error {
	rest, aboutCap := strings.CutPrefix(q.ID, store.CapQuestion)
	if !aboutCap {
		return nil
	}
	if q.Decision == store.Reject {
		run.CancelledBy = q.AnsweredBy
		return nil
	}
	o := history.Options(*run)
	var err error
	switch kind, _, _ := strings.Cut(rest, "-"); guardrails.Cap(kind) {
	case guardrails.RunCost:
		o.MaxCost, err = raised(o.MaxCost, q.Notes, `^\$? ?(\d{1,6}(?:\.\d+)?) ?(?:\$|usd|dollars)?\.?$`, "dollars")
	case guardrails.RunTokens:
		var tokens float64
		tokens, err = raised(float64(o.TokenBudget), strings.ReplaceAll(q.Notes, ",", ""), `^(\d{1,12})(?: tokens)?\.?$`, "tokens")
		o.TokenBudget = int(tokens)
	}
	encoded, encodeErr := json.Marshal(o)
	run.Options = string(encoded)
	return cmp.Or(err, encodeErr)
}

// raised never guesses at an amount of money.
func raised(old float64, notes, pattern, unit string) (float64, error) {
	if notes == "" {
		return 2 * old, nil
	}
	if match := regexp.MustCompile(pattern).FindStringSubmatch(strings.ToLower(strings.TrimSpace(notes))); match != nil {
		if amount, err := strconv.ParseFloat(match[1], 64); err == nil && amount > old {
			return amount, nil
		}
	}
	return old, refuse("give the run's new cap as a number of %s, above %s", unit, strconv.FormatFloat(old, 'f', -1, 64))
}
