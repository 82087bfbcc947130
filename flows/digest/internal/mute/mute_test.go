package mute

import "testing"

func TestMatch(t *testing.T) {
	rules, err := Parse([]string{"Ad", "black friday", "café", "広告", "site:Tabloid.example", `/^\[sponsored\]/`, ""})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		link, text string
		want       bool
	}{
		{"", "An AD for soap", true},
		{"", "Adding roads", false},
		{"", "Black-Friday deals", true},
		{"", "A black cat on Friday", false},
		{"", "The new cafe", true},
		{"", "これは広告です", true},
		{"", "[Sponsored] Soap", true},
		{"https://www.tabloid.example/a", "", true},
		{"https://nottabloid.example/tabloid.example", "", false},
	} {
		if got := rules.Match(c.link, "Title", c.text); got != c.want {
			t.Errorf("%q %q: got %v", c.link, c.text, got)
		}
	}
}

func TestRefusesRulesThatCannotWork(t *testing.T) {
	for _, rule := range []string{"/(/", "site:", "site:https://example.org", "!!!"} {
		if _, err := Parse([]string{rule}); err == nil {
			t.Errorf("%q was accepted", rule)
		}
	}
}
