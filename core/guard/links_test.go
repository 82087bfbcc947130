package guard

import (
	"strings"
	"testing"
)

func TestWhatChatWouldOpenIsALink(t *testing.T) {
	for _, want := range []string{
		"see ‹invented.com/login›.", "(‹https://a.org/x_(y)›), ‹HTTP://A.ORG› and **‹www.a.org›**", "‹a.co.uk:8080/a?b[]=1› ‹8.8.8.8/a› ‹a.com/a›[1]",
		"Node.js/‹scam.com›", "‹пример.рф/а› ‹xn--e1afmkfd.xn--p1ai›", "请看‹a.com/x›。好", "write ‹ann.b+c@a.org› or ‹@help_desk›", "‹tg://resolve?domain=a›", "‹main.py:12›",
		"raise ‹limits.day_cost›, or see ‹a.com›_", "‹a.com›_‹tg://resolve?domain=a› ‹a.com›_‹s3://a›", "‹limits.day_cost›: 2",
		"‹http://localhost:None/json›", "Node.js/Deno, I/O, 1.5/2, v1.2.3, main.go, e.g. std::vector, a@b, http://, https:// and the end.",
	} {
		text := strings.NewReplacer("‹", "", "›", "").Replace(want)
		if got := ReplaceLinks(text, func(link string) string { return "‹" + link + "›" }); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestInertSetsLinksAsCodeOnce(t *testing.T) {
	for text, want := range map[string]string{
		"see a.com/x and `b.com/y`": "see `a.com/x` and `b.com/y`", "[a](https://a.com/x)": "[a](`https://a.com/x`)", "a ` b a.com": "a ' b `a.com`",
	} {
		if got := Inert(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestInertLeavesFencedCodeAlone(t *testing.T) {
	for text, want := range map[string]string{
		"In a.py:\n~py\n@login_required\nlogger.info(user.id)\n~\nsee a.com": "In `a.py`:\n~py\n@login_required\nlogger.info(user.id)\n~\nsee `a.com`",
		"1. Write:\n   ~\n   user.id\n   ~\n":                                "1. Write:\n   ~\n   user.id\n   ~\n",
		"no fence ~\na.com\n":                                                "no fence ~\n`a.com`\n",
		"~a.com\nb.com\n":                                                    "``'`a.com`\n`b.com`\n",
	} {
		if got := Inert(strings.ReplaceAll(text, "~", "```")); got != strings.ReplaceAll(want, "~", "```") {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestLineLeavesNoControlCode(t *testing.T) {
	if got := Line("a\x1b[2J\u202Eb\r\nc\u009bd"); got != "a[2Jb cd" {
		t.Errorf("got %q", got)
	}
}
