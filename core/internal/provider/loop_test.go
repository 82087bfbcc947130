package provider

import (
	"fmt"
	"strings"
	"testing"
)

func TestOnlyALongExactRepetitionIsALoop(t *testing.T) {
	var rows strings.Builder
	for i := range 500 {
		fmt.Fprintf(&rows, `{"id":%d,"supported":true},`, i)
	}
	long := rows.String()[:1500]
	for name, c := range map[string]struct{ text, kept string }{
		"lines":            {"Start:" + strings.Repeat("größer\n", 400) + "gr", "Start:größer\n"},
		"space after JSON": {"{}" + strings.Repeat(" ", 2000), "{} "},
		"a long passage":   {strings.Repeat(long, 3), long},
		"that only twice":  {strings.Repeat(long, 2), ""},
		"a short run":      {strings.Repeat("0, ", 600), ""},
		"a run that ended": {strings.Repeat("0, ", 900) + "1]", ""},
		"rows that go on":  {rows.String(), ""},
	} {
		kept, looped := cutLoop(c.text)
		if !looped {
			kept = ""
		}
		same(t, name, kept, c.kept)
	}
}

func TestAHostedModelMayRepeatItself(t *testing.T) {
	text := strings.Repeat("again ", 500) + "!"
	tr := inTurn(t, streams(delta(`"content":`+quote(text[:3000])), delta(`"content":"!"`), stopChunk))
	same(t, "text", newRig(t, tr.server("box")).must(question()).Message.Text, text)
}
