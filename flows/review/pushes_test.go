package review_test

import (
	"fmt"
	"strings"
	"testing"

	"aiflow/core/flowtest"
	"aiflow/flows/internal/forge/github/githubtest"
)

// followed has posted a major finding on the loop, and reviews each later push as a watch does.
func (r *rig) followed() (hub *githubtest.Server, review func() outcome) {
	hub, address := r.pullRequest()
	r.When(correctness).Answer(offByOne)
	review = func() outcome { return r.review(0, address, "--scheduled", "--post") }
	return hub, review
}

// rebase replaces the pull request's commits by one on a newer main.
func rebase(hub *githubtest.Server, files ...string) {
	hub.Commit()
	hub.Git("checkout", "--quiet", "--detach")
	hub.SetHead(7, hub.Commit(files...))
}

func titles(o outcome) string {
	var all []string
	for _, f := range o.Result.Findings {
		all = append(all, fmt.Sprintf("%s %s (%s)", f.Severity, f.Title, f.File))
	}
	return strings.Join(all, "; ")
}

func TestAFindingFollowsItsCodeThroughRebasesAndEndsWithIt(t *testing.T) {
	r := newRig(t)
	hub, review := r.followed()
	r.otherwise()
	review()
	rebase(hub, "sum.go", after)
	if got := titles(review()); got != "major Reads past the end (sum.go)" || !hub.Blocked(7) {
		t.Errorf("after a move: %s", got)
	}
	rebase(hub, "checkout.go", checkout+"// Done.\n")
	if got := titles(review()); got != "" || hub.Blocked(7) {
		t.Errorf("after its commit was dropped: %s", got)
	}
	rebase(hub, "checkout.go", strings.Replace(checkout, "\treturn", "// Done.\n\treturn", 1))
	if fates := review().fates(); fates["checkout.go"] != "reviewed" {
		t.Errorf("a line that has only moved: %q", fates)
	}
}

func TestAHeadThatComesBackIsNotPaidForAgain(t *testing.T) {
	r := newRig(t)
	hub, review := r.followed()
	r.otherwise()
	review()
	first := hub.Git("rev-parse", "refs/pull/7/head")
	hub.Pull(7, "author", "total.go", strings.Replace(after, faulty, "for i := range prices {", 1))
	review()
	asked := len(r.Requests())
	hub.SetHead(7, first)
	if got := titles(review()); got == "" || !hub.Blocked(7) || len(r.Requests()) != asked {
		t.Errorf("%d more calls found %q", len(r.Requests())-asked, got)
	}
}

func TestANewFaultOfALineStandsBesideItsOldOne(t *testing.T) {
	r := newRig(t)
	hub, review := r.followed()
	r.When(correctness).Answer(findings(claim("total.go", 10, faulty, "minor", "Counts the prices each time")))
	r.otherwise()
	review()
	hub.Pull(7, "author", "total.go", after+"// Done.\n")
	if got := titles(review()); !strings.Contains(got, "Reads past") || !strings.Contains(got, "Counts the prices") || len(hub.Threads(7)) != 2 {
		t.Errorf("%d threads for %s", len(hub.Threads(7)), got)
	}
}

func TestASecretStopsBlockingWhenItIsWaivedOrRemoved(t *testing.T) {
	r := newRig(t)
	hub, address := r.pullRequest()
	r.otherwise()
	review := func() string { return titles(r.review(0, address, "--scheduled", "--post")) }
	hub.Pull(7, "author", "sample.py", secretLine, "keys.py", secretLine)
	review()
	hub.Commit(".aiflow.yml", "review: {allow_secrets: [sample.py]}\n")
	rebase(hub, "total.go", after, "sample.py", secretLine, "keys.py", "token = None\n")
	if got := review(); got != "minor A secret was removed, but earlier commits still have it (keys.py)" || hub.Blocked(7) {
		t.Errorf("open: %s", got)
	}
}

func TestAWatchPostsWhatWasReviewedByHandAndFollowsADismissalInChat(t *testing.T) {
	r := newRig(t)
	r.When(correctness).Answer(offByOne)
	r.otherwise()
	hub, tg := r.watching("--post")
	hub.Edit(1, "Not ready", "", true)
	tg.Say("/review " + hub.Pull(1, "member", "total.go", after))
	result := tg.Wait("Reads past the end")
	hub.Edit(1, "Ready", "", false)
	if r.awaitSummary(hub, 1, "1 open finding"); !hub.Blocked(1) || len(r.Asked(style)) != 1 {
		t.Fatalf("after %d reviews: %+v", len(r.Asked(style)), hub.Reviews(1))
	}
	r.Eventually("the run to end", func() bool { return !strings.Contains(r.Run(0, "runs", "--json").Stdout, `"running"`) })
	tg.Press(flowtest.Owner, result, "1 Dismiss")
	tg.Wait("lifted the request for changes")
}

func TestAWatchedReviewIsTriedAgainAfterAnOutage(t *testing.T) {
	r := newRig(t)
	r.When("").Fail(503).Forever()
	hub, tg := r.watching()
	hub.Pull(2, "member", "total.go", after)
	r.Has(tg.Wait("review-pull failed").Text, "trying again in")
}
