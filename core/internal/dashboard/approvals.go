package dashboard

import (
	"fmt"
	"net/http"
	"slices"

	"aiflow/core/internal/store"
)

type approvalsPage struct {
	frame
	Rows []runRow
	// Report is the question of the run that was chosen, or else of the oldest.
	Report *reportView
}

func (s *site) approvalsPage(w http.ResponseWriter, r *http.Request) error {
	runs, err := s.db.Unfinished()
	if err != nil {
		return err
	}
	runs = slices.DeleteFunc(runs, func(run store.Run) bool { return run.Status != store.Waiting })
	p := &approvalsPage{frame: frame{Title: "Approvals", Section: "/approvals", Live: r.URL.RequestURI(), Every: 3}}
	var seen []string
	for _, run := range runs {
		p.Rows, seen = append(p.Rows, s.row(run)), append(seen, fmt.Sprint(run.ID, run.Epoch))
	}
	if p.Seen = (order{Args: seen}).fingerprint(); unchanged(w, r, p.Seen) {
		return nil
	}
	if len(runs) > 0 {
		chosen := max(0, slices.IndexFunc(runs, func(run store.Run) bool { return run.ID == r.URL.Query().Get("run") }))
		run, question, err := withQuestion(s.db.Reader, runs[chosen])
		if err != nil {
			return err
		} else if question != "" {
			p.Report = s.viewRun(run, question)
		}
	}
	return s.show(w, http.StatusOK, "approvals", p)
}
