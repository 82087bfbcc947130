package githubtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A Review is one that the server accepted.
type Review struct {
	Author   string    `json:"-"`
	CommitID string    `json:"commit_id"`
	Body     string    `json:"body"`
	Event    string    `json:"event"`
	Comments []Comment `json:"comments"`
	// Dismissal is the reason with which it was dismissed.
	Dismissal string `json:"-"`
}

// A Comment is on lines of a file.
type Comment struct {
	Path      string `json:"path"`
	Body      string `json:"body"`
	Side      string `json:"side"`
	Line      int    `json:"line"`
	StartLine int    `json:"start_line"`
}

// Reviews returns a pull request's reviews, oldest first.
func (s *Server) Reviews(number int) (reviews []Review) {
	s.with(number, func(p *pull) { reviews = slices.Clone(p.reviews) })
	return reviews
}

// AddReview stores a review as its Author's, unchecked.
func (s *Server) AddReview(number int, r Review) { s.with(number, func(p *pull) { s.add(p, r) }) }

// Blocked says whether anyone's last verdict is a request for changes.
func (s *Server) Blocked(number int) bool {
	blocks := map[string]bool{}
	for _, r := range s.Reviews(number) {
		if r.Event == "APPROVE" || r.Event == "REQUEST_CHANGES" {
			blocks[r.Author] = r.state() == "CHANGES_REQUESTED"
		}
	}
	return slices.Contains(slices.Collect(maps.Values(blocks)), true)
}

func (r Review) state() string {
	if r.Dismissal != "" {
		return "DISMISSED"
	}
	return map[string]string{"": "PENDING", "COMMENT": "COMMENTED", "APPROVE": "APPROVED", "REQUEST_CHANGES": "CHANGES_REQUESTED"}[r.Event]
}

func (s *Server) add(p *pull, r Review) {
	p.reviews = append(p.reviews, r)
	for _, c := range r.Comments {
		p.threads = append(p.threads, &Thread{Path: c.Path, Line: c.Line, commit: cmp.Or(r.CommitID, p.head), Messages: []Message{s.message(r.Author, c.Body)}})
	}
}

// written describes a review, whose id is its place from 1.
func (s *Server) written(p *pull, id int) object {
	r := p.reviews[id-1]
	return object{"id": id, "user": account(r.Author), "body": r.Body, "state": r.state(), "html_url": fmt.Sprint(s.address(p), "#pullrequestreview-", id)}
}

func (s *Server) reviews(w http.ResponseWriter, r *http.Request, p *pull) {
	var items []object
	for i := range p.reviews {
		items = append(items, s.written(p, i+1))
	}
	page(w, r, items)
}

func (s *Server) review(w http.ResponseWriter, r *http.Request, p *pull) {
	review := Review{Author: s.login()}
	if err := json.NewDecoder(r.Body).Decode(&review); err != nil {
		refuse(w, http.StatusBadRequest, "Problems parsing JSON")
		return
	}
	if why := s.objection(p, review); why != "" {
		refuse(w, http.StatusUnprocessableEntity, "Unprocessable Entity", why)
		return
	}
	s.add(p, review)
	s.stored(w, http.StatusOK, s.written(p, len(p.reviews)))
}

func (s *Server) dismiss(w http.ResponseWriter, r *http.Request, p *pull) {
	var request struct{ Message string }
	id, _ := strconv.Atoi(r.PathValue("id"))
	switch err := json.NewDecoder(r.Body).Decode(&request); {
	case id < 1 || id > len(p.reviews):
		refuse(w, http.StatusNotFound, "Not Found")
	case err != nil || request.Message == "" || !slices.Contains([]string{"APPROVED", "CHANGES_REQUESTED"}, p.reviews[id-1].state()):
		refuse(w, http.StatusUnprocessableEntity, "Validation Failed", "Can not dismiss this pull request review")
	default:
		p.reviews[id-1].Dismissal = request.Message
		s.stored(w, http.StatusOK, s.written(p, id))
	}
}

func tooLong(body string) bool { return utf8.RuneCountInString(body) > 65536 }

func (s *Server) objection(p *pull, r Review) string {
	switch {
	case slices.ContainsFunc(p.reviews, func(old Review) bool { return old.Event == "" && old.Author == r.Author }):
		return "User can only have one pending review per pull request"
	case !slices.Contains([]string{"", "COMMENT", "APPROVE", "REQUEST_CHANGES"}, r.Event):
		return "Variable $event was provided invalid value"
	case r.Event == "REQUEST_CHANGES" && r.Author == p.author:
		return "Can not request changes on your own pull request"
	case r.Event != "APPROVE" && strings.TrimSpace(r.Body) == "":
		return "Body is required"
	case tooLong(r.Body) || slices.ContainsFunc(r.Comments, func(c Comment) bool { return tooLong(c.Body) }):
		return "Body is too long (maximum is 65536 characters)"
	}
	reviewed := &pull{base: p.base, head: cmp.Or(r.CommitID, p.head)}
	header := regexp.MustCompile(`(?m)^@@ \S+ \+(\d+)(?:,(\d+))? @@`)
	for _, c := range r.Comments {
		why := "Line could not be resolved"
		for _, m := range header.FindAllStringSubmatch(s.patch(reviewed, c.Path), -1) {
			if c.Side == "RIGHT" && holds(m, c.Line) {
				if why = ""; c.StartLine != 0 && (!holds(m, c.StartLine) || c.StartLine >= c.Line) {
					why = "start line must be part of the same hunk as the line"
				}
			}
		}
		if why != "" {
			return why
		}
	}
	return ""
}

// holds says whether a line is in one side of a hunk, whose first line and count a pattern has matched.
func holds(side []string, line int) bool {
	first, _ := strconv.Atoi(side[1])
	count, _ := strconv.Atoi(cmp.Or(side[2], "1"))
	return first <= line && line < first+count
}
