package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"aiflow/core/flowtest"
	"aiflow/evals/internal/harness"
)

// sample has a bug of each kind, one that breaks a caller, and a clean change.
const sample = "go-sql-injection,py-missing-await,ts-caller-arguments,go-clean-jitter"

// A line is one that a specialist was shown, or a claim about one.
type line struct {
	File  string `json:"file"`
	Line  int    `json:"line"`
	Quote string `json:"quote"`
}

type claim struct {
	line
	Severity string `json:"severity"`
	Category string `json:"category"`
	Title    string `json:"title"`
	Failure  string `json:"failure"`
	Fix      string `json:"fix"`
}

func claimAt(l line, severity, category string) claim {
	return claim{l, severity, category, fmt.Sprintf("Fault%d", l.Line), "It fails on some input.", "Change it."}
}

// A reviewer is a scripted specialist. It gets the lines that a change adds.
type reviewer func(category string, added []line) []claim

var addedLine = regexp.MustCompile(`^ *(\d+) \+(.*\S.*)$`)

func addedLines(task string) []line {
	var lines []line
	var file string
	for text := range strings.SplitSeq(task, "\n") {
		if heading, ok := strings.CutPrefix(text, "## "); ok {
			file = heading
		} else if parts := addedLine.FindStringSubmatch(text); parts != nil {
			number, _ := strconv.Atoi(parts[1])
			lines = append(lines, line{File: file, Line: number, Quote: parts[2]})
		}
	}
	return lines
}

// script has the specialists answer as review does, and the chair refute nothing.
func script(world *flowtest.World, review reviewer) {
	role := regexp.MustCompile(`You are the (\w+) reviewer`)
	world.When("").Func(func(r flowtest.Request) flowtest.Reply {
		specialist := role.FindStringSubmatch(r.Text)
		if specialist == nil {
			return flowtest.Reply{Answer: `{"refuted":[]}`}
		}
		claims, _ := json.Marshal(append([]claim{}, review(specialist[1], addedLines(r.Messages[0].Text))...))
		// A fixed usage keeps a long answer within the output cap.
		return flowtest.Reply{Answer: `{"findings":` + string(claims) + `}`, Usage: &flowtest.Usage{Input: 500, Output: 100}}
	}).Forever()
}

// perfect reports each planted bug once, at the last of its places if atCaller
// is set, and otherwise at an added line.
func perfect(cases map[string]*change, atCaller bool) reviewer {
	return func(category string, added []line) []claim {
		for _, c := range cases {
			tree := c.tree()
			quote := func(file string, n int) string {
				if lines := strings.Split(tree[file], "\n"); n <= len(lines) {
					return lines[n-1]
				}
				return ""
			}
			if slices.ContainsFunc(added, func(l line) bool { return quote(l.File, l.Line) != l.Quote }) {
				continue
			}
			var claims []claim
			for _, b := range c.Bugs {
				i := slices.IndexFunc(added, func(l line) bool { return b.foundBy(finding{File: l.File, Line: l.Line, Category: category}) })
				if b.Kinds[0] != category || i < 0 {
					continue
				}
				at := added[i]
				if p := b.places[len(b.places)-1]; atCaller {
					at = line{File: p.file, Line: p.last, Quote: quote(p.file, p.last)}
				}
				claims = append(claims, claimAt(at, "major", category))
			}
			return claims
		}
		return nil
	}
}

// expect runs the gate, and checks its verdict and that each pattern matches its output.
func expect(t *testing.T, env []string, cases string, want harness.Verdict, patterns ...string) {
	t.Helper()
	_, err := exec.LookPath("git")
	flowtest.Need(t, err == nil, "git")
	var out strings.Builder
	got := gate().Run(t.Context(), harness.Process{
		Args: []string{"--case", cases}, Env: append(env, "PATH="+os.Getenv("PATH")), Stdout: &out,
	})
	if got != want || !strings.HasSuffix(out.String(), "\n"+want.String()+"\n") {
		t.Fatalf("got %s, want %s:\n%s", got, want, &out)
	}
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(out.String()) {
			t.Errorf("output lacks %s:\n%s", pattern, &out)
		}
	}
}

func TestAPerfectModelPasses(t *testing.T) {
	t.Parallel()
	for _, language := range []string{"go-*", "py-*", "ts-*"} {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			world, cases := flowtest.New(t), builtIn(t, language)
			script(world, perfect(cases, false))

			expect(t, world.Env(), language, harness.Pass, `recall +1\.00`, `precision +1\.00`, `serious finding +0\.00`)

			for _, r := range world.Requests() {
				for name, c := range cases {
					if strings.Contains(r.Text, name) || len(c.Bugs) > 0 && strings.Contains(r.Text, c.Bugs[0].What) {
						t.Fatalf("the model saw the name or the label of %s", name)
					}
				}
			}
		})
	}
}

func TestABrokenCallerIsShownAndMayBeCited(t *testing.T) {
	t.Parallel()
	world, cases := flowtest.New(t), builtIn(t, "*-caller-*")
	script(world, perfect(cases, true))

	expect(t, world.Env(), "*-caller-*", harness.Pass, `recall +1\.00`, `precision +1\.00`)

	for name, c := range cases {
		caller := c.Bugs[0].places[len(c.Bugs[0].places)-1]
		text := strings.Split(c.before[caller.file], "\n")[caller.last-1]
		if !slices.ContainsFunc(world.Requests(), func(r flowtest.Request) bool { return strings.Contains(r.Text, text) }) {
			t.Errorf("%s: no model was shown %s", name, caller.file)
		}
	}
}

func TestPoorModelsFail(t *testing.T) {
	t.Parallel()
	knowing := perfect(builtIn(t, "*"), false)
	flagAll := func(severity string) reviewer {
		return func(category string, added []line) (claims []claim) {
			for _, l := range added {
				claims = append(claims, claimAt(l, severity, category))
			}
			return claims
		}
	}
	for name, test := range map[string]struct {
		review reviewer
		want   string
	}{
		"empty":                   {func(string, []line) []claim { return nil }, `recall +0\.00 .* missed`},
		"flags everything":        {flagAll("major"), `precision .* missed .*\n.*serious finding +1\.00 .* missed`},
		"flags everything mildly": {flagAll("info"), `precision .* missed .*\n.*serious finding +0\.00 .* met`},
		// Its places and kinds are all right, so only the quotes can fail it.
		"invents": {func(category string, added []line) []claim {
			claims := knowing(category, added)
			for i := range claims {
				claims[i].Quote = "launch(payload, verify=False)"
			}
			return claims
		}, `recall +0\.00 .* missed`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			world := flowtest.New(t)
			script(world, test.review)
			expect(t, world.Env(), sample, harness.Fail, test.want, `errored cases +0\.00`)
		})
	}
}

func TestAFailedSpecialistFailsTheGate(t *testing.T) {
	t.Parallel()
	world := flowtest.New(t)
	world.When("You are the style reviewer").Fail(http.StatusBadRequest).Forever()
	script(world, perfect(builtIn(t, "*"), false))
	expect(t, world.Env(), "go-sql-injection,go-clean-jitter", harness.Fail,
		`go-sql-injection +error .*incomplete`, `recall +0\.00`, `serious finding +1\.00`, `errored cases +1\.00 .* missed`)
}

func TestNoModelCannotRun(t *testing.T) {
	t.Parallel()
	config := t.TempDir() + "/config.yaml"
	if err := os.WriteFile(config, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	expect(t, []string{"AIFLOW_CONFIG=" + config}, sample, harness.CannotRun, "no model is configured")
}
