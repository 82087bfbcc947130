package giteatest

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"aiflow/flows/internal/forge/github/githubtest"
)

const repo = "/repos/acme/app"

// Pull opens a pull request against main, or pushes to it, and returns its address. Files are
// as for Write. Gitea numbers pull requests and issues together from 1, and number must agree.
func (s *Server) Pull(number int, author string, files ...string) string {
	s.t.Helper()
	branch := fmt.Sprint("change-", number)
	if !s.opened[number] {
		s.Git("branch", branch, "main")
	}
	s.Git("checkout", "--quiet", branch)
	head := s.Commit(files...)
	s.Git("checkout", "--quiet", "main")
	s.Git("push", "--quiet", s.remote(), "main", branch)
	// Gitea takes a push in after git has returned.
	if !s.opened[number] {
		s.wait("the first push", func() bool {
			var got struct{ Empty bool }
			s.Call(Owner, http.MethodGet, repo, nil, &got)
			return !got.Empty
		})
		s.create(number, author, "/pulls", object{"head": branch, "base": "main", "title": "A change"})
		s.opened[number] = true
	}
	s.wait("the pull request's ref", func() bool {
		var refs []struct{ Object struct{ SHA string } }
		s.Call(Owner, http.MethodGet, fmt.Sprint(repo, "/git/refs/pull/", number, "/head"), nil, &refs)
		return refs[0].Object.SHA == head
	})
	return fmt.Sprint(s.URL, "/acme/app/pulls/", number)
}

func (s *Server) create(number int, author, path string, what object) {
	s.t.Helper()
	var got struct{ Number int }
	if s.Call(author, http.MethodPost, repo+path, what, &got); got.Number != number {
		s.t.Fatalf("Gitea gave the number %d, not %d", got.Number, number)
	}
}

// AddIssue files one. Its number is as for Pull.
func (s *Server) AddIssue(number int, title, body string) {
	s.t.Helper()
	s.create(number, Owner, "/issues", object{"title": title, "body": body})
}

// Edit sets what a pull request says of itself.
func (s *Server) Edit(number int, title, body string, draft bool) {
	if draft {
		title = "WIP: " + title
	}
	s.Call(Owner, http.MethodPatch, fmt.Sprint(repo, "/pulls/", number), object{"title": title, "body": body}, nil)
}

// Close takes a pull request off the list of open ones.
func (s *Server) Close(number int) {
	s.Call(Owner, http.MethodPatch, fmt.Sprint(repo, "/pulls/", number), object{"state": "closed"}, nil)
}

// Comment adds one to a pull request's conversation.
func (s *Server) Comment(number int, login, body string) {
	s.Call(login, http.MethodPost, fmt.Sprint(repo, "/issues/", number, "/comments"), object{"body": body}, nil)
}

type comment struct {
	ID, Position int
	Review       int `json:"pull_request_review_id"`
	Path, Body   string
	User         struct{ Login string }
	Resolver     *struct{}
}

// Summaries returns the present text of Login's comments in the conversation, one for each creation.
func (s *Server) Summaries(number int) (bodies []string) {
	var comments []comment
	s.Call(Owner, http.MethodGet, fmt.Sprint(repo, "/issues/", number, "/comments"), nil, &comments)
	for _, c := range comments {
		if c.User.Login == Login {
			bodies = append(bodies, c.Body)
		}
	}
	return bodies
}

// A Review is as Gitea lists it. Each reply by aiflow is one, and so is its request for changes.
type Review struct {
	ID          int
	State, Body string
	Dismissed   bool
}

// Reviews returns a pull request's first 50, oldest first.
func (s *Server) Reviews(number int) (reviews []Review) {
	s.Call(Owner, http.MethodGet, fmt.Sprint(repo, "/pulls/", number, "/reviews?limit=50"), nil, &reviews)
	return reviews
}

// Blocked says whether a request for changes stands.
func (s *Server) Blocked(number int) bool {
	return slices.ContainsFunc(s.Reviews(number), func(r Review) bool { return r.State == "REQUEST_CHANGES" && !r.Dismissed })
}

// lines returns the comments of each line, as Gitea's page of changed files groups them, by path and line.
func (s *Server) lines(number int) (groups [][]comment) {
	var all []comment
	for _, r := range s.Reviews(number) {
		var comments []comment
		if r.State != "PENDING" {
			s.Call(Owner, http.MethodGet, fmt.Sprint(repo, "/pulls/", number, "/reviews/", r.ID, "/comments"), nil, &comments)
		}
		all = append(all, comments...)
	}
	slices.SortFunc(all, func(a, b comment) int { return a.ID - b.ID })
	for _, c := range all {
		if i := slices.IndexFunc(groups, func(g []comment) bool { return g[0].Path == c.Path && g[0].Position == c.Position }); i >= 0 {
			groups[i] = append(groups[i], c)
		} else {
			groups = append(groups, []comment{c})
		}
	}
	return groups
}

// Threads returns one for each line that has comments, oldest first.
func (s *Server) Threads(number int) (threads []githubtest.Thread) {
	for _, comments := range s.lines(number) {
		t := githubtest.Thread{Path: comments[0].Path, Line: comments[0].Position, Resolved: comments[0].Resolver != nil}
		for _, c := range comments {
			t.Messages = append(t.Messages, githubtest.Message{Author: c.User.Login, Body: strings.TrimSpace(c.Body)})
		}
		threads = append(threads, t)
	}
	return threads
}

// Reply presses the button under the thread at that index of Threads.
func (s *Server) Reply(number, thread int, login, body string) {
	s.t.Helper()
	first := s.lines(number)[thread][0]
	s.submit(login, fmt.Sprint("/acme/app/pulls/", number, "/files/reviews/comments"), url.Values{
		"origin": {"timeline"}, "side": {"proposed"}, "single_review": {"true"}, "content": {body},
		"path": {first.Path}, "line": {fmt.Sprint(first.Position)}, "reply": {fmt.Sprint(first.Review)},
	})
}

// Resolve has the Owner close the thread at that index of Threads.
func (s *Server) Resolve(number, thread int) {
	s.t.Helper()
	s.submit(Owner, "/acme/app/issues/resolve_conversation", url.Values{
		"origin": {"timeline"}, "action": {"Resolve"}, "comment_id": {fmt.Sprint(s.lines(number)[thread][0].ID)},
	})
}
