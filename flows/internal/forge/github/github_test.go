package github_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"aiflow/flows/internal/forge/github"
	"aiflow/flows/internal/forge/github/githubtest"
)

type scene struct {
	*githubtest.Server
	t      *testing.T
	access github.Access
	pr     github.PullRequest
}

// open makes a pull request whose only hunk is lines 1 to 4 of a.go.
func open(t *testing.T, author string) *scene {
	t.Parallel()
	s := &scene{Server: githubtest.New(t), t: t}
	s.access = github.Access{Token: githubtest.Token, APIURL: s.URL}
	rest := strings.Repeat("same\n", 30)
	s.Commit("a.go", "old\n"+rest)
	s.push(author, "a.go", "new\n"+rest)
	return s
}

func (s *scene) push(author string, files ...string) {
	located, err := s.access.Locate(s.Pull(1, author, files...))
	if err == nil {
		s.pr, err = s.access.Get(s.t.Context(), *located)
	}
	if err != nil {
		s.t.Fatal(err)
	}
	s.pr.Hunks = map[string][]github.Span{"a.go": {{First: 1, Last: 4}}}
}

func (s *scene) post(r github.Review, want github.Posted) githubtest.Review {
	s.t.Helper()
	got, err := s.access.Post(s.t.Context(), s.pr, r)
	if want.URL = got.URL; err != nil || got != want || !strings.Contains(got.URL, "#pullrequestreview-") {
		s.t.Fatalf("posted %+v, %v; want %+v", got, err, want)
	}
	all := s.Reviews(1)
	return all[len(all)-1]
}

func twoFindings(key string) github.Review {
	return github.Review{Key: key, Body: "Summary", Event: "REQUEST_CHANGES", Comments: []github.Comment{
		{Path: "a.go", StartLine: 1, Line: 2, Body: "inside", Fingerprint: "one"},
		{Path: "a.go", Line: 20, Body: "outside\n```suggestion\nx\n```", Fingerprint: "two -->"},
	}}
}

func TestACommentOutsideTheHunksGoesIntoTheBody(t *testing.T) {
	for name, last := range map[string]int{"known beforehand": 4, "refused by GitHub": 30} {
		t.Run(name, func(t *testing.T) {
			s := open(t, "author")
			s.pr.Hunks["a.go"][0].Last = last
			got := s.post(twoFindings("k"), github.Posted{Inline: 1, InBody: 1, Event: "REQUEST_CHANGES"})
			if !strings.Contains(got.Body, "**a.go, line 20**\n\noutside\n```\nx") || got.Comments[0].StartLine != 1 || got.CommitID != s.pr.Head {
				t.Errorf("review: %+v", got)
			}
		})
	}
}

func TestFindingsAreNotPostedAgainAfterAPush(t *testing.T) {
	for _, bot := range []bool{false, true} {
		t.Run(fmt.Sprint("bot ", bot), func(t *testing.T) {
			s := open(t, "author")
			s.Set(githubtest.Faults{Bot: bot})
			for range 120 {
				s.AddReview(1, githubtest.Review{Author: "other", Event: "COMMENT", Comments: []githubtest.Comment{{Body: "on an earlier page"}}})
			}
			s.post(twoFindings("first"), github.Posted{Inline: 1, InBody: 1, Event: "REQUEST_CHANGES"})
			s.push("author", "b.go", "more\n")
			second := twoFindings("second")
			second.Comments = append(second.Comments, github.Comment{Path: "a.go", Line: 3, Body: "fresh", Fingerprint: "three"})
			if got := s.post(second, github.Posted{Inline: 1, Known: 2, Event: "REQUEST_CHANGES"}); strings.Contains(got.Body, "outside") || got.Comments[0].Line != 3 {
				t.Errorf("review: %+v", got)
			}
		})
	}
}

func TestOtherPeoplesMarkersSilenceNothing(t *testing.T) {
	s := open(t, "author")
	want := github.Posted{Inline: 1, InBody: 1, Event: "REQUEST_CHANGES"}
	copied := s.post(twoFindings("k"), want)
	copied.Author = "author"
	s.Pull(2, "author", "a.go", "other\n"+strings.Repeat("same\n", 30))
	s.AddReview(2, copied)
	s.pr.Number = 2
	s.post(twoFindings("k"), want)
}

func TestALostReplyPostsNothingTwice(t *testing.T) {
	s := open(t, "author")
	s.Set(githubtest.Faults{LoseReply: true})
	if _, err := s.access.Post(t.Context(), s.pr, twoFindings("k")); !temporary(err) {
		t.Fatalf("got %v", err)
	}
	s.post(twoFindings("k"), github.Posted{Already: true})
	if n := len(s.Reviews(1)); n != 1 {
		t.Errorf("%d reviews", n)
	}
}

func temporary(err error) bool {
	var fault interface{ Temporary() bool }
	return errors.As(err, &fault) && fault.Temporary()
}

func TestAVerdictThatIsNotAllowedBecomesAComment(t *testing.T) {
	s := open(t, githubtest.Login)
	s.post(twoFindings("k"), github.Posted{Inline: 1, InBody: 1, Event: "COMMENT"})
	s.post(github.Review{Event: "APPROVE"}, github.Posted{Event: "COMMENT"})
	s.Set(githubtest.Faults{Bot: true})
	s.post(github.Review{Event: "APPROVE"}, github.Posted{Event: "COMMENT"})
}

func TestWhatHasNoRoomIsCountedAndPostedNextTime(t *testing.T) {
	s := open(t, "author")
	long := strings.Repeat("x", 40000)
	r := github.Review{Comments: []github.Comment{
		{Path: "a.go", Line: 1, Body: long + "\n```suggestion\n" + long + "\n```", Fingerprint: "1"},
		{Path: "b.go", Line: 1, Body: long, Fingerprint: "2"}, {Path: "c.go", Line: 1, Body: long, Fingerprint: "3"},
	}}
	got := s.post(r, github.Posted{Inline: 1, InBody: 1, Omitted: 1, Event: "COMMENT"})
	if !strings.Contains(got.Body, "lack of room: 1") || strings.Contains(got.Comments[0].Body, "suggestion") {
		t.Error("the omission is not told, or half a suggestion was posted")
	}
	r.Body = "Again"
	s.post(r, github.Posted{InBody: 1, Known: 2, Event: "COMMENT"})
	s.post(github.Review{Body: long + long}, github.Posted{Event: "COMMENT"})
}

func TestRefusalsSayWhatToDo(t *testing.T) {
	s := open(t, "author")
	s.Set(githubtest.Faults{Limited: 2})
	s.post(github.Review{}, github.Posted{Event: "COMMENT"})
	s.Set(githubtest.Faults{Limited: 1, RetryAfter: 3600})
	if _, err := s.access.Post(t.Context(), s.pr, github.Review{}); !temporary(err) || !strings.Contains(err.Error(), "try again in 1h") {
		t.Errorf("rate limit: %v", err)
	}
	s.AddReview(1, githubtest.Review{Author: githubtest.Login})
	for token, want := range map[string]string{githubtest.Token: "Submit or discard", "": "needs GITHUB_TOKEN", "expired": "valid token"} {
		s.access.Token = token
		if _, err := s.access.Post(t.Context(), s.pr, twoFindings("k")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheTokenIsForOneHost(t *testing.T) {
	for _, c := range []struct {
		api, address string
		sent         bool
	}{
		{"", "https://GitHub.com/a/b.git", true},
		{"", "http://github.com/a/b", false},
		{"", "https://github.com.example.org/a/b", false},
		{"", "https://github.com@example.org/a/b", false},
		{"", "git@github.com:a/b.git", false},
		{"https://git.example.org/api/v3", "https://git.example.org/a/b", true},
		{"https://git.example.org/api/v3", "https://github.com/a/b", false},
	} {
		if sent := (github.Access{Token: "t", APIURL: c.api}).Remote(c.address).Token != ""; sent != c.sent {
			t.Errorf("%+v", c)
		}
	}
}

func TestLocate(t *testing.T) {
	for _, address := range []string{"https://github.com/a/b.js/pull/7", "github.com/a/b.js/pull/7/files?w=1#r2", "https://www.github.com/a/b.js/pull/7.diff"} {
		if pr, err := (github.Access{}).Locate(address); pr == nil || pr.String() != "a/b.js#7" {
			t.Errorf("%s: %v, %v", address, pr, err)
		}
	}
	if pr, err := (github.Access{}).Locate("refs/remotes/origin/pull/7"); pr != nil || err != nil {
		t.Errorf("a ref: %v, %v", pr, err)
	}
	for api, address := range map[string]string{"": "https://example.org/a/b/pull/7", "https://example.org/api/v3": "https://github.com/a/b/pull/7"} {
		if _, err := (github.Access{APIURL: api}).Locate(address); err == nil {
			t.Errorf("%s was taken for a pull request of %q", address, api)
		}
	}
}

func TestAFenceInTextProtectsNoAddress(t *testing.T) {
	if got := github.Text("```\ninvented.com/login\n```"); !strings.Contains(got, "\n`invented.com/login`\n") {
		t.Errorf("got %q", got)
	}
}

func TestTextIsInert(t *testing.T) {
	source := []byte(github.Text("@octocat #1 ![a](https://example.org/i) <img src=x> www.example.org a@example.org &#64;x\r# Title\n" +
		"```suggestion\n    indented\n- item\n1. item\n> quote\n[ref]: //example.org\n\\`<b>`` ` <i> `a``b` <u>\n===\n\nuse `a<b> && c`"))
	document := goldmark.New(goldmark.WithExtensions(extension.GFM)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(document, func(n ast.Node, _ bool) (ast.WalkStatus, error) { // the visitor returns no error
		if k := n.Kind(); k != ast.KindDocument && k != ast.KindParagraph && k != ast.KindText && k != ast.KindCodeSpan {
			t.Errorf("%s in:\n%s", k, source)
		}
		return ast.WalkContinue, nil
	})
	if got := string(source); !strings.HasPrefix(got, "`@octocat` ") || !strings.Contains(got, "(`https://example.org/i`)") || strings.Contains(got, "#1") || !strings.HasSuffix(got, "use `a<b> && c`") {
		t.Errorf("got:\n%s", got)
	}
}
