package cite

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"aiflow/core/flowtest/lineartest"
)

var kilns = strings.Repeat("The kiln cools overnight, and the glaze sets as it does.\n\n", 100)

func numbered(format string, n int) string {
	var out strings.Builder
	for i := range n {
		fmt.Fprintf(&out, format, i)
	}
	return out.String()
}

func TestAnExcerptKeepsWhatBelongsTogether(t *testing.T) {
	const drawbacks = "- All processes must be on one host.\n- The page size is fixed.\n\n  Even a vacuum leaves it.\n- There are two more files.\n\n"
	for name, c := range map[string]struct {
		text, query string
		want        []string
	}{
		"a list after its line": {"But there are also disadvantages:\n\n" + drawbacks, "disadvantages of WAL", []string{"disadvantages:\n\n" + drawbacks}},
		"a list after a long paragraph": {
			"It has disadvantages. " + strings.Repeat("Few people mind them. ", 20) + "They are:\n\n" + drawbacks, "disadvantages", []string{drawbacks},
		},
		"the start of a long list": {"Disadvantages:\n" + numbered("1. Fault number %d is grave.\n", 200), "disadvantages", []string{"Disadvantages:\n1. Fault number 0", "number 20 "}},
		"a line before its list":   {"## Limits\n\n" + kilns + "Mind these:\n\n" + drawbacks, "vacuum", []string{"## Limits", "Mind these:\n\n" + drawbacks}},
		"a row with its header": {
			"Prices by model:\n\n| Model | Euros |\n|---|--:|\n" + numbered("| model%d | 5 |\n", 300), "model250",
			[]string{"Prices by model:\n\n| Model | Euros |\n|---|--:|\n", "| model250 | 5 |"},
		},
		"a table after another":   {"| a | b |\n|-|-|\n| 1 | 2 |\n\n| c | d |\n|-|-|\n" + numbered("| row%d | 5 |\n", 300), "row250", []string{"| c | d |\n|-|-|\n", "| row250 |"}},
		"a heading with its text": {"## Checkpoints\n\nOne runs every 1000 pages.\n\n", "checkpoints", []string{"## Checkpoints\n\nOne runs every 1000 pages."}},
		"a term with its meaning": {"`wal_level` (enum)\n\nSays how much is logged.\n\n", "wal_level", []string{"(enum)\n\nSays how much is logged."}},
		"a term above its list":   {"wal_sync (enum)\n\nIt may be:\n\n" + drawbacks, "vacuum", []string{"wal_sync (enum)\n\nIt may be:\n\n" + drawbacks}},
		"a query with an address": {
			strings.Repeat("Our docs say how to share a config page.\n\n"+kilns[:580], 9) + "Fuses take 16 A.\n\n", "fuses https://example.org/docs/share/config/page/say/how", []string{"Fuses take"},
		},
		"code with its line": {"To install it:\n\n```sh\n# as root\n\nmake\n```\n\n", "install", []string{"To install it:\n\n```sh\n# as root\n\nmake\n```"}},
	} {
		got := Excerpt(kilns+c.text+"\n"+kilns, c.query, 1500)
		for _, want := range c.want {
			if !strings.Contains(got+"\n\n", want) || len(got) > 1500 {
				t.Errorf("%s: %d bytes, which should hold %q:\n%s", name, len(got), want, got)
			}
		}
	}
}

var manual = "# Manual\n\n" + kilns + "## Setup\n\nPlug it in.\n# no heading\n\n```sh\n\n# no heading\n```\n\n### Fuses\n\nUse 16 A.\n\n## Setup of the flue\n\n" + kilns +
	"| Cone | Heat |\n|-|-|\n" + numbered("| %d | 窑 |\n", 500)

func TestALongPageIsReadThroughByOffset(t *testing.T) {
	position := regexp.MustCompile(`^\(Bytes (\d+) to (\d+) of \d+\. (Read on with offset (\d+)|This is the end)`)
	for offset, calls := 0, 0; ; calls++ {
		got, err := newLayout(manual).view(readArgs{Offset: offset}, 2000)
		at := position.FindStringSubmatch(got)
		if err != nil || at == nil || calls > 20 || len(got) > 2100 {
			t.Fatalf("at %d: %v, %q", offset, err, got)
		}
		to, _ := strconv.Atoi(at[2])
		if !strings.HasSuffix(got, manual[offset:to]) || strings.Contains(got, "| 499 |") && !strings.Contains(got, "| Cone | Heat |") {
			t.Fatalf("at %d: %q", offset, got)
		}
		if at[4] == "" && to == len(manual) {
			return
		}
		offset, _ = strconv.Atoi(at[4])
	}
}

func TestALongPageIsReadBySection(t *testing.T) {
	l := newLayout(manual)
	for _, in := range []readArgs{{}, {Query: "fuses"}} {
		got, _ := l.view(in, 2000)
		if want := fmt.Sprintf("\n%d ### Fuses\n", strings.Index(manual, "### Fuses")); !strings.Contains(got, want) || strings.Contains(got, " # no heading") {
			t.Errorf("%+v shows no true outline: %q", in, got)
		}
	}
	if got, _ := l.view(readArgs{Section: "## setup"}, 2000); !strings.HasSuffix(got, "Use 16 A.\n\n") || !strings.Contains(got, ")\n## Setup\n") {
		t.Errorf("got %q", got)
	}
	if got, _ := l.view(readArgs{Section: "flue"}, 2000); !strings.Contains(got, ")\n## Setup of the flue\n") || !strings.Contains(got, "Read on with offset") {
		t.Errorf("got %q", got)
	}
	for in, want := range map[readArgs]string{{Section: "Glazes"}: "### Fuses", {Offset: len(manual)}: "offsets from 0 to", {Offset: -1}: "offsets from 0 to"} {
		if _, err := l.view(in, 2000); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives %v", in, err)
		}
	}
}

func TestALongOutlineStillReachesTheEnd(t *testing.T) {
	got := newLayout(numbered("## Chapter %d\n\n### Detail\n\nText.\n\n", 100)).outline(500)
	if len(got) > 500 || !strings.Contains(got, "Some sections") || !strings.Contains(got, "Chapter 96") || strings.Contains(got, "Detail") {
		t.Errorf("got %q", got)
	}
}

func FuzzPartsCoverATextAndExcerptsKeepTheirLimit(f *testing.F) {
	for _, text := range []string{manual, strings.Repeat("窑", 3000), "```\n" + kilns, "# " + strings.Repeat("a", 5000), strings.Repeat("\n", 3000) + "|", "a"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		const limit = 1600
		from := 0
		for _, part := range Parts(text, limit) {
			if !strings.HasSuffix(part.Text, text[from:part.to]) || len(part.Text) > limit || utf8.ValidString(text) && !utf8.ValidString(part.Text) {
				t.Fatalf("the part at %d is %q", from, part.Text)
			}
			from = part.to
		}
		if got := Excerpt(text, "kiln a", limit); from != len(text) || len(got) > limit {
			t.Errorf("the parts end at %d of %d, and the excerpt has %d bytes", from, len(text), len(got))
		}
	})
}

func FuzzReadingIsLinear(f *testing.F) {
	lineartest.Fuzz(f, func(text string) {
		Parts(text, 1600)
		_, _ = newLayout(text).view(readArgs{Query: "a"}, 3000)
	}, []lineartest.Shape{{Open: "- a\n"}, {Open: "|a|\n"}, {Open: "# a\n"}, {Open: "a\n\n"}, {Open: "a"}, {Open: "```\n"}}...)
}
