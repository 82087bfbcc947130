package dashboard

import (
	"fmt"
	"net/http"
	"slices"

	"aiflow/core/internal/history"
	"aiflow/core/internal/store"
)

type stepList struct {
	Steps []history.Span `json:"steps"`
}

func listSteps(db store.Reader, run store.Run) (stepList, error) {
	trace, err := history.LoadTrace(db, run)
	return stepList{trace.Spans()}, err
}

type stepObject struct {
	history.Span
	Sections []history.Section `json:"sections"`
	// Missing says why there are no sections.
	Missing string `json:"missing,omitempty"`
	// Earlier and Later are the ids of the steps around it.
	Earlier, Later string `json:"-"`
}

func (s *site) step(r *http.Request) (stepObject, error) {
	trace, err := ofRun(s, history.LoadTrace)(r)
	if err != nil {
		return stepObject{}, err
	}
	spans, id := trace.Spans(), r.PathValue("step")
	i := slices.IndexFunc(spans, func(span history.Span) bool { return span.ID == id })
	if i < 0 {
		return stepObject{}, fmt.Errorf("step %q of run %s: %w", id, trace.RunID, store.ErrNotFound)
	}
	step := stepObject{Span: spans[i], Sections: []history.Section{}}
	if i > 0 {
		step.Earlier = spans[i-1].ID
	}
	if i+1 < len(spans) {
		step.Later = spans[i+1].ID
	}
	if step.InFlight {
		step.Missing = "the call is in flight: its prompt is stored when the reply arrives"
	} else if sections, err := trace.Sections(s.db.Reader, step.Number); err != nil {
		step.Missing = s.config().Mask(err.Error())
	} else {
		step.Sections = sections
	}
	return step, nil
}
