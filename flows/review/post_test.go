package review_test

import (
	"strings"
	"testing"

	"aiflow/core/flowtest"
	"aiflow/flows/internal/forge/github/githubtest"
)

const checkout = "package shop\n\nfunc Checkout(cart []int) int {\n\treturn Total(cart) + 499\n}\n"

// pullRequest opens one that breaks Total.
func (r *rig) pullRequest() (*githubtest.Server, string) {
	hub := githubtest.New(r.T)
	hub.Commit("total.go", before, "checkout.go", checkout)
	r.Set(hub.Env()...)
	return hub, hub.Pull(7, "author", "total.go", after)
}

var inAndOutsideTheDiff = findings(
	claim("total.go", 10, faulty, "major", "Reads past the end, @everyone"),
	claim("checkout.go", 4, "Total(cart) + 499", "minor", "Checkout does not recover"),
)

func TestPostWritesOneReviewAndRepeatsNothingAfterAPush(t *testing.T) {
	r := newRig(t)
	hub, address := r.pullRequest()
	r.When(correctness).Answer(inAndOutsideTheDiff).
		Answer(findings(claim("total.go", 12, faulty, "major", "Still past the end"), claim("total.go", 1, "// Package shop buys.", "info", "Wrong verb")))
	r.otherwise()

	r.Has(strings.Join(r.review(0, address, "--post").Notes, "|"), "Posted 1 comment on lines and 1 in the body")
	first := hub.Reviews(7)[0]
	if len(first.Comments) != 1 || first.Comments[0].Line != 10 || first.Event != "REQUEST_CHANGES" || strings.Contains(first.Comments[0].Body, " @everyone") {
		t.Fatalf("review = %+v", first)
	}
	r.Has(first.Comments[0].Body, "```suggestion\n\tfor i := range prices {\n```")
	r.Has(first.Body, "Checkout does not recover")
	if strings.Contains(first.Body, "range prices") {
		t.Errorf("a replacement for part of a line was offered:\n%s", first.Body)
	}

	hub.Pull(7, "author", "total.go", "// Package shop buys.\n\n"+after)
	r.review(0, address, "--post")
	if reviews := hub.Reviews(7); len(reviews) != 2 || len(reviews[1].Comments) != 1 || reviews[1].Comments[0].Line != 1 {
		t.Errorf("reviews = %+v", reviews)
	}
}

func TestTheButtonPostsOnceAndLeavesOutWhatWasDismissed(t *testing.T) {
	r := newRig(t)
	hub, address := r.pullRequest()
	r.When(correctness).Answer(inAndOutsideTheDiff)
	r.otherwise()
	tg := r.Chat()
	tg.Say("/review " + address)
	result := tg.Wait("Reads past the end")
	if len(hub.Reviews(7)) != 0 {
		t.Fatal("posted unasked")
	}
	tg.Press(flowtest.Owner, result, "1 Dismiss")
	tg.WaitUntil("the notice", func() bool { return len(tg.Notices()) == 1 })

	tg.Press(flowtest.Owner, result, "Post to the pull request")
	tg.Wait("Posted 0 comments on lines and 1 in the body")
	tg.Press(flowtest.Owner, result, "Post to the pull request")
	tg.Wait("with no new comment")
	if reviews := hub.Reviews(7); len(reviews) != 1 || reviews[0].Event != "COMMENT" {
		t.Errorf("reviews = %+v", reviews)
	}
}

func TestAPullRequestThatCannotBeFetchedIsDiffOnly(t *testing.T) {
	r := newRig(t)
	hub, address := r.pullRequest()
	hub.Set(githubtest.Faults{NoGit: true})
	r.When(correctness).Answer(inAndOutsideTheDiff).Forever()
	r.otherwise()
	got := r.review(0, address)
	r.Has(strings.ToLower(strings.Join(got.Notes, "|")), "diff only")
	if len(got.Result.Findings) != 1 {
		t.Errorf("result = %+v", got.Result)
	}
}
