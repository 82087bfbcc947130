package dashboard

import (
	"cmp"
	"net/http"

	"aiflow/core/delivery"
	"aiflow/core/internal/command"
	"aiflow/core/internal/memory"
)

type searchPage struct {
	frame
	Words, Since string
	Periods      []string
	Report       delivery.Report
	Entries      []memory.Entry
}

// searchPage leaves no run in the history.
func (s *site) searchPage(w http.ResponseWriter, r *http.Request) error {
	p := &searchPage{
		frame: frame{Title: "Search", Section: "/search"}, Words: r.URL.Query().Get("q"), Since: r.URL.Query().Get("since"),
		Periods: []string{"yesterday", "last week", "last month"},
	}
	cmd, status := &command.Command{Flow: memory.Flow()}, http.StatusOK
	in, err := cmd.ParseFrom(s.config(), []string{"--limit=50", "--since=" + p.Since, "--", p.Words}, command.Caller{Remote: true})
	if err = badRequest(err); err == nil {
		p.Report, err = s.runner.Inspect(r.Context(), in)
	}
	if err != nil {
		status, p.Problem = s.explain(r, err)
	}
	p.Entries, _ = p.Report.Result.([]memory.Entry)
	for i, e := range p.Entries { // a secret may have become one since
		e.Title, e.URL, e.Summary = s.config().Mask(e.Title), s.config().Mask(e.URL), s.config().Mask(e.Summary)
		e.Source = s.config().Mask(cmp.Or(e.Source, e.Flow))
		p.Entries[i] = e
	}
	return s.show(w, status, "search", p)
}
