package dashboard

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"

	"aiflow/core/internal/history"
	"aiflow/core/internal/store"
)

type runsPage struct {
	frame
	Query  url.Values
	Flows  []string
	Faults []store.Fault
	Rows   []runRow
	Next   string
}

type runRow struct {
	store.Run
	// Headline is what the run has come to, or is doing.
	Headline string
	State    history.State
}

// With returns the page's address with one parameter changed, from the newest run on.
func (p *runsPage) With(name, value string) string {
	query := url.Values{}
	for _, kept := range []string{"q", "flow", "status"} {
		if p.Query.Get(kept) != "" {
			query.Set(kept, p.Query.Get(kept))
		}
	}
	if query.Set(name, value); value == "" {
		query.Del(name)
	}
	return (&url.URL{Path: "/", RawQuery: query.Encode()}).String()
}

func (s *site) runsPage(w http.ResponseWriter, r *http.Request) error {
	runs, next, err := s.browse(r)
	faults, faultsErr := s.db.Faults()
	if err := cmp.Or(err, faultsErr); err != nil {
		return err
	}
	p := &runsPage{
		frame: frame{Title: "Runs", Section: "/", Live: r.URL.RequestURI(), Every: 2},
		Query: r.URL.Query(), Flows: s.runner.Catalog.Names(), Faults: faults, Next: next,
	}
	for _, run := range runs {
		p.Rows = append(p.Rows, s.row(run))
	}
	return s.show(w, http.StatusOK, "runs", p)
}

func (s *site) row(run store.Run) runRow {
	row := runRow{Run: run, State: history.StateOf(s.db.Reader, run), Headline: run.Error}
	switch run.Status {
	case store.Done, store.Waiting:
		row.Headline = history.Report(run).Title
	case store.Running:
		latest, _ := s.db.LatestProgress(run.ID) // it may have said nothing yet
		row.Headline = strings.TrimPrefix(latest.Line, "["+run.Flow+"] ")
	}
	return row
}
