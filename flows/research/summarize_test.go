package research

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"aiflow/core/flowtest"
	"aiflow/core/flowtest/apptest"
	"aiflow/flows/internal/cite"
)

const (
	toReader = "You read a document"
	toPicker = "You pick the points"
)

var (
	sourceID = regexp.MustCompile(`\[(s[0-9a-f]{6})\]`)
	facts    = regexp.MustCompile(`Kiln number (\d+) was fired in the spring\.`)
)

// noteFacts notes up to most of the facts in a request.
func noteFacts(req flowtest.Request, most int) flowtest.Reply {
	var list []cite.Note
	for _, quote := range facts.FindAllString(req.Messages[0].Text, most) {
		list = append(list, cite.Note{Claim: quote, Source: sourceID.FindStringSubmatch(req.Text)[1], Quote: quote})
	}
	return flowtest.Reply{Answer: notes(list...)}
}

func (r *rig) readsAndWrites() {
	r.judgeAgrees()
	r.When(toReader).Func(func(req flowtest.Request) flowtest.Reply { return noteFacts(req, maxNotes) }).Forever()
	r.When(toWriter).Say("They were fired in spring [1].").Forever()
}

// shown returns the numbers of the facts that an agent was shown, each once and in order.
func (r *rig) shown(agent string) []int {
	var numbers []int
	for _, req := range r.asked(agent) {
		for _, match := range facts.FindAllStringSubmatch(req.Messages[0].Text, -1) {
			if n, _ := strconv.Atoi(match[1]); !slices.Contains(numbers, n) {
				numbers = append(numbers, n)
			}
		}
	}
	return numbers
}

func TestASummaryReadsEveryPartAndCoversTheWhole(t *testing.T) {
	r := newRig(t)
	page := r.Page("kilns", article(300))
	r.readsAndWrites()
	out := r.json(0, "summarize", strings.Replace(page.URL, "://", "://me:hunter2@", 1))
	if read := r.shown(toReader); len(read) != 300 {
		t.Errorf("%d of 300 paragraphs were read", len(read))
	}
	written := r.shown(toWriter)
	for i, n := range append(written, 300)[1:] {
		if n < written[i] || n-written[i] > 16 || written[0] > 0 {
			t.Fatalf("the writer's notes are out of order, or pass over a part: %v", written)
		}
	}
	if len(out.Notes) > 0 || len(out.Result.Sources) != 1 || out.Result.Sources[0].URL != page.URL {
		t.Errorf("got %s", out.raw)
	}
	r.Has(out.raw, fmt.Sprintf("all %d parts read", len(r.asked(toReader))), "They were fired in spring [1].")
	r.Lacks(out.raw, "hunter2")
}

func TestASummaryNamesThePartsThatItLeavesOut(t *testing.T) {
	r := newRig(t)
	text := "# Electric\n\n" + article(13) + "# Gas\n\n" + article(13) + "# Wood\n\n" + article(13) + "# Index\n\n" + article(13)
	r.When("part 2 of 4").Fail(http.StatusBadRequest)
	r.When("part 3 of 4").Func(func(req flowtest.Request) flowtest.Reply {
		return flowtest.Reply{Answer: notes(cite.Note{Claim: "Invented.", Source: sourceID.FindStringSubmatch(req.Text)[1], Quote: "Words that are in no part."})}
	}).Forever()
	r.When("part 4 of 4").Answer(notes())
	r.readsAndWrites()
	out := r.Run(1, "summarize", r.Write("kilns.md", text)).All()
	r.Has(out, "They were fired in spring [1].", "3 of 4 parts read", "part 2 (from “Gas”, 25% in), which the model did not read", "400",
		"part 3 (from “Wood”, 50% in), where no note passed", "part 4 (from “Index”, 75% in), where the model found nothing")
	r.Lacks(out, "Invented")
}

func TestABudgetThatRunsOutLeavesNamedGapsAndNoUnreadEnd(t *testing.T) {
	r := newRig(t)
	r.readsAndWrites()
	out := r.json(1, "summarize", "--token-budget", "40000", "--max-parallel", "1", r.Write("kilns.txt", article(300)))
	r.Has(out.raw, "They were fired in spring [1].", "the summary leaves out parts ", "for lack of budget", "--token-budget")
	if written := r.shown(toWriter); slices.Max(written) < 200 || len(r.shown(toReader)) > 150 {
		t.Errorf("%d paragraphs were read, and the writer got %v", len(r.shown(toReader)), written)
	}
}

func TestASummaryCutsItsPartsForASmallContext(t *testing.T) {
	r := newRig(t)
	r.judgeAgrees()
	r.When(toReader).Func(func(req flowtest.Request) flowtest.Reply {
		if len(req.Text) > 6000 {
			return tooLong
		}
		return noteFacts(req, maxNotes)
	}).Forever()
	r.When(toWriter).Say("They were fired in spring [1].")
	r.Has(r.Run(0, "summarize", r.Write("kilns.txt", article(20))).All(), "all 2 parts read")
	if written := r.shown(toWriter); len(written) != 20 {
		t.Errorf("the writer got %v", written)
	}
}

func TestWithMorePartsThanRoomForNotesAModelPicks(t *testing.T) {
	r := newRig(t)
	r.judgeAgrees()
	r.When(toReader).Func(func(req flowtest.Request) flowtest.Reply {
		reply := noteFacts(req, 1)
		reply.Usage = &flowtest.Usage{Input: 10, Output: 10}
		return reply
	}).Forever()
	r.When(toPicker).Answer(`{"points":[99,4,4,0]}`).Using(flowtest.Usage{Input: 10, Output: 10}).Forever()
	r.When(toWriter).Say("They were fired in spring [1].")
	r.Has(r.Run(0, "summarize", "--token-budget", "20000", r.Write("kilns.txt", article(200))).All(), "left out for length")
	fourth := regexp.MustCompile(`(?m)^4\. (.*)$`)
	for _, req := range r.asked(toPicker) {
		if picked := fourth.FindStringSubmatch(req.Text); picked != nil {
			r.Has(r.asked(toWriter)[0].Text, picked[1])
		}
	}
	if written := r.shown(toWriter); slices.Max(written) < 180 {
		t.Errorf("the writer got %v", written)
	}
}

func TestAResumedSummaryNeedsNoFileAndPaysForNoPartAgain(t *testing.T) {
	r := newRig(t)
	file := r.Write("kilns.txt", article(40))
	r.When(toWriter).Hang()
	r.readsAndWrites()
	p := r.Start("summarize", "--json", file)
	r.Eventually("the writer", func() bool { return len(r.Asked(toWriter)) > 0 })
	stopped, calls := apptest.Decode[outcome](t, p.Stop().Stdout), len(r.asked(toReader))
	r.Must(os.Remove(file))
	r.Has(r.Run(0, "runs", "resume", stopped.RunID, "--token-budget", "60000").All(), "They were fired in spring [1].", "all 3 parts read")
	if len(r.asked(toReader)) != calls {
		t.Errorf("%d calls became %d", calls, len(r.asked(toReader)))
	}
}

func TestAFileKeepsItsSecretsAndItsPathAndAnswersFollowUps(t *testing.T) {
	r := newRig(t)
	const secret = "q7Lm2Xv9Tz4Rk8Wn"
	file := r.Write("private/prod.env", "# "+fact(1)+"\nDB_PASSWORD="+secret+"\n# Log in with "+secret+".\n# "+oneWriter+"\n")
	other := r.Write("private/other.txt", "Words of another file.")
	r.readsAndWrites()
	out := r.json(0, "summarize", file)
	source := out.Result.Sources[0]
	if source.URL != "" || source.Title != "prod.env" {
		t.Errorf("the source is %+v", source)
	}
	r.Lacks(r.asked(toReader)[0].Text+r.asked(toWriter)[0].Text, filepath.Dir(file))

	r.Must(os.Remove(file))
	r.When(toFollowUp).Answer(encode(followUpPlan{Question: question, Pages: []string{other}, Queries: []string{"words of the file"}}))
	r.When(toScout).
		Calls(flowtest.Call{Name: "read_page", Args: encode(map[string]string{"source": other})}, flowtest.Call{Name: "read_page", Args: encode(map[string]string{"source": "file://" + other})}).
		Answer(notes(cite.Note{Claim: "Writers take turns.", Source: source.ID, Quote: oneWriter}))
	if followed := r.json(0, "follow-up", out.RunID, question); !slices.Equal(followed.Result.Sources[0].Quotes, []string{oneWriter}) {
		t.Errorf("got %s", followed.raw)
	}
	if len(r.Searches()) > 0 || slices.Contains(r.asked(toScout)[0].Tools, "search") {
		t.Errorf("an agent that saw the file could search: %q", r.Searches())
	}
	for _, req := range r.Requests() {
		r.Lacks(req.Text, secret, "Words of another file")
	}
}

func TestChatSummarisesAnAddressOrAnAttachmentButNoFileOfTheHost(t *testing.T) {
	r := newRig(t)
	tg := r.Chat()
	r.readsAndWrites()
	tg.Say("/summarize " + r.Write("kilns.txt", article(1)))
	if tg.Wait("cannot name files on the server"); len(r.Requests()) > 0 {
		t.Errorf("%d requests", len(r.Requests()))
	}
	tg.WaitUntil("summarize in the menu", func() bool { return tg.Commands()["summarize"] != "" })
	page := r.Page("Of kilns", article(2))
	tg.Say("/summarize " + page.URL)
	summary := tg.Wait("Summary: Of kilns")
	r.When(toFollowUp).Answer(`{"question":"When was the second fired?"}`)
	r.When(toScout).Answer(notes(note(page, "In spring.", fact(1))))
	r.When(toGaps).Answer(`{"queries":[]}`)
	tg.Post(flowtest.TelegramMessage{Text: "And the second?", ReplyTo: summary.ID})
	tg.Wait("And the second?\n\nThey were fired")

	tg.Post(flowtest.TelegramMessage{Text: "/summarize", FileName: "notes.md", File: []byte(article(1))})
	if attached := tg.Wait("Summary: notes.md"); len(attached.Links) > 0 || !slices.Equal(summary.Links, []string{page.URL}) || r.Visits(page.URL) != 1 {
		t.Errorf("links %q and %q, and %d visits", attached.Links, summary.Links, r.Visits(page.URL))
	}
}

func TestASummaryOfTextAsPeopleSaveIt(t *testing.T) {
	r := newRig(t)
	r.readsAndWrites()
	text := "<!-- café -->\n# Kilns\n" + fact(1) + "\nEnd"
	latin := strings.Replace(text, "é", "\xe9", 1)
	for _, saved := range []string{
		text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r"), latin,
		strings.Replace(text, "Kilns", "\x1b[1;31mKilns\x1b[0m\x00", 1),
		"\xff\xfe" + strings.Join(strings.Split(latin, ""), "\x00") + "\x00",
	} {
		r.Run(0, "summarize", r.Write("kilns.md", saved))
		asked := r.asked(toReader)
		r.Has(asked[len(asked)-1].Text, text)
	}
	r.Run(0, "summarize", r.Write("saved.HTML", "<h1>Kilns</h1><script>track()</script><p>"+fact(2)+"</p>"))
	r.Has(r.asked(fact(2))[0].Text, "# Kilns\n\n"+fact(2))
	r.Stdin = text
	r.Has(r.Run(0, "summarize", "--file", "-").Stdout, "Summary: stdin", "read whole")
}

func TestWhatCannotBeSummarisedSaysWhy(t *testing.T) {
	r := newRig(t)
	r.Has(r.Run(2, "summarize").All(), "give one document")
	r.Has(r.Run(2, "summarize", "example.org/page").All(), "no such file", "https://")
	r.Has(r.Run(2, "summarize", r.Dir).All(), "it is a folder")
	r.Has(r.Run(1, "summarize", r.Write("empty.txt", " \n")).All(), "it is empty")
	r.Has(r.Run(1, "summarize", r.Write("letter.docx", "PK\x03\x04\x00\x00")).All(), "application/zip")
	r.Has(r.Run(1, "summarize", r.Write("moved.html", `<meta http-equiv="refresh" content="0;url=`+r.Page("new", oneWriter).URL+`">`)).All(), "leads to other pages")
	r.Has(r.Run(1, "summarize", r.Write("cut.pdf", "%PDF-1.4\n")).All(), "damaged")
	r.Has(r.Run(1, "summarize", r.Write("big.txt", strings.Repeat("a", 5<<20+1))).All(), "limit of 5 MiB")
	r.Has(r.Run(1, "summarize", r.Page("kilns", oneWriter).URL+"-gone").All(), "HTTP 404")

	r.When(toReader).Fail(http.StatusBadRequest)
	failed := r.json(1, "summarize", r.Write("kilns.txt", article(1)))
	r.Has(failed.Error, "no summary", "400")
	r.readsAndWrites()
	r.Has(r.Run(0, "runs", "resume", failed.RunID).All(), "They were fired in spring [1].")
	r.Run(0, "runs", "replay", failed.RunID)
}
