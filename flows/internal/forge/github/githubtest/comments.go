package githubtest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
)

// A Message is a comment on a pull request or in a thread. Its Body has aiflow's markers.
type Message struct {
	Author, Body string
	id           int
}

func (s *Server) message(author, body string) Message {
	s.lastID++
	return Message{author, body, s.lastID}
}

// Comment adds one to a pull request's conversation.
func (s *Server) Comment(number int, login, body string) {
	s.with(number, func(p *pull) { p.comments = append(p.comments, new(s.message(login, body))) })
}

// Summaries returns the present text of the token's comments in the conversation.
// None is ever deleted, so there is one for each creation.
func (s *Server) Summaries(number int) (bodies []string) {
	s.with(number, func(p *pull) {
		for _, c := range p.comments {
			if c.Author == s.login() {
				bodies = append(bodies, c.Body)
			}
		}
	})
	return bodies
}

func (s *Server) said(p *pull, anchor string, m Message) object {
	return object{"id": m.id, "user": account(m.Author), "body": m.Body, "html_url": fmt.Sprint(s.address(p), anchor, m.id)}
}

// comments lists those on lines.
func (s *Server) comments(w http.ResponseWriter, r *http.Request, p *pull) {
	var items []object
	for _, t := range p.threads {
		for _, m := range t.Messages {
			items = append(items, s.said(p, "#discussion_r", m))
		}
	}
	page(w, r, items)
}

func (s *Server) listComments(w http.ResponseWriter, r *http.Request, p *pull) {
	var items []object
	for _, c := range p.comments {
		items = append(items, s.said(p, "#issuecomment-", *c))
	}
	page(w, r, items)
}

func readBody(w http.ResponseWriter, r *http.Request) (string, bool) {
	var request struct{ Body string }
	if err := json.NewDecoder(r.Body).Decode(&request); err != nil || strings.TrimSpace(request.Body) == "" || tooLong(request.Body) {
		refuse(w, http.StatusUnprocessableEntity, "Validation Failed", "Body is blank or too long")
		return "", false
	}
	return request.Body, true
}

func (s *Server) comment(w http.ResponseWriter, r *http.Request, p *pull) {
	if body, ok := readBody(w, r); ok {
		c := s.message(s.login(), body)
		p.comments = append(p.comments, &c)
		s.stored(w, http.StatusCreated, s.said(p, "#issuecomment-", c))
	}
}

func (s *Server) editComment(w http.ResponseWriter, r *http.Request, _ *pull) {
	body, ok := readBody(w, r)
	if !ok {
		return
	}
	for _, p := range s.pulls {
		for _, c := range p.comments {
			if strconv.Itoa(c.id) == r.PathValue("id") {
				c.Body = body
				s.stored(w, http.StatusOK, s.said(p, "#issuecomment-", *c))
				return
			}
		}
	}
	refuse(w, http.StatusNotFound, "Not Found")
}
