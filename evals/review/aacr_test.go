package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"aiflow/core/flowtest"
	"aiflow/evals/internal/harness"
)

func TestNearIsTheSameFileAndSideWithinOneLine(t *testing.T) {
	label := comment{Path: "a.go", Side: "right", From: 10, To: 12}
	for c, want := range map[comment]bool{
		{"a.go", "right", 11, 11, ""}: true, {"a.go", "right", 1, 40, ""}: true, {"a.go", "right", 8, 9, ""}: true, {"a.go", "right", 13, 13, ""}: true,
		{"a.go", "right", 8, 8, ""}: false, {"a.go", "right", 14, 20, ""}: false, {"b.go", "right", 11, 11, ""}: false, {"a.go", "left", 11, 11, ""}: false,
	} {
		if c.near(label) != want {
			t.Errorf("%+v: got %t", c, !want)
		}
	}
}

// tinyBenchmark has a pull request that can be rebuilt, one whose commit is gone, and one with no clone.
func tinyBenchmark(t *testing.T) string {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	_, err := exec.LookPath("git")
	flowtest.Need(t, err == nil, "git")
	dir := t.TempDir()
	clone := filepath.Join(dir, "clones", "acme", "shop")
	must(os.MkdirAll(clone, 0o700))
	repo, err := harness.NewRepo(t.Context(), clone, harness.Files{"README": "A shop.\n"})
	must(err)
	must(repo.Write(harness.Files{"cart.py": "price = 1 / 0\n\n\n\ntax = 2 / 0\n\n\n\nfee = 3 / 0\n"}))
	must(repo.Commit(t.Context(), "Add a cart"))
	out, err := exec.Command("git", "-C", clone, "rev-parse", "HEAD~1", "HEAD").Output()
	must(err)
	base, head, _ := strings.Cut(strings.TrimSpace(string(out)), "\n")
	labels := []comment{{"cart.py", "right", 2, 2, "Label: division by zero"}, {"cart.py", "right", 5, 5, "Label: a poor name"}, {"README", "right", 1, 1, "Label: terse"}, {"cart.py", "left", 9, 9, "Label: gone"}}
	data, err := json.Marshal([]pull{
		{URL: "https://github.com/acme/shop/pull/1", Base: base, Head: head, Labels: labels},
		{URL: "https://github.com/acme/shop/pull/2", Base: base, Head: strings.Repeat("a", 40), Labels: labels},
		{URL: "https://github.com/acme/till/pull/3", Base: base, Head: head, Labels: labels},
	})
	must(err)
	must(harness.Repo(dir).Write(harness.Files{"dataset/positive_samples.json": string(data)}))
	return dir
}

func TestAACRIsScoredByLinesAndThenAgainByMeaning(t *testing.T) {
	t.Parallel()
	dir := tinyBenchmark(t)
	run := func(world *flowtest.World, flags string, want harness.Verdict, patterns ...string) {
		t.Helper()
		var out strings.Builder
		args := append([]string{"--aacr", dir, "--findings", filepath.Join(dir, "found")}, strings.Fields(flags)...)
		got := gateFor(args).Run(t.Context(), harness.Process{Args: args, Env: append(world.Env(), "PATH="+os.Getenv("PATH")), Stdout: &out})
		if got != want || strings.Contains(out.String(), "Label") {
			t.Fatalf("%s: got %s, want %s and no label:\n%s", flags, got, want, &out)
		}
		for _, pattern := range patterns {
			if !regexp.MustCompile(pattern).MatchString(out.String()) {
				t.Errorf("%s: output lacks %s:\n%s", flags, pattern, &out)
			}
		}
	}
	reviewers := flowtest.New(t)
	script(reviewers, func(category string, added []line) (claims []claim) {
		for _, l := range added {
			if category == "correctness" {
				claims = append(claims, claimAt(l, "major", category))
			}
		}
		return claims
	})
	byLines := []string{`precision by lines +0\.67 \(2 of 3\)`, `recall by lines +0\.50 \(2 of 4\)`}
	run(reviewers, "--no-judge", harness.Pass, append(byLines, `shop_2 cannot be rebuilt: the clone lacks a commit`, `till_3 cannot be rebuilt: no clone of acme/till`)...)
	for _, r := range reviewers.Requests() {
		if strings.Contains(r.Text, "Label") {
			t.Fatal("a reviewer saw a label")
		}
	}

	judge := flowtest.New(t)
	judge.When("a poor name").Answer(`{"rulings":[{"id":1,"reason":"Both divide by zero.","same":true},{"id":2,"reason":"They differ.","same":false}]}`)
	run(judge, "--rescore --case shop_*", harness.Pass, append(byLines, `precision by lines and meaning +0\.33`, `recall by lines and meaning +0\.25`, `shop_2 has no findings`)...)
	run(judge, "--case till_*", harness.CannotRun, `no case is left to run: till_3`)
	run(judge, "--aacr "+t.TempDir(), harness.CannotRun, `--aacr takes a copy of`)
}
