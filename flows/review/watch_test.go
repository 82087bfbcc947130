package review_test

import (
	"fmt"
	"strings"
	"testing"

	"aiflow/core/flowtest"
	"aiflow/flows/internal/forge/github/githubtest"
)

const respondent = "You answer a maintainer"

// watching serves a repository whose pull request 1 was open before.
func (r *rig) watching(flags ...string) (*githubtest.Server, *flowtest.Telegram) {
	hub := githubtest.New(r.T)
	hub.Commit("total.go", before, "checkout.go", checkout)
	hub.AllowWrite("member")
	hub.Pull(1, "member", "old.go", "package old\n")
	r.Set(hub.Env()...)
	r.Config("review: {watch_every: 100ms}")
	r.Has(r.Run(0, append([]string{"repos", "add", "app", hub.CloneURL, "--watch"}, flags...)...).Stdout, "watched", "(1) wait for their next push")
	return hub, r.Chat()
}

func (r *rig) awaitSummary(hub *githubtest.Server, number int, words string) {
	r.Helper()
	r.Eventually("a summary with "+words, func() bool { return strings.Contains(fmt.Sprint(hub.Summaries(number)), words) })
}

func TestAFixLiftsTheRequestForChangesAndResolvesItsThread(t *testing.T) {
	for _, state := range []string{"kept", "lost, as in CI"} {
		t.Run(state, func(t *testing.T) {
			r := newRig(t)
			hub, address := r.pullRequest()
			r.When(correctness).Answer(offByOne)
			r.otherwise()
			if r.review(0, address, "--post"); !hub.Blocked(7) {
				t.Fatal("a serious finding does not block")
			}
			hub.Pull(7, "author", "total.go", strings.Replace(after, faulty, "for i := range prices {", 1))
			if state != "kept" {
				r.UseState(t.TempDir())
			}
			r.Has(strings.Join(r.review(0, address, "--post").Notes, "|"), "resolved 1 thread; lifted the request for changes")
			if threads, summaries := hub.Threads(7), hub.Summaries(7); hub.Blocked(7) || !threads[0].Resolved || len(summaries) != 1 || !strings.Contains(summaries[0], "0 open findings") {
				t.Errorf("threads %+v, summaries %q", threads, summaries)
			}
		})
	}
}

func TestAnIncompleteReviewLiftsNothing(t *testing.T) {
	r := newRig(t)
	hub, address := r.pullRequest()
	r.When(correctness).Answer(offByOne).Fail(400)
	r.otherwise()
	r.review(0, address, "--post")
	hub.Pull(7, "author", "total.go", strings.Replace(after, faulty, "for i := 0; i <= len(prices); i += 1 {", 1))
	if r.review(0, address, "--post"); !hub.Blocked(7) || hub.Threads(7)[0].Resolved {
		t.Errorf("summaries %q", hub.Summaries(7))
	}
}

func TestTheReviewersReadWhatAPullRequestIsFor(t *testing.T) {
	r := newRig(t)
	hub, address := r.pullRequest()
	hub.Edit(7, "Count every price", "<!-- Fixes #9 -->Fixes #3, and see https://example.org/other/app/issues/4.", false)
	hub.AddIssue(3, "The last price is left out", "Carts are a price short.")
	r.otherwise()
	if got := r.review(0, address); len(got.Notes) > 0 {
		t.Errorf("notes: %q", got.Notes)
	}
	r.Has(r.shown(style), "Count every price\n\nFixes #3", "Commit messages:\nchange", "Issue 3:\nThe last price is left out\n\nCarts are a price short.")
}

func TestAWatchedPullRequestIsReadOncePushByPush(t *testing.T) {
	r := newRig(t)
	r.When(correctness).Answer(`{"summary":"Lengthens the loop.",` + offByOne[1:]).Answer(`{"summary":"Adds notes.","findings":[]}`)
	r.When("+\tprices = append(prices, 0)").OnModel("gpt-4.1-mini").Answer(`{"refuted":[{"id":"e1","reason":"There is one more now."}]}`)
	r.otherwise()
	hub, tg := r.watching("--post")
	hub.Pull(2, "member", "total.go", after, "notes.txt", "first line\n"+strings.Repeat("\n", 9))
	r.Has(tg.Wait("Reads past the end").Text, "Lengthens the loop.", "Posted 1 comment")

	hub.Pull(2, "member", "notes.txt", "first line\n"+strings.Repeat("\n", 9)+"second line\n")
	r.awaitSummary(hub, 2, "The latest push: Adds notes.")
	r.Lacks(r.Asked(style)[1].Text, "+first line", "## total.go")
	if r.Has(hub.Summaries(2)[0], "Lengthens the loop.", "1 open finding"); !hub.Blocked(2) || len(hub.Reviews(2)) != 1 {
		t.Errorf("reviews = %+v", hub.Reviews(2))
	}

	// The fix leaves the quoted line as it is, so the chair must say.
	hub.Pull(2, "member", "total.go", strings.Replace(after, "\tsum := 0\n", "\tsum := 0\n\tprices = append(prices, 0)\n", 1))
	tg.Wait("No longer open: Reads past the end")
	if hub.Blocked(2) || !hub.Threads(2)[0].Resolved || len(hub.Summaries(2)) != 1 || len(r.Asked(style)) != 3 || len(hub.Summaries(1)) > 0 {
		t.Errorf("after %d reviews: %+v", len(r.Asked(style)), hub.Threads(2))
	}
}

func TestAfterAMergeFromTheBaseOnlyThePullRequestsOwnNewWorkIsRead(t *testing.T) {
	r := newRig(t)
	hub, address := r.pullRequest()
	r.otherwise()
	r.review(0, address, "--scheduled")
	hub.Commit("upstream.go", "package shop // from main\n")
	hub.Git("checkout", "--quiet", "--detach", "refs/pull/7/head")
	hub.Git("merge", "--quiet", "--no-edit", "main")
	hub.SetHead(7, hub.Commit("mine.go", "package shop // mine\n"))
	for _, want := range []string{"map[mine.go:reviewed]", "map[]"} {
		if got := fmt.Sprint(r.review(0, address, "--scheduled").fates()); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestDraftsAndStrangersWait(t *testing.T) {
	r := newRig(t)
	r.otherwise()
	hub, tg := r.watching()
	hub.Edit(1, "Not ready", "", true)
	hub.Pull(1, "member", "draft.go", "package draft\n")
	hub.Pull(2, "stranger", "first.go", "package first\n")
	asked := tg.Wait("#2 by stranger")
	hub.Pull(2, "stranger", "second.go", "package second\n")
	tg.WaitUntil("a second question", func() bool { return strings.Count(fmt.Sprint(tg.Sent()), "wait for your word") > 2 })
	again := tg.Sent()[len(tg.Sent())-1]
	tg.Press(flowtest.Owner, asked, "1 Review")
	if tg.Wait("has had a push since you were asked"); len(r.Requests()) > 0 {
		t.Fatal("a model was asked without the owner's word")
	}
	tg.Press(flowtest.Owner, again, "1 Review")
	tg.Wait("Review of acme/app#2")
	hub.Edit(1, "Ready", "", false)
	if tg.Wait("Review of acme/app#1"); len(r.Asked(style)) != 2 || len(hub.Summaries(1))+len(hub.Summaries(2)) > 0 {
		t.Errorf("%d reviews, and the summaries %q", len(r.Asked(style)), hub.Summaries(2))
	}
}

func TestAMaintainersReplyIsAnsweredAndADismissalInformsLaterReviews(t *testing.T) {
	r := newRig(t)
	r.When(correctness).Answer(offByOne).Answer(findings(claim("round.go", 1, "package round", "minor", "Another matter")))
	r.When(respondent).Answer(`{"reply":"It is not mine.","dismissal":"Just drop it."}`).Answer(`{"reply":"At i == len(prices), @everyone."}`).
		Answer(`{"reply":"Understood.","dismissal":"carts end in a sentinel"}`)
	r.otherwise()
	hub, tg := r.watching("--post")
	hub.Pull(2, "member", "total.go", after)
	tg.Wait("Reads past the end")
	hub.Reply(2, 0, "stranger", "Just drop it.")
	hub.Reply(2, 0, "member", "When does this fail?")
	tg.Wait("At i == len(prices)")
	if messages := hub.Threads(2)[0].Messages; len(messages) != 4 || strings.Contains(messages[3].Body, " @everyone") || !hub.Blocked(2) {
		t.Fatalf("thread = %+v", messages)
	}
	r.Lacks(r.Asked(respondent)[0].Text, "Just drop it.")

	// The token may be the maintainer's own.
	hub.Reply(2, 0, githubtest.Login, "Intended: carts end in a sentinel.")
	if tg.Wait("Dismissed: carts end in a sentinel"); hub.Blocked(2) || !hub.Threads(2)[0].Resolved {
		t.Errorf("thread = %+v", hub.Threads(2))
	}
	hub.Pull(3, "member", "round.go", "package round\n")
	tg.Wait("Another matter")
	r.Has(r.Asked(chair)[1].Text, "- Reads past the end (total.go): carts end in a sentinel")
}

func TestAWatchThatFailsIsToldOnceAndSoIsItsRecovery(t *testing.T) {
	r := newRig(t)
	hub, tg := r.watching()
	hub.Set(githubtest.Faults{Limited: 8, RetryAfter: 3600})
	r.Has(tg.Wait("Watching pull requests fails").Text, "app: ", "rate limit")
	if tg.Wait("Watching pull requests works again"); len(tg.Sent()) != 2 {
		t.Errorf("sent %+v", tg.Sent())
	}
	r.Has(r.Run(0, "repos", "add", "app", hub.CloneURL, "--post").Stdout, "watched and posted to")
	r.Lacks(r.Run(0, "repos", "add", "app", hub.CloneURL, "--watch=false").Stdout, "watched")
	r.Has(r.Run(1, "repos", "add", "local", r.repo, "--watch").Stderr, "need a repository with an https or ssh address")
}
