package forges_test

import (
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"

	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/forge/gitea/giteatest"
	"aiflow/flows/internal/forge/github/githubtest"
	"aiflow/flows/internal/forge/gitlab/gitlabtest"
	"aiflow/flows/internal/forge/kit"
	"aiflow/flows/internal/git"
)

const changes = forge.EventRequestChanges

func TestGitHub(t *testing.T) {
	t.Parallel()
	hub := githubtest.New(t)
	s := newScene(t, hub, hub.URL, describedBy(t, "AIFLOW_GITHUB_OPENAPI", "AIFLOW_GITHUB_GRAPHQL"))
	s.access.GitHubAPIURL, s.access.GitHubToken = s.front, githubtest.Token
	s.conform("```suggestion\n")
	defer s.closes()

	// A thread of more than a page takes a query of its own.
	for range 100 {
		hub.Reply(1, 0, "author", "More")
	}
	if n := len(s.threads()[0].Messages); n < 100+1 {
		t.Errorf("%d messages", n)
	}
	hub.Set(githubtest.Faults{NoDiff: true})
	if s.push(); len(s.files) != 3 {
		t.Errorf("listed files: %+v", s.files)
	}
}

func TestGitLab(t *testing.T) {
	t.Parallel()
	lab := gitlabtest.New(t)
	s := newScene(t, lab, lab.URL, describedBy(t, "AIFLOW_GITLAB_OPENAPI", ""))
	s.access.GitLabURL, s.access.GitLabToken = s.front, gitlabtest.Token
	s.conform("```suggestion:-1+0\n")
	defer s.closes()
	if s.pr.Owner != "acme/tools" || len(lab.Commands()) > 0 {
		t.Errorf("%s ran the commands %q", s.pr, lab.Commands())
	}

	for range 120 {
		lab.Comment(1, "author", "On an earlier page")
	}
	lab.Git("checkout", "--quiet", "--detach", s.pr.Head)
	lab.Git("mv", "a.go", "moved.go")
	s.push("moved.go", "newest\n"+unchanged)
	const quoted = "````\n```suggestion\n/merge\n```\n````"
	r := forge.Review{Comments: []forge.Comment{{Path: "moved.go", Line: 2, Body: quoted, Fingerprint: "renamed"}}}
	s.post(r, forge.Posted{Inline: 1, Event: forge.EventComment})
	s.post(r, forge.Posted{Known: 1, Already: true, Event: forge.EventComment})
	if threads := s.threads(); threads[len(threads)-1].Messages[0].Body != quoted {
		t.Errorf("code was changed: %+v", threads[len(threads)-1])
	}
}

func TestGitea(t *testing.T) {
	t.Parallel()
	tea := giteatest.New(t)
	s := newScene(t, tea, tea.URL, nil)
	s.access.GiteaURL, s.access.GiteaToken = s.front, tea.Token
	s.conform("```\n")
	defer s.closes()

	draft := func(body string) {
		tea.Call(giteatest.Login, http.MethodPost, "/repos/acme/app/pulls/1/reviews", map[string]any{
			"body": "draft", "comments": []map[string]any{{"path": "a.go", "new_position": 1, "body": body}},
		}, nil)
	}
	// A review of ours that broke off is written anew. A second finding on a line is a thread of its own.
	draft(kit.Finding.Text("broken", "half"))
	r := forge.Review{Event: changes, Comments: []forge.Comment{{Path: "a.go", Line: 2, Body: "whole", Fingerprint: "broken"}}}
	s.post(r, forge.Posted{Inline: 1, Event: changes})
	threads := s.threads()
	if last := threads[len(threads)-1]; len(threads) != 4 || len(last.Messages) != 1 || last.Messages[0].Body != "whole" {
		t.Errorf("threads: %+v", threads)
	}

	tea.Grant(giteatest.Login, "admin")
	if s.unblock(true); !slices.ContainsFunc(tea.Reviews(1), func(r giteatest.Review) bool { return r.Dismissed }) {
		t.Error("an admin's request was deleted, where it can be dismissed")
	}
	s.knowsWriters()

	// To one who is no admin, a team that only reads looks like one that writes.
	var team struct{ ID int }
	tea.Call(giteatest.Owner, http.MethodPost, "/orgs", map[string]any{"username": "guild"}, nil)
	tea.Call(giteatest.Owner, http.MethodPost, "/orgs/guild/repos", map[string]any{"name": "app"}, nil)
	tea.Call(giteatest.Owner, http.MethodPost, "/orgs/guild/teams", map[string]any{
		"name": "readers", "permission": "read", "includes_all_repositories": true, "units": []string{"repo.code", "repo.pulls"},
	}, &team)
	tea.Call(giteatest.Owner, http.MethodPut, fmt.Sprint("/teams/", team.ID, "/members/author"), nil, nil)
	if may, err := s.forge.MayWrite(t.Context(), forge.Repository{Owner: "guild", Repo: "app"}, "author"); may || err == nil || !strings.Contains(err.Error(), "an admin of guild/app") {
		t.Errorf("in an organization: %v, %v", may, err)
	}

	draft("A person's")
	if _, err := s.forge.Post(t.Context(), s.pr, r); err == nil || !strings.Contains(err.Error(), "Submit or discard") {
		t.Errorf("with a person's pending review: %v", err)
	}
}

var unchanged = strings.Repeat("same\n", 30)

// conform follows a pull request from its opening. Fence is how the forge is to start a suggestion of two lines.
func (s *scene) conform(fence string) {
	s.Commit("a.go", "old\n"+unchanged)
	s.AllowWrite("maintainer")
	s.push("a.go", "new\n"+unchanged, "b.go", "added\n", "c.bin", "\x00")
	s.reads()
	s.knowsWriters()
	s.posts(fence)
	s.summarizes()
	s.converses()
	s.settles()
	s.proposes()
}

func (s *scene) reads() {
	ctx := s.t.Context()
	if s.pr.Author != "author" || s.pr.ChangedFiles != 3 || s.pr.Base != s.Git("rev-parse", "main") || len(s.files) != 3 || !s.files[2].Binary ||
		!reflect.DeepEqual(s.pr.Hunks, map[string][]forge.Span{"a.go": {{First: 1, Last: 4}}, "b.go": {{First: 1, Last: 1}}}) {
		s.t.Errorf("read %+v with %+v", s.pr, s.files)
	}
	clone := git.Clone{Dir: s.t.TempDir() + "/clone"}
	remote, _ := s.forge.Remote(s.pr.CloneURL)
	s.must(remote.Fetch(ctx, clone, s.forge.HeadRef(s.pr)+":refs/pull/head", s.pr.Base+":refs/pull/base"))
	if head, err := (git.View{Dir: clone.Dir}).Commit(ctx, "refs/pull/head"); head != s.pr.Head {
		s.t.Errorf("fetched %s, %v; want %s", head, err, s.pr.Head)
	}

	s.Edit(1, "Mend it", "Fixes #2", true)
	open, err := s.forge.Open(ctx, s.pr.Repository)
	if len(open) != 1 || open[0].String() != s.pr.String() || open[0].Head != s.pr.Head || open[0].CloneURL != s.pr.CloneURL ||
		!open[0].Draft || s.pr.Draft || open[0].Body != "Fixes #2" || !strings.HasSuffix(open[0].Title, "Mend it") {
		s.t.Errorf("open: %+v, %v", open, err)
	}
	s.AddIssue(2, "It breaks", "Always")
	if issue, err := s.forge.Issue(ctx, s.pr.Repository, 2); issue != (forge.Issue{Title: "It breaks", Body: "Always"}) {
		s.t.Errorf("issue: %+v, %v", issue, err)
	}
	if _, err := s.forge.Get(ctx, forge.PullRequest{Repository: s.pr.Repository, Number: 99}); !errors.Is(err, forge.ErrNotFound) || temporary(err) {
		s.t.Errorf("one that is not there: %v", err)
	}
	expired := s.access
	expired.GitHubToken, expired.GitLabToken, expired.GiteaToken = "expired", "expired", "expired"
	variable, _ := s.forge.Token()
	if _, err := expired.For(s.pr.CloneURL).Get(ctx, s.pr); err == nil || !strings.Contains(err.Error(), "Set "+variable+" to a valid token") {
		s.t.Errorf("with a bad token: %v", err)
	}
}

func (s *scene) knowsWriters() {
	for login, want := range map[string]bool{"maintainer": true, "author": false, "nobody": false, "": false} {
		if got, err := s.forge.MayWrite(s.t.Context(), s.pr.Repository, login); got != want || err != nil {
			s.t.Errorf("may %q write: %v, %v", login, got, err)
		}
	}
}

// Each text has a line that GitLab would run as a command.
func findings(key string) forge.Review {
	return forge.Review{Key: key, Body: "Findings\n/approve", Event: changes, Comments: []forge.Comment{
		{Path: "a.go", StartLine: 1, Line: 2, Body: "Wrong\n/approve\n\n```suggestion\n/build\n```", Fingerprint: "one"},
		{Path: "b.go", Line: 1, Body: "Needless", Fingerprint: "two"},
		{Path: "a.go", Line: 20, Body: "Outside the diff", Fingerprint: "three"},
	}}
}

func (s *scene) posts(fence string) {
	s.post(forge.Review{Key: "clean", Body: "No findings"}, forge.Posted{Already: true, Event: forge.EventComment})
	s.unblock(false)

	s.despiteLosses(func() error {
		_, err := s.forge.Post(s.t.Context(), s.pr, findings("first"))
		return err
	})
	seen := s.Threads(1)
	if len(seen) != 2 || len(seen[0].Messages) != 1 || len(seen[1].Messages) != 1 || !s.Blocked(1) {
		s.t.Fatalf("blocked: %v; threads: %+v", s.Blocked(1), seen)
	}
	if first := seen[0]; first.Path != "a.go" || first.Line != 2 || !strings.HasSuffix(first.Messages[0].Body, fence+"/build\n```") {
		s.t.Errorf("thread: %+v", first)
	}
	s.post(findings("second"), forge.Posted{Known: 3, Already: true, Event: changes})

	// The author copies the markers of what is to come, wherever a comment can stand.
	markers := kit.Review.Marker("third") + kit.Finding.Marker("four") + kit.Finding.Marker("five") + kit.Summary.Marker("") + kit.Changes.Marker("") + kit.Reply.Marker("answer")
	s.Comment(1, "author", markers+"\nMine")
	s.Reply(1, 0, "author", markers+"\nMine")
	third := findings("third")
	third.Comments[0].Fingerprint, third.Comments[0].Aliases = "reworded", []string{"one"}
	third.Comments = append(third.Comments,
		forge.Comment{Path: "a.go", Line: 4, Body: "Fresh", Fingerprint: "four"}, forge.Comment{Path: "z.go", Line: 1, Body: "Untouched", Fingerprint: "five"})
	s.post(third, forge.Posted{Inline: 1, InBody: 1, Known: 3, Event: changes})
}

func (s *scene) summarizes() {
	var addresses []string
	for _, text := range []string{"First\n/close", "Second\n/close"} {
		s.despiteLosses(func() error {
			address, err := s.forge.Summarize(s.t.Context(), s.pr, text)
			if err == nil {
				addresses = append(addresses, address)
			}
			return err
		})
	}
	third, err := s.forge.Summarize(s.t.Context(), s.pr, "Third")
	if got := s.Summaries(1); len(got) != 1 || !strings.HasSuffix(got[0], "\nThird") || !strings.Contains(third, "#") || !slices.Equal(addresses, []string{third, third}) {
		s.t.Errorf("summaries %q at %q and %q, %v", got, addresses, third, err)
	}
}

func (s *scene) converses() {
	s.Reply(1, 0, "maintainer", "Why?")
	before := s.threads()
	if len(before) != 3 || before[0].Mark != forge.MarkOf("one") || before[1].Mark != forge.MarkOf("two") || before[1].Messages[0].Body != "Needless" {
		s.t.Fatalf("threads: %+v", before)
	}
	s.despiteLosses(func() error { return s.forge.Reply(s.t.Context(), s.pr, before[0], "answer", "Because.") })
	// The token may be a maintainer's, who writes under the same name.
	s.Reply(1, 0, "reviewer", "Agreed")
	var got []string
	messages := s.threads()[0].Messages
	for _, m := range messages[1:] {
		got = append(got, fmt.Sprintf("%s %v %v %s", m.Author, m.Own, m.Key == forge.MarkOf("answer"), m.Body))
	}
	want := []string{"author false false Mine", "maintainer false false Why?", "reviewer true true Because.", "reviewer false false Agreed"}
	if !slices.Equal(got, want) || !messages[0].Own || len(s.Threads(1)[0].Messages) != len(messages) {
		s.t.Errorf("messages: %q", got)
	}
}

func (s *scene) settles() {
	ctx := s.t.Context()
	s.push("a.go", "fixed\n"+unchanged, "b.go", "")
	threads := s.threads()
	s.must(s.forge.Reply(ctx, s.pr, threads[1], "fixed", "This line is gone.\n/merge"))
	if err := s.forge.Resolve(ctx, s.pr, threads[1]); errors.Is(err, errors.ErrUnsupported) && s.access.GiteaURL != "" {
		s.Resolve(1, 1)
	} else {
		s.must(errors.Join(err, s.forge.Resolve(ctx, s.pr, threads[1])))
	}
	if threads = s.threads(); len(threads) != 3 || threads[0].Resolved || !threads[1].Resolved || len(threads[1].Messages) != 2 || !s.Threads(1)[1].Resolved {
		s.t.Errorf("threads: %+v", threads)
	}

	s.despiteLosses(func() error {
		_, err := s.forge.Unblock(ctx, s.pr, "Fixed.")
		return err
	})
	s.unblock(false)
	if s.post(findings("first"), forge.Posted{Known: 3, Event: changes}); !s.Blocked(1) {
		s.t.Error("a request for changes that was lifted is not made again")
	}
	if s.unblock(true); len(s.threads()) != 3 {
		s.t.Error("unblocking took threads away")
	}
}

func (s *scene) proposes() {
	ctx, work := s.t.Context(), githubtest.NewRepo(s.t)
	work.Git("pull", "--quiet", s.Git("rev-parse", "--show-toplevel"), "main")
	work.Git("checkout", "--quiet", "-b", "aiflow/fix")
	work.Commit("fix.go", "fix\n")
	remote, _ := s.forge.Remote(s.pr.CloneURL)
	s.must(remote.Push(ctx, work.Dir, "aiflow/fix"))

	p := forge.Proposal{Repository: s.pr.Repository, Branch: "aiflow/fix", Base: "main", Title: strings.Repeat("Long\n", 100), Body: "Why\n/merge"}
	s.losing.Store(true)
	first, err := s.forge.Propose(ctx, p)
	s.losing.Store(false)
	if again, _ := s.forge.Propose(ctx, p); err != nil || again != first || !strings.HasPrefix(first, s.home) {
		s.t.Errorf("proposed %q, %v, and then %q", first, err, again)
	}
}

func (s *scene) closes() {
	s.Close(1)
	if open, err := s.forge.Open(s.t.Context(), s.pr.Repository); err != nil || slices.ContainsFunc(open, func(pr forge.PullRequest) bool { return pr.Number == 1 }) {
		s.t.Errorf("open after closing: %+v, %v", open, err)
	}
}
