package githubtest

import (
	"cmp"
	"encoding/json"
	"fmt"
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
func (s *Server) Reviews(number int) []Review {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.pulls[strconv.Itoa(number)].reviews)
}

// AddReview stores a review as its Author's, unchecked.
func (s *Server) AddReview(number int, r Review) {
	s.mu.Lock()
	defer s.mu.Unlock()
	p := s.pulls[strconv.Itoa(number)]
	p.reviews = append(p.reviews, r)
}

func (s *Server) written(r *http.Request, index int, author, body string) object {
	address := fmt.Sprintf("%s/acme/app/pull/%s#pullrequestreview-%d", s.URL, r.PathValue("n"), index+1)
	return object{"user": account(author), "body": body, "html_url": address}
}

func (s *Server) reviews(w http.ResponseWriter, r *http.Request, p *pull) {
	var items []object
	for i, review := range p.reviews {
		items = append(items, s.written(r, i, review.Author, review.Body))
	}
	page(w, r, items)
}

func (s *Server) comments(w http.ResponseWriter, r *http.Request, p *pull) {
	var items []object
	for i, review := range p.reviews {
		for _, c := range review.Comments {
			items = append(items, s.written(r, i, review.Author, c.Body))
		}
	}
	page(w, r, items)
}

func (s *Server) review(w http.ResponseWriter, r *http.Request, p *pull) {
	review := Review{Author: Login}
	if s.faults.Bot {
		review.Author = "github-actions[bot]"
	}
	if err := json.NewDecoder(r.Body).Decode(&review); err != nil {
		refuse(w, http.StatusBadRequest, "Problems parsing JSON")
		return
	}
	if why := s.objection(p, review); why != "" {
		refuse(w, http.StatusUnprocessableEntity, "Unprocessable Entity", why)
		return
	}
	p.reviews = append(p.reviews, review)
	if s.faults.LoseReply {
		refuse(w, http.StatusBadGateway, "Server Error")
		return
	}
	reply(w, http.StatusOK, s.written(r, len(p.reviews)-1, review.Author, review.Body))
}

func (s *Server) objection(p *pull, r Review) string {
	tooLong := func(body string) bool { return utf8.RuneCountInString(body) > 65536 }
	switch {
	case slices.ContainsFunc(p.reviews, func(old Review) bool { return old.Event == "" && old.Author == r.Author }):
		return "User can only have one pending review per pull request"
	case !slices.Contains([]string{"", "COMMENT", "APPROVE", "REQUEST_CHANGES"}, r.Event):
		return "Variable $event was provided invalid value"
	case r.Event == "REQUEST_CHANGES" && r.Author == p.author:
		return "Can not request changes on your own pull request"
	case r.Event == "APPROVE" && r.Author == p.author:
		return "Can not approve your own pull request"
	case r.Event == "APPROVE" && s.faults.Bot:
		return "GitHub Actions is not permitted to approve pull requests."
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
			first, _ := strconv.Atoi(m[1])
			count, _ := strconv.Atoi(cmp.Or(m[2], "1"))
			if c.Side == "RIGHT" && first <= c.Line && c.Line < first+count {
				if why = ""; c.StartLine != 0 && (c.StartLine < first || c.StartLine >= c.Line) {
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
