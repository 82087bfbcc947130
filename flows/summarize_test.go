package flows_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"aiflow/core/flowtest"
)

func TestASmallLocalModelGetsNoPromptThatItWouldCut(t *testing.T) {
	const context = 4096
	r := newRig(t)
	r.useOllama(context)
	var text strings.Builder
	for i := range 60 {
		fmt.Fprintf(&text, "Kiln %d was fired in the spring.%s\n\n", i, strings.Repeat(" The glaze sets as the pots cool.", 30))
	}
	page := r.Page("kilns", text.String())
	r.When("You plan web research").Answer(`{"queries":[]}`)
	r.When("Checked notes").Say("They were fired in spring [1].").Forever()
	r.When("").Func(func(req flowtest.Request) flowtest.Reply {
		var notes []string
		for _, fact := range regexp.MustCompile(`Kiln \d+ was fired in the spring`).FindAllString(req.Text, -1) {
			notes = append(notes, fmt.Sprintf(`{"claim":%q,"source":%q,"quote":%[1]q}`, fact, page.ID))
		}
		return flowtest.Reply{Answer: `{"notes":[` + strings.Join(notes, ",") + `]}`}
	}).Forever()

	r.Has(r.Run(0, "summarize", page.URL).Stdout, "in spring [1].", "60 notes checked", "parts read")
	r.Has(r.Run(0, "research", "--depth", "quick", "Summarise "+page.URL).Stdout, "in spring [1].", "too long to be shown whole")
	for _, req := range r.Requests() {
		if len(req.Text)/3 > context*3/4 {
			t.Errorf("a prompt of %d bytes: %.60q", len(req.Text), req.System)
		}
	}
}
