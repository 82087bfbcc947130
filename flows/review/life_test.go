package review_test

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"

	"aiflow/core/app"
	"aiflow/core/flowtest/apptest"
	"aiflow/flows/internal/forge/gitea/giteatest"
	"aiflow/flows/repos"
	"aiflow/flows/review"
)

// asProgram has the test binary be aiflow, for a test that kills it.
const asProgram = "AIFLOW_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		app.Main(review.Flow(), repos.Flow())
	}
	m.Run()
}

// serveThroughKills starts the daemon, and starts it again whenever it ends. kill ends it as kill -9 does.
func (r *rig) serveThroughKills() (kill func()) {
	self, err := os.Executable()
	r.Must(err)
	var daemon atomic.Pointer[os.Process]
	var log apptest.Buffer
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		for r.Context().Err() == nil {
			cmd := exec.CommandContext(r.Context(), self, "serve")
			cmd.Env, cmd.Stderr = append([]string{asProgram + "=1"}, r.Env...), &log
			if cmd.Start() != nil {
				return
			}
			daemon.Store(cmd.Process)
			if _ = cmd.Wait(); cmd.ProcessState.Exited() { // and was not killed
				return
			}
		}
	}()
	r.Cleanup(func() {
		if <-ended; r.Failed() {
			r.Log(log.String())
		}
	})
	return func() { _ = daemon.Load().Kill() }
}

func TestAPullRequestsWholeLifeOnGiteaThroughKills(t *testing.T) {
	r := newRig(t)
	gitea := giteatest.New(t)
	gitea.Commit("total.go", before, "checkout.go", checkout)
	gitea.AllowWrite("member")
	gitea.Pull(1, "member", "old.go", "package shop\n")
	r.Set(gitea.Env()...)
	r.Config("review: {watch_every: 300ms}")
	r.Run(0, "repos", "add", "app", gitea.CloneURL, "--watch", "--post")
	r.When(correctness).Answer(`{"summary":"Lengthens the loop.",` + offByOne[1:])
	r.When(respondent).Answer(`{"reply":"It fails for every cart."}`)
	r.otherwise()

	// The daemon dies after each of its writes, before it has heard that Gitea did it.
	var kills atomic.Int32
	kill := r.serveThroughKills()
	gitea.AfterWrite(func(*http.Request) bool {
		kills.Add(1)
		kill()
		return true
	})
	summaryHas := func(words string) func() bool {
		return func() bool { return strings.Contains(fmt.Sprint(gitea.Summaries(2)), words) }
	}
	gitea.Pull(2, "member", "total.go", after)
	r.Eventually("the review", summaryHas("1 open finding"))
	if !gitea.Blocked(2) {
		t.Fatal("a serious finding does not block")
	}
	gitea.Reply(2, 0, "member", "When does this fail?")
	r.Eventually("the answer", func() bool { return strings.Contains(fmt.Sprint(gitea.Threads(2)), "It fails for every cart.") })
	gitea.Pull(2, "member", "total.go", strings.Replace(after, faulty, "for i := range prices {", 1))
	r.Eventually("the second review", summaryHas("0 open findings"))
	r.Eventually("the runs to end", func() bool { return strings.Count(r.Run(0, "runs", "--json").Stdout, `"status": "done"`) >= 3 })

	threads := gitea.Threads(2)
	if len(threads) != 1 || len(gitea.Summaries(2)) != 1 || gitea.Blocked(2) || kills.Load() < 6 || len(gitea.Summaries(1)) > 0 {
		t.Fatalf("after %d kills: threads %+v, summaries %q", kills.Load(), threads, gitea.Summaries(2))
	}
	said := fmt.Sprint(threads[0].Messages)
	for _, once := range []string{"Reads past the end", "It fails for every cart."} {
		if strings.Count(said, once) != 1 {
			t.Errorf("%q is not there once: %s", once, said)
		}
	}
	if closings := strings.Count(said, "no longer open"); closings > 1 || closings == 0 && !threads[0].Resolved {
		t.Errorf("the thread was not closed once: %s", said)
	}
	if n := len(r.Requests()); n != 8 {
		t.Errorf("the model was asked %d times, for two reviews, one chair and one answer", n)
	}
}
