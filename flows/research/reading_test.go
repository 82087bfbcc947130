package research

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"aiflow/core/flowtest"
	"aiflow/flows/internal/cite"
)

// fact is the sentence that only paragraph n of an article has.
func fact(n int) string { return fmt.Sprintf("Kiln number %d was fired in the spring.", n) }

// article has n paragraphs of 1,000 bytes.
func article(n int) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(fact(i) + strings.Repeat(" The glaze sets as the pots cool down overnight.", 20) + "\n\n")
	}
	return text.String()
}

// tooLong is how a server with a small context refuses a prompt.
var tooLong = flowtest.Reply{Status: http.StatusBadRequest, Text: "context_length_exceeded"}

func TestSummariseURLSeesAllOfAnArticle(t *testing.T) {
	r := newRig(t)
	page := r.Page("kilns", article(20))
	r.plans()
	r.When(toScout).Answer(notes(note(page, "The last was fired in spring.", fact(19))))
	r.When(toWriter).Say("In spring [1].")
	r.Lacks(r.Run(0, quick("Summarise "+page.URL)...).All(), "too long")
	for paragraph := range strings.SplitSeq(strings.TrimSpace(article(20)), "\n\n") {
		r.Has(r.asked(toScout)[0].Text, paragraph)
	}
}

func TestAScoutReadsALongPageThrough(t *testing.T) {
	r := newRig(t)
	page := r.listed("kilns", article(20))
	r.plans("kilns")
	r.When(toScout).Call("read_page", page.Args).Func(func(req flowtest.Request) flowtest.Reply {
		offset := regexp.MustCompile(`Read on with offset (\d+)`).FindStringSubmatch(req.Text)
		return flowtest.Reply{Calls: []flowtest.Call{{Name: "read_page", Args: `{"source":"` + page.ID + `","offset":` + offset[1] + `}`}}}
	}).Answer(notes(note(page, "The last was fired in spring.", fact(19))))
	r.When(toWriter).Say("In spring [1].")
	r.Run(0, quick(question)...)
	asked := r.asked(toScout)
	r.Has(asked[0].Text, "To read it through")
	r.Lacks(asked[0].Text, fact(19))
	for i := range 20 {
		r.Has(asked[2].Text, fact(i))
	}
	if r.Has(asked[2].Text, "This is the end."); r.Visits(page.URL) != 1 {
		t.Errorf("%d visits", r.Visits(page.URL))
	}
}

func TestASearchForDisadvantagesShowsTheirList(t *testing.T) {
	r := newRig(t)
	const list = "But there are also disadvantages:\n\n1. All processes must be on one host.\n2. The page size is fixed.\n3. There are two more files.\n\n"
	address := r.Serve("wal.md", "text/markdown", article(15)+list+article(15))
	r.Find("disadvantages", flowtest.Page{URL: address})
	r.plans("WAL disadvantages")
	r.When(list).Answer(notes(cite.Note{Claim: "It needs one host.", Source: cite.ID(address), Quote: "All processes must be on one host."}))
	r.When(toWriter).Say("It needs one host [1].")
	r.Has(r.Run(0, quick("What are the disadvantages of WAL?")...).All(), "It needs one host [1].")
}

func TestAPageThatDoesNotFitIsShownInPassagesAndTheOwnerIsTold(t *testing.T) {
	for name, flags := range map[string][]string{"a small context": nil, "a small budget": {"--token-budget", "15000"}, "a few cents": {"--model", "gpt-5.4-mini", "--max-cost", "0.04"}} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			page := r.Page("kilns", article(60))
			r.plans()
			r.When(toScout).Func(func(req flowtest.Request) flowtest.Reply {
				if flags == nil && len(req.Text) > 8000 {
					return tooLong
				}
				return flowtest.Reply{Answer: notes(note(page, "The first was fired in spring.", fact(0)))}
			}).Forever()
			r.When(toWriter).Say("In spring [1].")
			r.Has(r.Run(0, quick(append(flags, "Summarise "+page.URL)...)...).All(), "In spring [1].", "1 page of the question was too long", "summarize")
		})
	}
}
