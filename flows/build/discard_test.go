package build_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"aiflow/core/flowtest"
)

// showsButtons waits until a message has exactly these buttons.
func showsButtons(tg *flowtest.Telegram, m flowtest.TelegramMessage, labels ...string) {
	tg.WaitUntil("the buttons to change", func() bool {
		sent := tg.Sent()
		now := sent[slices.IndexFunc(sent, func(other flowtest.TelegramMessage) bool { return other.ID == m.ID })]
		return slices.EqualFunc(slices.Concat(now.Buttons...), labels, func(key flowtest.TelegramButton, label string) bool { return key.Label == label })
	})
}

func TestDiscardAsksFirstAndIsGoneAfterApply(t *testing.T) {
	r := newRig(t)
	r.Run(0, "repos", "add", "calc", r.repo.Dir)
	patch := []byte(r.Read(r.patch("calc.py", double, "test_double.py", doubleTest)))
	tg := r.serve()
	tg.Post(flowtest.TelegramMessage{Text: "/build calc", FileName: "double.patch", File: patch})
	built := offer(tg, "Apply", 1)
	press := func(m flowtest.TelegramMessage, label string) { tg.Press(flowtest.Owner, m, label) }
	askToDiscard := func(m flowtest.TelegramMessage) (question flowtest.TelegramMessage) {
		earlier := len(tg.Sent())
		press(m, "Discard")
		tg.WaitUntil("the question", func() bool {
			later := tg.Sent()[earlier:]
			i := slices.IndexFunc(later, func(m flowtest.TelegramMessage) bool { return strings.HasPrefix(m.Text, "Discard this build?") })
			if i >= 0 {
				question = later[i]
			}
			return i >= 0
		})
		return question
	}

	press(askToDiscard(built), "Keep it")
	tg.Wait("Kept")

	// The question is still open when the change is applied.
	asked := askToDiscard(built)
	press(built, "Apply")
	showsButtons(tg, built, "Revise")
	press(asked, "Discard it")
	r.Has(tg.Wait("Not discarded").Text, "Committed to the branch aiflow/")

	tg.Post(flowtest.TelegramMessage{Text: "/build calc", FileName: "double.patch", File: patch})
	second := offer(tg, "Apply", 1)
	press(askToDiscard(second), "Discard it")
	r.Has(tg.Wait("Discarded:").Text, "patch stays")
	showsButtons(tg, second)
}

func TestABuildsPageSaysWhereItWasApplied(t *testing.T) {
	r := newRig(t)
	id := r.build(0, "--patch", r.patch("calc.py", double, "test_double.py", doubleTest)).RunID
	b := r.openDashboard()
	b.do(chromedp.Navigate(b.url+"/runs/"+id), chromedp.SendKeys(chromedp.CSS("[name=token]"), httpToken+"\r"))
	b.shows("#press", "Discard")
	b.press("#press button:last-child")
	b.shows(".question h2", "Discard this build?")

	b.do(chromedp.Navigate(b.url + "/runs/" + id))
	b.shows("#press", "Discard")
	r.Run(0, "build-apply", id)
	b.shows(".report", "Committed to the branch aiflow/")
	b.until(`document.querySelector("#press").innerText.trim() === "Revise"`)
	shown := r.Run(0, "runs", "show", id).Stdout
	r.Has(shown, "Committed to the branch aiflow/")
}
