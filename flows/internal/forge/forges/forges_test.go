package forges_test

import (
	"fmt"
	"strings"
	"testing"

	"aiflow/flows/internal/forge/forges"
)

func TestFindPull(t *testing.T) {
	const seventh = "https://github.com/a/b/pull/7"
	for text, want := range map[string]string{
		"please check (" + seventh + ")!":   "a/b#7 <nil>",
		seventh + " " + seventh + "/files.": "a/b#7 <nil>",
		"main refs/pull/7/head":             "<nil> <nil>",
		seventh + ", " + seventh + "1":      "names both a/b#7 and a/b#71",
		"https://example.org/a/b/pull/7":    "set GITHUB_API_URL",
	} {
		if got := fmt.Sprintln(forges.Access{}.FindPull(text)); !strings.Contains(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestOnlyAForgesOwnAddressGetsItsToken(t *testing.T) {
	var access forges.Access
	access.GitHubToken = "t"
	for address, want := range map[string]string{"https://github.com/a/b.git": "t", "https://example.org/a/b.git": "", "": ""} {
		if remote, _ := access.For(address).Remote(address); remote.Token != want || remote.URL != address {
			t.Errorf("%q: got %+v", address, remote)
		}
	}
}
