package github_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/forge/github"
	"aiflow/flows/internal/forge/github/githubtest"
)

type scene struct {
	*githubtest.Server
	t      *testing.T
	access forge.Forge
	pr     forge.PullRequest
}

func connect(token, api string) forge.Forge {
	return github.GitHub{GitHubToken: token, GitHubAPIURL: api}.Forge()
}

// open makes a pull request whose only hunk is lines 1 to 4 of a.go.
func open(t *testing.T, author string) *scene {
	t.Parallel()
	s := &scene{Server: githubtest.New(t), t: t}
	s.access = connect(githubtest.Token, s.URL)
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
	s.pr.Hunks = map[string][]forge.Span{"a.go": {{First: 1, Last: 4}}}
}

func (s *scene) post(r forge.Review, want forge.Posted) githubtest.Review {
	s.t.Helper()
	got, err := s.access.Post(s.t.Context(), s.pr, r)
	if want.URL = got.URL; err != nil || got != want || !strings.Contains(got.URL, "#pullrequestreview-") {
		s.t.Fatalf("posted %+v, %v; want %+v", got, err, want)
	}
	all := s.Reviews(1)
	return all[len(all)-1]
}

func twoFindings(key string) forge.Review {
	return forge.Review{Key: key, Body: "Summary", Event: "REQUEST_CHANGES", Comments: []forge.Comment{
		{Path: "a.go", StartLine: 1, Line: 2, Body: "inside", Fingerprint: "one"},
		{Path: "a.go", Line: 20, Body: "outside\n```suggestion\nx\n```", Fingerprint: "two -->"},
	}}
}

func TestACommentOutsideTheHunksGoesIntoTheBody(t *testing.T) {
	for name, last := range map[string]int{"known beforehand": 4, "refused by GitHub": 30} {
		t.Run(name, func(t *testing.T) {
			s := open(t, "author")
			s.pr.Hunks["a.go"][0].Last = last
			got := s.post(twoFindings("k"), forge.Posted{Inline: 1, InBody: 1, Event: "REQUEST_CHANGES"})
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
			s.post(twoFindings("first"), forge.Posted{Inline: 1, InBody: 1, Event: "REQUEST_CHANGES"})
			s.push("author", "b.go", "more\n")
			second := twoFindings("second")
			second.Comments = append(second.Comments, forge.Comment{Path: "a.go", Line: 3, Body: "fresh", Fingerprint: "three"})
			if got := s.post(second, forge.Posted{Inline: 1, Known: 2, Event: "REQUEST_CHANGES"}); strings.Contains(got.Body, "outside") || got.Comments[0].Line != 3 {
				t.Errorf("review: %+v", got)
			}
		})
	}
}

func TestOtherPeoplesMarkersSilenceNothing(t *testing.T) {
	s := open(t, "author")
	want := forge.Posted{Inline: 1, InBody: 1, Event: "REQUEST_CHANGES"}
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
	s.post(twoFindings("k"), forge.Posted{Already: true, Known: 2, Event: "REQUEST_CHANGES"})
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
	s.post(twoFindings("k"), forge.Posted{Inline: 1, InBody: 1, Event: "COMMENT"})
	s.post(twoFindings("k"), forge.Posted{Already: true, Known: 2, Event: "COMMENT"})
}

func TestAPersonsVerdictUnderTheSameAccountStays(t *testing.T) {
	s := open(t, "author")
	s.post(twoFindings("k"), forge.Posted{Inline: 1, InBody: 1, Event: "REQUEST_CHANGES"})
	s.AddReview(1, githubtest.Review{Author: githubtest.Login, Event: "REQUEST_CHANGES", Body: "I agree"})
	if lifted, err := s.access.Unblock(t.Context(), s.pr, "Fixed"); !lifted || err != nil {
		t.Fatal(lifted, err)
	}
	s.post(twoFindings("k"), forge.Posted{Already: true, Known: 2, Event: "COMMENT"})
	if reviews := s.Reviews(1); reviews[0].Dismissal != "Fixed" || reviews[1].Dismissal != "" || !s.Blocked(1) {
		t.Errorf("reviews: %+v", reviews)
	}
}

func TestWhatTheReleasePostedIsKnown(t *testing.T) {
	s := open(t, "author")
	s.AddReview(1, githubtest.Review{
		Author: githubtest.Login, Event: "REQUEST_CHANGES", Body: "<!-- aiflow:review:8254c329a92850f6d539dd37 -->\r\n\r\nSummary",
		Comments: []githubtest.Comment{{Path: "a.go", Line: 1, Body: "<!-- aiflow:finding:7692c3ad3540bb803c020b3a -->\n\ninside"}},
	})
	r := twoFindings("k")
	r.Comments = r.Comments[:1]
	s.post(r, forge.Posted{Already: true, Known: 1, Event: "REQUEST_CHANGES"})
}

func TestThreadsAreReadToTheirLastPage(t *testing.T) {
	s := open(t, "author")
	s.Set(githubtest.Faults{Bot: true, NoResolve: true})
	s.AddReview(1, githubtest.Review{Author: "other", Event: "COMMENT", Comments: make([]githubtest.Comment, 120)})
	s.post(twoFindings("k"), forge.Posted{Inline: 1, InBody: 1, Event: "REQUEST_CHANGES"})
	for range 120 {
		s.Reply(1, 120, "helper[bot]", "Noted")
	}
	s.push("author", "a.go", "newer\nstill\n")
	threads, err := s.access.Threads(t.Context(), s.pr)
	if err != nil || len(threads) != 1 || len(threads[0].Messages) != 121 || !threads[0].Outdated {
		t.Fatalf("got %+v, %v", threads, err)
	}
	if first, last := threads[0].Messages[0], threads[0].Messages[120]; !first.Own || last.Own || last.Author != "helper[bot]" {
		t.Errorf("got %+v and %+v", first, last)
	}
	if err := s.access.Resolve(t.Context(), s.pr, threads[0]); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("resolve: %v", err)
	}
}

func TestWhatHasNoRoomIsCountedAndPostedNextTime(t *testing.T) {
	s := open(t, "author")
	long := strings.Repeat("x", 40000)
	r := forge.Review{Key: "k", Comments: []forge.Comment{
		{Path: "a.go", Line: 1, Body: long + "\n```suggestion\n" + long + "\n```", Fingerprint: "1"},
		{Path: "b.go", Line: 1, Body: long, Fingerprint: "2"}, {Path: "c.go", Line: 1, Body: long, Fingerprint: "3"},
	}}
	got := s.post(r, forge.Posted{Inline: 1, InBody: 1, Omitted: 1, Event: "COMMENT"})
	if !strings.Contains(got.Body, "lack of room: 1") || strings.Contains(got.Comments[0].Body, "suggestion") {
		t.Error("the omission is not told, or half a suggestion was posted")
	}
	s.post(r, forge.Posted{InBody: 1, Known: 2, Event: "COMMENT"})
	s.post(forge.Review{Body: long + long, Comments: []forge.Comment{{Path: "d.go", Line: 1, Body: long + long}}}, forge.Posted{InBody: 1, Event: "COMMENT"})
}

func TestRefusalsSayWhatToDo(t *testing.T) {
	s := open(t, "author")
	s.Set(githubtest.Faults{Limited: 2})
	s.post(forge.Review{Event: "REQUEST_CHANGES"}, forge.Posted{Event: "REQUEST_CHANGES"})
	s.Set(githubtest.Faults{Limited: 1, RetryAfter: 3600})
	if _, err := s.access.Post(t.Context(), s.pr, forge.Review{}); !temporary(err) || !strings.Contains(err.Error(), "try again in 1h") {
		t.Errorf("rate limit: %v", err)
	}
	s.AddReview(1, githubtest.Review{Author: githubtest.Login})
	for token, want := range map[string]string{githubtest.Token: "Submit or discard", "": "needs GITHUB_TOKEN", "expired": "valid token"} {
		s.access = connect(token, s.URL)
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
		if remote, takes := connect("t", c.api).Remote(c.address); (remote.Token != "") != c.sent || takes != c.sent {
			t.Errorf("%+v", c)
		}
	}
}

func TestLocate(t *testing.T) {
	for _, address := range []string{"https://github.com/a/b.js/pull/7", "github.com/a/b.js/pull/7/files?w=1#r2", "https://www.github.com/a/b.js/pull/7.diff"} {
		if pr, err := connect("", "").Locate(address); pr == nil || pr.String() != "a/b.js#7" {
			t.Errorf("%s: %v, %v", address, pr, err)
		}
	}
	if pr, err := connect("", "").Locate("refs/remotes/origin/pull/7"); pr != nil || err != nil {
		t.Errorf("a ref: %v, %v", pr, err)
	}
	for api, address := range map[string]string{"": "https://example.org/a/b/pull/7", "https://example.org/api/v3": "https://github.com/a/b/pull/7"} {
		if _, err := connect("", api).Locate(address); err == nil {
			t.Errorf("%s was taken for a pull request of %q", address, api)
		}
	}
}
