package gitlabtest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"aiflow/flows/internal/forge/github/githubtest"
)

type discussion struct {
	// kind is DiffNote, DiscussionNote, or "" for a lone comment.
	kind, path string
	line       int
	resolved   bool
	notes      []*note
}

type note struct {
	id           int
	author, body string
	system       bool
}

type position struct {
	Type    string `json:"position_type"`
	Base    string `json:"base_sha"`
	Start   string `json:"start_sha"`
	Head    string `json:"head_sha"`
	OldPath string `json:"old_path"`
	NewPath string `json:"new_path"`
	OldLine int    `json:"old_line"`
	NewLine int    `json:"new_line"`
}

func (d *discussion) id() string { return fmt.Sprintf("%040x", d.notes[0].id) }

func (s *Server) note(author, body string, system bool) *note {
	s.lastID++
	return &note{s.lastID, author, s.run(body), system}
}

// run records the quick actions in a text, and returns the rest.
func (s *Server) run(text string) string {
	return strings.TrimSpace(regexp.MustCompile("(?ms)^```.+?\n```$|^/(?:approve|close|merge)(?: [^\n]*)?$").ReplaceAllStringFunc(text, func(m string) string {
		if m[0] != '/' {
			return m
		}
		s.commands = append(s.commands, m)
		return ""
	}))
}

// Commands returns the quick actions that texts have set off.
func (s *Server) Commands() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.commands)
}

func (m *mergeRequest) onLines() []*discussion {
	return slices.DeleteFunc(slices.Clone(m.discussions), func(d *discussion) bool { return d.path == "" })
}

// Threads returns everyone's on lines, oldest first.
func (s *Server) Threads(number int) (threads []githubtest.Thread) {
	s.with(number, func(m *mergeRequest) {
		for _, d := range m.onLines() {
			t := githubtest.Thread{Path: d.path, Line: d.line, Resolved: d.resolved}
			for _, n := range d.notes {
				if !n.system {
					t.Messages = append(t.Messages, githubtest.Message{Author: n.author, Body: n.body})
				}
			}
			threads = append(threads, t)
		}
	})
	return threads
}

// Reply adds a message to the thread at that index of Threads.
func (s *Server) Reply(number, thread int, login, body string) {
	s.with(number, func(m *mergeRequest) {
		d := m.onLines()[thread]
		d.notes = append(d.notes, s.note(login, body, false))
	})
}

// Resolve closes the thread at that index of Threads, as a maintainer would.
func (s *Server) Resolve(number, thread int) {
	s.with(number, func(m *mergeRequest) { m.onLines()[thread].resolved = true })
}

// Comment adds one to a merge request's conversation.
func (s *Server) Comment(number int, login, body string) {
	s.with(number, func(m *mergeRequest) {
		m.discussions = append(m.discussions, &discussion{notes: []*note{s.note(login, body, false)}})
	})
}

// Summaries returns the present text of Login's summary comments, one for each creation.
func (s *Server) Summaries(number int) (bodies []string) {
	s.with(number, func(m *mergeRequest) {
		for _, d := range m.discussions {
			if n := d.notes[0]; n.author == Login && strings.HasPrefix(n.body, "<!-- aiflow:summary") {
				bodies = append(bodies, n.body)
			}
		}
	})
	return bodies
}

// Blocked says whether a thread on the whole merge request is open.
func (s *Server) Blocked(number int) (blocked bool) {
	s.with(number, func(m *mergeRequest) {
		blocked = slices.ContainsFunc(m.discussions, func(d *discussion) bool { return d.kind == "DiscussionNote" && !d.resolved })
	})
	return blocked
}

func (s *Server) said(d *discussion, n *note) object {
	said := object{"id": n.id, "body": n.body, "author": s.account(n.author), "system": n.system, "internal": false, "type": nil, "resolvable": false}
	if d.kind != "" && !n.system {
		said["type"], said["resolvable"], said["resolved"] = d.kind, true, d.resolved
	}
	return said
}

func (s *Server) whole(d *discussion) object {
	var notes []object
	for _, n := range d.notes {
		notes = append(notes, s.said(d, n))
	}
	return object{"id": d.id(), "individual_note": d.kind == "", "notes": notes}
}

func (s *Server) discussions(w http.ResponseWriter, r *http.Request, m *mergeRequest) {
	var items []object
	for _, d := range m.discussions {
		items = append(items, s.whole(d))
	}
	page(w, r, items)
}

func read(w http.ResponseWriter, r *http.Request) (body string, at *position, ok bool) {
	var request struct {
		Body     string
		Position *position
	}
	if err := json.NewDecoder(r.Body).Decode(&request); err != nil || request.Body == "" {
		reply(w, http.StatusBadRequest, object{"error": "body is missing"})
		return "", nil, false
	}
	return request.Body, request.Position, true
}

func (s *Server) discuss(w http.ResponseWriter, r *http.Request, m *mergeRequest) {
	body, at, ok := read(w, r)
	if !ok {
		return
	}
	d := &discussion{kind: "DiscussionNote"}
	if at != nil && !s.shows(m, *at) {
		refuse(w, http.StatusBadRequest, `400 Bad request - Note {:line_code=>["can't be blank", "must be a valid line code"]}`)
		return
	} else if at != nil {
		d = &discussion{kind: "DiffNote", path: at.NewPath, line: at.NewLine}
	}
	d.notes, m.discussions = []*note{s.note(Login, body, false)}, append(m.discussions, d)
	reply(w, http.StatusCreated, s.whole(d))
}

// shows says whether a diff has the line: an added one by its new number alone, any other by both.
func (s *Server) shows(m *mergeRequest, at position) bool {
	if at.Type != "text" || !slices.Contains(m.versions, version{at.Head, at.Base, at.Start}) {
		return false
	}
	for _, f := range s.diffs(version{head: at.Head, base: at.Base}) {
		if f["old_path"] != at.OldPath || f["new_path"] != at.NewPath {
			continue
		}
		var before, after int
		for line := range strings.Lines(f["diff"].(string)) {
			switch line[0] {
			case '@':
				starts := regexp.MustCompile(`-(\d+)\S* \+(\d+)`).FindStringSubmatch(line)
				before, _ = strconv.Atoi(starts[1])
				after, _ = strconv.Atoi(starts[2])
			case '-':
				before++
			case '+':
				if after++; at.NewLine == after-1 {
					return at.OldLine == 0
				}
			case ' ':
				if before, after = before+1, after+1; at.NewLine == after-1 {
					return at.OldLine == before-1
				}
			}
		}
	}
	return false
}

func (s *Server) comment(w http.ResponseWriter, r *http.Request, m *mergeRequest) {
	if body, _, ok := read(w, r); ok {
		d := &discussion{notes: []*note{s.note(Login, body, false)}}
		m.discussions = append(m.discussions, d)
		reply(w, http.StatusCreated, s.said(d, d.notes[0]))
	}
}

func (s *Server) edit(w http.ResponseWriter, r *http.Request, m *mergeRequest) {
	i := slices.IndexFunc(m.discussions, func(d *discussion) bool { return strconv.Itoa(d.notes[0].id) == r.PathValue("id") })
	if i < 0 || m.discussions[i].notes[0].author != Login {
		refuse(w, http.StatusForbidden, "403 Forbidden")
	} else if body, _, ok := read(w, r); ok {
		d := m.discussions[i]
		d.notes[0].body = s.run(body)
		reply(w, http.StatusOK, s.said(d, d.notes[0]))
	}
}

func named(w http.ResponseWriter, r *http.Request, m *mergeRequest) *discussion {
	for _, d := range m.discussions {
		if d.id() == r.PathValue("id") && d.kind != "" {
			return d
		}
	}
	refuse(w, http.StatusNotFound, "404 Discussion Not Found")
	return nil
}

func (s *Server) answer(w http.ResponseWriter, r *http.Request, m *mergeRequest) {
	if d := named(w, r, m); d != nil {
		if body, _, ok := read(w, r); ok {
			n := s.note(Login, body, false)
			d.notes = append(d.notes, n)
			reply(w, http.StatusCreated, s.said(d, n))
		}
	}
}

func (s *Server) resolve(w http.ResponseWriter, r *http.Request, m *mergeRequest) {
	var request struct{ Resolved *bool }
	if err := json.NewDecoder(r.Body).Decode(&request); err != nil || request.Resolved == nil {
		reply(w, http.StatusBadRequest, object{"error": "resolved is missing"})
	} else if d := named(w, r, m); d != nil {
		d.resolved = *request.Resolved
		reply(w, http.StatusOK, s.whole(d))
	}
}
