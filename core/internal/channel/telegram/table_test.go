package telegram

import (
	"strings"
	"testing"

	"aiflow/core/delivery"
	"aiflow/core/internal/render"
)

const threeColumns = `| Database | Writers | Best for |
|---|---|---|
| SQLite | One at a time, while any number of readers go on [1] | Programs on one machine, see [the guide](https://example.org/when) |
| PostgreSQL | Many, with ` + "`MVCC`" + ` [2] | |
`

func TestATableTooWideForAPhoneBecomesABlockForEachRow(t *testing.T) {
	report := vouched(delivery.Report{Markdown: "Compared:\n\n" + threeColumns + "\nThat is all."})
	sent := newChat(t).send(messagesOf(report, render.Footer{}, nil))
	same(t, sent[0].HTML, `Compared:

<b>Database: SQLite</b>
Writers: One at a time, while any number of readers go on [1]
Best for: Programs on one machine, see <a href="https://example.org/when">the guide</a>

<b>Database: PostgreSQL</b>
Writers: Many, with <code>MVCC</code> [2]
Best for: –

That is all.`)

	for name, c := range map[string]struct {
		text    string
		isTable bool
	}{
		"a pipe":            {render.Text(report, render.Footer{}, 0, false), true},
		"a wide terminal":   {render.Text(report, render.Footer{}, 140, true), true},
		"a narrow terminal": {render.Text(report, render.Footer{}, 80, true), false},
	} {
		if strings.Contains(c.text, "───") != c.isTable {
			t.Errorf("%s shows:\n%s", name, c.text)
		}
	}
}

func TestATablesWidthIsThatOnScreen(t *testing.T) {
	for cell, isTable := range map[string]bool{
		strings.Repeat("a", 33): true, strings.Repeat("a", 34): false,
		strings.Repeat("語", 16): true, strings.Repeat("語", 17): false,
		strings.Repeat("я", 33): true, strings.Repeat("e\u0301", 33): true, "**" + strings.Repeat("a", 33) + "**": true,
	} {
		got := messagesOf(delivery.Report{Markdown: "|a|b|\n|-|-|\n|1|" + cell + "|"}, render.Footer{}, nil)[0].Markup
		if strings.HasPrefix(got, "<pre>") != isTable {
			t.Errorf("%s shows as %s", cell, got)
		}
	}
}

func TestBlocksLoseNoCellAndVouchForNoLink(t *testing.T) {
	const long = "What it costs a month, before tax and without any discount"
	report := delivery.Report{Markdown: "| |" + long + "|\n|-|-|\n|Small|[$5](https://invented.com/a)|beyond|\n|Large|`a\\|b`|"}
	same(t, messagesOf(report, render.Footer{}, nil)[0].Markup, "<b>Small</b>\n"+long+": $5 (<code>https://invented.com/a</code>)\nbeyond\n\n"+
		"<b>Large</b>\nWhat it costs a month, before tax and…: <code>a|b</code>")
}
