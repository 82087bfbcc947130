package history

import (
	"slices"
	"strings"

	"aiflow/core/delivery"
	"aiflow/core/internal/store"
)

// MarkOf returns what has become of a button. If that cannot be read, the button shows as it was offered.
func MarkOf(db store.Reader, button delivery.Button) store.Mark {
	mark, _ := db.Mark(store.NewButton(button.Flow, button.Args).Data)
	return mark
}

// CurrentReport is a run's Report, headed by what its buttons have done since.
func CurrentReport(db store.Reader, run store.Run) delivery.Report {
	report := Report(run)
	var outcomes []string
	for _, button := range report.Buttons {
		if outcome := MarkOf(db, button).Outcome; outcome != "" && !slices.Contains(outcomes, outcome) {
			outcomes = append(outcomes, outcome)
		}
	}
	report.Markdown = strings.Join(append(outcomes, report.Markdown), "\n\n")
	return report
}
