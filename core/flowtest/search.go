package flowtest

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
)

// A listing is what the search service does for some queries.
type listing struct {
	match   string
	pages   []Page
	blocked bool
}

// Find has the search service give pages for the queries that hold substring;
// "" matches all. Of the calls to Find and Block that match, the newest counts.
// Any other query finds nothing.
func (w *World) Find(substring string, pages ...Page) {
	w.list(listing{match: substring, pages: pages})
}

// Block has the search service fail the queries that hold substring, as one does
// whose engines have all been blocked.
func (w *World) Block(substring string) { w.list(listing{match: substring, blocked: true}) }

func (w *World) list(l listing) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.listings = slices.Insert(w.listings, 0, l)
}

// Searches returns the queries that the search service has received, in order.
func (w *World) Searches() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.searches)
}

// serveSearch answers as SearXNG does.
func (w *World) serveSearch(rw http.ResponseWriter, r *http.Request) {
	query := r.FormValue("q")
	if query == "" || r.FormValue("format") != "json" {
		http.Error(rw, "a query and format=json are needed", http.StatusBadRequest)
		return
	}
	var found listing
	w.mu.Lock()
	w.searches = append(w.searches, query)
	if i := slices.IndexFunc(w.listings, func(l listing) bool { return strings.Contains(query, l.match) }); i >= 0 {
		found = w.listings[i]
	}
	w.mu.Unlock()

	type result struct {
		URL     string `json:"url"`
		Title   string `json:"title"`
		Content string `json:"content"`
	}
	reply := struct {
		Results      []result    `json:"results"`
		Unresponsive [][2]string `json:"unresponsive_engines"`
	}{[]result{}, [][2]string{}}
	for _, page := range found.pages {
		reply.Results = append(reply.Results, result{page.URL, page.Title, page.Snippet})
	}
	if found.blocked {
		reply.Unresponsive = append(reply.Unresponsive, [2]string{"duckduckgo", "CAPTCHA"})
	}
	rw.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(rw).Encode(reply) // a client may hang up
}
