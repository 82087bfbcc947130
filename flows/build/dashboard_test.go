package build_test

import (
	"testing"

	"github.com/chromedp/chromedp"
)

func TestABuildIsStartedWatchedAndApprovedInABrowser(t *testing.T) {
	s, release := newRig(t).studio("tiny"), make(chan struct{})
	s.swap("spec.json", "Punctuation is part", `<img src=x onerror=alert(1)> Punctuation is part`)
	s.When(analyst).Answer(s.files["spec.json"]).After(release)
	s.play()
	b := s.openDashboard()
	b.do(chromedp.EmulateViewport(phone, 740), chromedp.Navigate(b.url+"/start?flow=build"))
	b.do(chromedp.SendKeys(chromedp.CSS("[name=token]"), httpToken+"\r"))
	b.shows("#start", "Start build")
	b.fitsAPhone()
	b.do(chromedp.SendKeys(chromedp.CSS("[name=arg-TASK]"), s.request()), chromedp.Click(chromedp.CSS(`[name="--plan"]`)))
	b.press("#start")

	// The page is not loaded again until there is a question to answer.
	b.until(`document.querySelector(".lane rect.flying") && (window.watching = true)`)
	b.shows("h1", "running")
	b.press("summary.lane")
	close(release)
	b.shows(".question h2", architecture)
	b.until(`window.watching && document.querySelector(".timeline details").open && document.activeElement.matches("summary.lane")`)
	b.shows(".files", "<img src=x onerror=alert(1)> Punctuation")
	b.shows("#menu .count", "1")
	b.fitsAPhone()

	// A question that is answered elsewhere stays on the page, and takes no answer.
	b.do(chromedp.SendKeys(chromedp.CSS("[name=notes]"), "half a thought"))
	s.Run(3, "runs", "revise", "last", "keep it tiny")
	b.shows("[data-stale]", "no longer open")
	b.until(`document.querySelector("[value=approve]").disabled && document.querySelector("[name=notes]").value === "half a thought"`)
	b.press(`#menu [href="/approvals"]`)
	b.shows("h1", "Approvals")
	b.press("[value=approve]")

	b.shows(".question h2", asBuilt)
	b.shows(".diff .add", "export function countWords")
	b.until(`getComputedStyle(document.querySelector(".diff .add")).backgroundColor !== "rgba(0, 0, 0, 0)"`)
	b.fitsAPhone()
	b.press("[value=approve]")
	b.shows(".report h2", "Word counter is built")
	s.Has(s.Read(s.json(0, "runs", "show", "last").Result.Repo, "cli.js"), "countWords")

	b.press(`[id="lane-analyst"] summary`)
	b.press(`[id="lane-analyst"] .steps a`)
	b.shows(".message", s.request())
	b.fitsAPhone()
	for _, page := range [][3]string{
		{"/panels/scorecard", "td", "100/100"}, {"/panels/feeds-health", "h2", "0 feeds"}, {"/spend", ".line", "architect"},
		{"/schedules", "h2", "No schedules"}, {"/evals", "h2", "No comparison"}, {"/", ".rows", "Word counter is built"},
	} {
		b.do(chromedp.Navigate(b.url + page[0]))
		b.shows(page[1], page[2])
		b.fitsAPhone()
	}
	b.do(chromedp.KeyEvent("/nothing"))
	b.shows("#runs", "No run matches")

	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.complaints) > 0 {
		t.Errorf("the console has %q", b.complaints)
	}
}
