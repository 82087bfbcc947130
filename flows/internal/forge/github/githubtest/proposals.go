package githubtest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"unicode/utf8"
)

// A Proposal is a pull request that was opened through the API.
type Proposal struct {
	Head  string `json:"head"`
	Base  string `json:"base"`
	Title string `json:"title"`
	Body  string `json:"body"`
	// URL is its page.
	URL string `json:"-"`
}

// Proposals returns the pull requests that were opened, oldest first.
func (s *Server) Proposals() []Proposal {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.proposals)
}

func (s *Server) listProposals(w http.ResponseWriter, r *http.Request) {
	var items []object
	for _, p := range s.proposals {
		if r.FormValue("head") == "acme:"+p.Head && slices.Contains([]string{"", p.Base}, r.FormValue("base")) {
			items = append(items, object{"html_url": p.URL})
		}
	}
	page(w, r, items)
}

func (s *Server) propose(w http.ResponseWriter, r *http.Request, _ *pull) {
	const firstNumber = 1001 // clear of those that tests give to Pull
	var p Proposal
	err := json.NewDecoder(r.Body).Decode(&p)
	lacks := func(branch string) bool { return branch == "" || s.Git("branch", "--list", "--", branch) == "" }
	var problem string
	switch {
	case err != nil || p.Title == "" || utf8.RuneCountInString(p.Title) > 256 || utf8.RuneCountInString(p.Body) > 65_536:
		problem = "title or body is invalid"
	case lacks(p.Head) || lacks(p.Base):
		problem = "head or base is invalid"
	case slices.ContainsFunc(s.proposals, func(open Proposal) bool { return open.Head == p.Head && open.Base == p.Base }):
		problem = "A pull request already exists for acme:" + p.Head
	case s.Git("rev-list", p.Base+".."+p.Head) == "":
		problem = "No commits between " + p.Base + " and " + p.Head
	}
	if problem != "" {
		refuse(w, http.StatusUnprocessableEntity, "Validation Failed", problem)
		return
	}
	p.URL = fmt.Sprint(s.URL, "/acme/app/pull/", firstNumber+len(s.proposals))
	s.proposals = append(s.proposals, p)
	s.stored(w, http.StatusCreated, object{"html_url": p.URL})
}
