package build_test

import (
	"slices"
	"strings"
	"testing"

	"aiflow/core/flowtest"
	"aiflow/flows/internal/forge/github/githubtest"
)

// offer returns the nth message, counted from 1, that has a button.
func offer(tg *flowtest.Telegram, label string, n int) (found flowtest.TelegramMessage) {
	tg.WaitUntil("the button "+label, func() bool {
		offers := slices.DeleteFunc(tg.Sent(), func(m flowtest.TelegramMessage) bool {
			return !slices.ContainsFunc(slices.Concat(m.Buttons...), func(key flowtest.TelegramButton) bool { return key.Label == label })
		})
		if len(offers) >= n {
			found = offers[n-1]
		}
		return len(offers) >= n
	})
	return found
}

func TestChatBuildsRevisesAndOpensAPullRequest(t *testing.T) {
	r, server := newRig(t), githubtest.New(t)
	server.Commit("calc.py", calc, "test_calc.py", calcTest)
	r.Set(server.Env()...)
	r.Run(0, "repos", "add", "calc", server.CloneURL, "--push")
	r.doubles()
	tg := r.serve()

	tg.Say("/build calc add double — it's for @everyone")
	first := offer(tg, "Apply", 1)
	r.Has(first.Text, "passed the gate", "2 tests passed", "test_double.py")
	tg.WaitUntil("the patch", func() bool {
		return slices.ContainsFunc(tg.Sent(), func(m flowtest.TelegramMessage) bool { return m.FileName == "change.patch" })
	})

	r.decide("coder", "finish")
	r.writes(coder, "README.md", "# calc\n")
	tg.Press(flowtest.Owner, first, "Revise")
	tg.Post(flowtest.TelegramMessage{ReplyTo: tg.Wait("What should change?").ID, Text: "document it"})
	second := offer(tg, "Apply", 2)
	r.Has(r.Asked(supervisor)[1].Text, "add double — it's for", "asks: document it", "+def double")

	tg.Press(flowtest.Owner, first, "Discard")
	tg.Press(flowtest.Owner, tg.Wait("Discard this build?"), "Discard it")
	tg.Wait("Discarded")
	tg.Press(flowtest.Owner, first, "Apply")
	tg.Wait("was discarded")
	tg.Press(flowtest.Owner, second, "Apply")
	tg.Press(flowtest.Owner, second, "Apply")
	tg.WaitUntil("both answers", func() bool {
		return len(slices.DeleteFunc(tg.Sent(), func(m flowtest.TelegramMessage) bool { return !strings.Contains(m.Text, "a pull request") })) == 2
	})
	opened := server.Proposals()
	if len(opened) != 1 || opened[0].Base != "main" {
		t.Fatalf("opened %+v", opened)
	}
	r.Has(opened[0].Body, "`@everyone`")
	r.Lacks(opened[0].Body, " @everyone")
	if got := server.Git("diff", "--name-only", "main", opened[0].Head); got != "README.md\ncalc.py\ntest_double.py" {
		t.Errorf("the branch changes %q", got)
	}
}

func TestAWaiverIsAButtonAndApplyMakesABranch(t *testing.T) {
	r := newRig(t)
	r.Run(0, "repos", "add", "calc", r.repo.Dir)
	patch := r.Read(r.patch("calc.py", "def add(a, b):\n    return b + a\n"))
	tg := r.serve()

	tg.Post(flowtest.TelegramMessage{Text: "/build calc", FileName: "swap.patch", File: []byte(patch)})
	refused := offer(tg, "Accept as a refactor", 1)
	r.Has(refused.Text, "did not pass")
	tg.Press(flowtest.Owner, refused, "Accept as a refactor")
	passed := offer(tg, "Apply", 1)
	r.Has(passed.Text, "Waived by you")
	tg.Press(flowtest.Owner, passed, "Apply")
	tg.Wait("Committed to the branch aiflow/apply-a-patch-")
	r.Has(r.repo.Git("show", r.repo.Git("branch", "--list", "aiflow/*", "--format=%(refname)")+":calc.py"), "b + a")
	r.untouched()
	showsButtons(tg, passed, "Revise")

	r.decide("finish")
	tg.Post(flowtest.TelegramMessage{ReplyTo: passed.ID, Text: "anything else?"})
	offer(tg, "Apply", 1)

	for typed, want := range map[string]string{
		"/build calc":                          "/build ALIAS task",
		"/build add a flag":                    `/build ALIAS task, and no repository is named "add": choose from calc`,
		"/build --repo /tmp add a flag":        "chat cannot name files",
		"/build calc --test-cmd true add more": "only in the server's shell",
	} {
		tg.Say(typed)
		tg.Wait(want)
	}
}

func TestAFindingsFixButtonStartsABuild(t *testing.T) {
	r := newRig(t)
	r.repo.Commit("calc.py", strings.Replace(double, "2 * n", "3 * n", 1))
	r.Run(0, "repos", "add", "calc", r.repo.Dir)
	r.doubles()
	r.When("").Func(func(request flowtest.Request) flowtest.Reply {
		if strings.Contains(request.System, `"findings"`) {
			return flowtest.Reply{Answer: `{"findings":[{"file":"calc.py","line":6,"quote":"return 3 * n","severity":"minor",` +
				`"category":"correctness","title":"Triples","failure":"double(4) is 12.","fix":"Multiply by 2."}]}`}
		}
		return flowtest.Reply{Answer: `{"refuted":[]}`}
	}).Forever()
	tg := r.serve()
	tg.Say("/review calc HEAD~1")
	tg.Press(flowtest.Owner, offer(tg, "1 Fix", 1), "1 Fix")
	r.Has(offer(tg, "Apply", 1).Text, "passed the gate")
	r.Has(r.Asked(supervisor)[0].Text, "double(4) is 12.")
}
