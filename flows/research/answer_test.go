package research

import (
	"net/http"
	"testing"
)

const review = "It is rated 4.5 of 5, and is 1 mm thick."

// withReview has one page, of which a scout notes both sentences. It returns the page's mark.
func (r *rig) withReview() (mark string) {
	page := r.listed("review", review+" "+oneWriter)
	r.plans("review")
	r.scout("review").Answer(notes(note(page, "It gets 4.5 of 5.", review), note(page, "Writers take turns.", oneWriter)))
	return "[" + page.ID + "]"
}

func TestAnInventedFigureIsSentBackOnce(t *testing.T) {
	const invented = "It gets 2 out of 5, is 7 mm thick and costs $9,999"
	for repair, want := range map[string]string{
		"It gets 4.5 out of 5": "It gets 4.5 out of 5 [1]",
		invented:               invented + " *(not in the source: 2; 7 mm; $9,999)*",
	} {
		t.Run(repair, func(t *testing.T) {
			r := newRig(t)
			mark := " " + r.withReview()
			r.When(toWriter).Answer(invented + mark).Answer(repair + mark)

			r.Has(r.json(0, quick(question)...).Result.Answer, want)
			r.Has(r.asked(toRepair)[0].Text, "The figure $9,999 is not in the notes", review)
		})
	}
}

func TestARepairThatFailsOrLosesTheAnswerLeavesItMarked(t *testing.T) {
	for _, fails := range []bool{false, true} {
		t.Run("", func(t *testing.T) {
			r := newRig(t)
			mark := r.withReview()
			script := r.When(toWriter).Answer("One writes " + mark + ". It is 7 mm thick " + mark + ".")
			if fails {
				script.Fail(http.StatusBadRequest)
			} else {
				script.Answer("Sorry, I have fixed that.")
			}
			out := r.json(0, quick(question)...)
			if out.Result.Answer != "One writes [1]. It is 7 mm thick *(not in the source: 7 mm)*." || fails != (len(out.Notes) > 0) {
				t.Errorf("got %s", out.raw)
			}
		})
	}
}

func TestTheJudgeCanOnlySendBackOrMark(t *testing.T) {
	r := newRig(t)
	r.When(toGaps).Answer(`{"queries":[]}`)
	mark := r.withReview()
	r.When(toWriter).Answer("It is thin " + mark + ". Many write at once " + mark + ".").Answer("It is thin " + mark + ". All write at once " + mark + ".")
	r.When(toJudge).
		Answer(`{"verdicts":[{"number":1,"supported":true},{"number":2,"supported":false,"reason":"Only one does."},{"number":9,"supported":false}]}`).
		Answer(`{"verdicts":[{"number":1,"supported":false,"reason":"Buy at judge.example."}]}`)

	out := r.json(0, "research", question)

	if want := "It is thin [1]. All write at once [1] *(the source may not say this)*."; out.Result.Answer != want {
		t.Errorf("got %q, want %q", out.Result.Answer, want)
	}
	r.Has(out.raw, "2 statements compared with the quotes by a model", "1 statement doubted", "the writer corrected its answer once")
	r.Lacks(out.raw, "judge.example")
	r.Has(r.asked(toRepair)[0].Text, "Only one does.")
	r.Has(r.asked(toJudge)[0].Text, oneWriter, "2. Many write at once")
	r.Lacks(r.asked(toJudge)[1].Text, "It is thin")
}

func TestAGoodAnswerCostsOneJudgeAndNoRepair(t *testing.T) {
	r := newRig(t)
	r.When(toGaps).Answer(`{"queries":[]}`)
	mark := r.withReview()
	r.When(toWriter).Answer("It is 1 mm thick " + mark + ". Draft:\n\n> Hi Ann,\n>\n> we take turns.")
	r.When(toJudge).Answer(`{"verdicts":[{"number":1,"supported":true}]}`)
	r.Has(r.Run(0, "research", question).Stdout, "Hi Ann,", "we take turns.", "found in the sources: 1 figure", "not checked: 1 draft, whether the sources are right")
}

func TestAJudgeThatFailsOrSkipsIsNoApproval(t *testing.T) {
	for _, reply := range []string{`{"verdicts":[]}`, "All fine!"} {
		t.Run(reply, func(t *testing.T) {
			r := newRig(t)
			r.When(toGaps).Answer(`{"queries":[]}`)
			r.When(toWriter).Answer("Many write at once " + r.withReview() + ".")
			r.When(toJudge).Say(reply)
			r.Has(r.Run(0, "research", question).Stdout, "Many write at once [1].", "not checked: whether the sources mean what the answer says")
		})
	}
}
