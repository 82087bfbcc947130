package digest

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"aiflow/core/flowtest"
)

const (
	reviseRole = "This time the picks are made"
	invented   = "It scores 2 out of 5, is 7 mm thick and costs $9,999."
)

func writing(summary, why string) string {
	return fmt.Sprintf(`{"items":[{"id":"s1","summary":%q,"why":%q}]}`, summary, why)
}

func (r *rig) review() []string {
	return from(r.feed("a", item("A slim case", described("We give it 4.5 of 5. It is 1 mm thick.")), item("A laptop for $9,999")))
}

func TestAnInventedFigureIsSentBack(t *testing.T) {
	r := withModel(t)
	r.When(reviseRole).Answer(writing("It scores 4.5 out of 5.", "It is thin."))
	r.When("Shortlist:").Answer(writing(invented, "It is thin."))
	out := r.Run(0, append([]string{"digest"}, r.review()...)...).Stdout
	r.Has(out, "It scores 4.5 out of 5.", "figures checked against the items", "wording not checked")
	r.Lacks(out, "9,999", "not in the source")
	r.Has(r.Requests()[1].Text, `7 mm; $9,999"`, "It is 1 mm thick.")
}

func TestAnInventedFigureThatStaysIsMarked(t *testing.T) {
	for name, reply := range map[string]flowtest.Reply{
		"repeated": {Answer: writing(invented, "It saves 30%.")},
		"dropped":  {Answer: picking()},
		"nonsense": {Text: "Sorry."},
		"refused":  {Status: http.StatusBadRequest},
	} {
		t.Run(name, func(t *testing.T) {
			r := withModel(t)
			reports := r.watch()
			r.When(reviseRole).Reply(reply).Forever()
			r.When("Shortlist:").Answer(writing(invented, "It saves 30%."))
			got := r.wantDigest(r.review(), "A slim case").Result
			r.Has(got.Items[0].Summary, invented+" (not in the source: 2", "7 mm; $9,999)")
			r.Has(got.Items[0].Why, "(not in the source: 30%)")
			r.Has(strings.Join((*reports)[0].Checks, "\n"), "1 item marked for a figure that its text lacks")
			if sent := len(r.Asked(reviseRole)); !got.Curated || sent != 1 && reply.Status == 0 {
				t.Errorf("sent back %d times: %+v", sent, got)
			}
		})
	}
}

func TestTrueFiguresPassAtOnce(t *testing.T) {
	for name, c := range map[string]struct {
		title, text, article, summary, why string
	}{
		"title":        {title: "The Pi 5 8GB costs €89.00", summary: "The 8 GB Pi 5 is €89, and runs sqlite3."},
		"date":         {text: "Erschienen am 7. Februar 2019.", summary: "It came out on 2019-02-07."},
		"calculation":  {text: "It has 1000 pages of 4096 bytes.", summary: "That is 1000 × 4096 = 4,096,000 bytes."},
		"feed's text":  {text: strings.Repeat("On and on. ", 40) + "It weighs 37 kg.", summary: "It weighs 37 kg."},
		"article":      {article: "The kiln cools overnight.\n\nIt reaches 1,280 degrees.", summary: "It reaches 1280 degrees."},
		"owner's text": {summary: "A new kiln.", why: "It fits your 16 A socket."},
	} {
		t.Run(name, func(t *testing.T) {
			r := withModel(t)
			script, extra := r.When("Shortlist:"), []string{described(c.text)}
			if c.article != "" {
				script, extra = script.Calls(reading("s1")...), append(extra, link(r.Page("Kilns", c.article).URL))
			}
			script.Answer(writing(c.summary, c.why))
			title := strings.TrimSpace("Kilns " + c.title)
			r.configure("interests: Kilns for a 16 A socket.", "feeds: "+r.feed("a", item(title, extra...)))
			if got := r.wantDigest(nil, title).Result.Items[0]; got.Summary != c.summary || got.Why != c.why {
				t.Errorf("got %+v", got)
			}
		})
	}
}
