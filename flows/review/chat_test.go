package review_test

import (
	"fmt"
	"strings"
	"testing"

	"aiflow/core/flowtest"
)

func TestADismissedFindingStaysDismissedWhenItsCodeMoves(t *testing.T) {
	r := newRig(t)
	r.commit()
	r.Run(0, "repos", "add", "shop", r.repo)
	r.When(correctness).Answer(offByOne).Answer(findings(claim("total.go", 12, faulty+"\n\t\tsum += prices[i]", "blocker", "Other words")))
	r.otherwise()
	tg := r.Chat()

	tg.Say("/review shop HEAD~1")
	result := tg.Wait("Reads past the end")
	tg.Press(flowtest.Owner, result, "1 Dismiss")
	tg.WaitUntil("the notice", func() bool { return len(tg.Notices()) == 1 })
	r.Has(tg.Notices()[0], "Dismissed")
	tg.WaitUntil("the button's mark", func() bool { return strings.Contains(fmt.Sprint(tg.Sent()), "1 Dismiss ✓") })

	r.write("total.go", "// Package shop sells.\n\n"+after)
	r.commit()
	tg.Say("/review shop HEAD~2")
	r.Has(tg.Wait("1 finding dismissed before").Text, "approve")
}

func TestChatTakesPastedAndAttachedTextButNoPath(t *testing.T) {
	r := newRig(t)
	diff := r.git("diff")
	r.otherwise()
	tg := r.Chat()
	reviews := 0
	reviewed := func(m flowtest.TelegramMessage, wants ...string) {
		t.Helper()
		tg.Post(m)
		reviews++
		tg.WaitUntil("a review", func() bool {
			n := 0
			for _, sent := range tg.Sent() {
				n += strings.Count(sent.Text, "Review of ")
			}
			return n == reviews
		})
		r.Has(r.Asked(style)[reviews-1].Text, wants...)
	}
	reviewed(flowtest.TelegramMessage{Text: "/review\n" + diff}, "## total.go", "  10 +\t"+faulty)
	reviewed(flowtest.TelegramMessage{Text: "/review —max-turns 3\n    run(\"ls --repo 'x\")\n    --diff y"}, "   1 +    run(\"ls --repo 'x\")", "   2 +    --diff y")
	reviewed(flowtest.TelegramMessage{Text: "/review", FileName: "fix.patch", File: []byte(diff)}, "## total.go")
	reviewed(flowtest.TelegramMessage{Text: "/review", FileName: r.repo + "/checkout.go", File: []byte("package other\n")}, "## checkout.go", "   1 +package other")

	for typed, want := range map[string]string{
		"/review --repo " + r.repo:  "--repo: HTTP and chat cannot name files",
		"/review --file total.go":   "attach the file",
		"/repos add here " + r.repo: "address",
		"/review --staged":          "only in the server's shell",
		"/review":                   "review failed",
	} {
		tg.Say(typed)
		tg.Wait(want)
	}
	if listed := r.Run(0, "repos", "list").Stdout; strings.Contains(listed, r.repo) {
		t.Errorf("chat named a path:\n%s", listed)
	}
	tg.Post(flowtest.TelegramMessage{Text: "/review", FileName: "huge.diff", File: make([]byte, 21<<20)})
	tg.Wait("past the 20 MB")
	if len(r.Asked(style)) != reviews {
		t.Error("something on the host was reviewed")
	}
}

func TestDismissingOneFindingHidesNoOther(t *testing.T) {
	r := newRig(t)
	r.write("keys.py", "token = \"ghp_"+"k3Jd9Xq2LmP7vR4tY8wZ1aB5cE6fG0hN2sUi\"\n")
	r.commit()
	r.Run(0, "repos", "add", "shop", r.repo)
	r.When(correctness).Answer(findings(claim("total.go", 7, "sum += 0", "major", "Adds nothing"), claim("total.go", 10, faulty, "info", "A nit"))).
		Answer(findings(claim("total.go", 6, "sum += 0", "major", "Its twin"), claim("total.go", 10, faulty, "blocker", "Reads past the end")))
	r.otherwise()
	tg := r.Chat()
	tg.Say("/review shop HEAD~1")
	for i := range 3 {
		tg.Press(flowtest.Owner, tg.Wait("A nit"), fmt.Sprint(i+1, " Dismiss"))
	}
	tg.WaitUntil("the notices", func() bool { return len(tg.Notices()) == 3 })

	r.write("keys.py", "token = \"ghp_"+"Zz9Yy8Xx7Ww6Vv5Uu4Tt3Ss2Rr1Qq0PpOoNn\"\n")
	r.commit()
	tg.Say("/review shop HEAD~2")
	r.Has(tg.Wait("Reads past the end").Text, "Its twin", "A secret is in the change")
}
