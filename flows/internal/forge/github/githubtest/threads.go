package githubtest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Thread is a review's comment on lines, with the replies to it.
type Thread struct {
	Path     string
	Line     int
	Resolved bool
	Messages []Message
	commit   string
}

// Threads returns everyone's, oldest first.
func (s *Server) Threads(number int) (threads []Thread) {
	s.with(number, func(p *pull) {
		for _, t := range p.threads {
			threads = append(threads, Thread{Path: t.Path, Line: t.Line, Resolved: t.Resolved, Messages: slices.Clone(t.Messages)})
		}
	})
	return threads
}

// Reply adds a message to the thread at that index of Threads.
func (s *Server) Reply(number, thread int, login, body string) {
	s.with(number, func(p *pull) {
		p.threads[thread].Messages = append(p.threads[thread].Messages, s.message(login, body))
	})
}

// Resolve closes the thread at that index of Threads, as a maintainer would.
func (s *Server) Resolve(number, thread int) {
	s.with(number, func(p *pull) { p.threads[thread].Resolved = true })
}

func (t *Thread) id() string { return fmt.Sprint("PRRT_", t.Messages[0].id) }

// graphql knows aiflow's operations by their names.
func (s *Server) graphql(w http.ResponseWriter, r *http.Request, _ *pull) {
	var request struct {
		Query     string
		Variables struct {
			Owner, Name, Thread, After, Body string
			Number                           int
		}
	}
	if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
		refuse(w, http.StatusBadRequest, "Problems parsing JSON")
		return
	}
	operation, _, _ := strings.Cut(request.Query, "(")
	v := request.Variables
	var t *Thread
	for _, p := range s.pulls {
		if i := slices.IndexFunc(p.threads, func(t *Thread) bool { return t.id() == v.Thread }); i >= 0 {
			t = p.threads[i]
		}
	}
	fail := func(kind, message string) {
		reply(w, http.StatusOK, object{"data": nil, "errors": []object{{"type": kind, "message": message}}})
	}
	switch p := s.pulls[strconv.Itoa(v.Number)]; {
	case operation == "query Threads" && p != nil && v.Owner+"/"+v.Name == "acme/app":
		threads := connection(p.threads, v.After, func(t *Thread) object {
			return object{"id": t.id(), "isResolved": t.Resolved, "isOutdated": s.outdated(p, t), "comments": messages(t, "")}
		})
		reply(w, http.StatusOK, object{"data": object{"repository": object{"pullRequest": object{"reviewThreads": threads}}}})
	case t == nil:
		fail("NOT_FOUND", "Could not resolve to a node")
	case operation == "query Comments":
		reply(w, http.StatusOK, object{"data": object{"node": object{"comments": messages(t, v.After)}}})
	case operation == "mutation Reply" && !tooLong(v.Body):
		t.Messages = append(t.Messages, s.message(s.login(), v.Body))
		s.stored(w, http.StatusOK, object{"data": object{"addPullRequestReviewThreadReply": object{"comment": object{"id": fmt.Sprint("PRRC_", s.lastID)}}}})
	case operation == "mutation Resolve" && s.faults.NoResolve:
		fail("FORBIDDEN", "Resource not accessible by integration")
	case operation == "mutation Resolve":
		t.Resolved = true
		s.stored(w, http.StatusOK, object{"data": object{"resolveReviewThread": object{"thread": object{"id": t.id()}}}})
	default:
		fail("UNPROCESSABLE", "The stand-in refuses "+operation)
	}
}

// outdated says whether a push has changed the thread's line.
func (s *Server) outdated(p *pull, t *Thread) bool {
	if t.commit == p.head || t.Path == "" {
		return false
	}
	diff := s.Git("diff", "--unified=0", t.commit, p.head, "--", t.Path)
	return slices.ContainsFunc(regexp.MustCompile(`(?m)^@@ -(\d+)(?:,(\d+))? `).FindAllStringSubmatch(diff, -1), func(m []string) bool {
		return holds(m, t.Line)
	})
}

func messages(t *Thread, after string) object {
	return connection(t.Messages, after, func(m Message) object {
		author := object{"__typename": account(m.Author)["type"], "login": strings.TrimSuffix(m.Author, "[bot]")}
		return object{"id": fmt.Sprint("PRRC_", m.id), "body": m.Body, "state": "SUBMITTED", "author": author}
	})
}

func connection[T any](all []T, after string, describe func(T) object) object {
	first, _ := strconv.Atoi(after)
	last, nodes := min(first+100, len(all)), []object{}
	for _, item := range all[first:last] {
		nodes = append(nodes, describe(item))
	}
	return object{"nodes": nodes, "pageInfo": object{"hasNextPage": last < len(all), "endCursor": strconv.Itoa(last)}}
}
