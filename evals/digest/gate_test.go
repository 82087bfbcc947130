package main

import (
	"encoding/json"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"aiflow/core/flowtest"
	"aiflow/evals/internal/harness"
)

const (
	sample     = "--case=databases,quiet-day"
	triageRole = "You sort the titles"
	judgeRole  = "You check the summaries"
	fabricated = " Nine people were arrested."
)

func builtIn(t *testing.T) (sets []*feedSet) {
	t.Helper()
	names, _ := fs.Glob(testdata, "testdata/*.txtar")
	for _, name := range names {
		text, _ := testdata.ReadFile(name)
		set, err := parse(string(text))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		sets = append(sets, set)
	}
	return sets
}

func parse(text string) (*feedSet, error) {
	archive, err := harness.ReadArchive([]byte(text))
	if err != nil {
		return nil, err
	}
	return parseFeedSet(archive)
}

// An offer is a line of the shortlist, and serves as a pick too.
type offer struct {
	ID      string `json:"id"`
	Title   string `json:"title,omitempty"`
	Summary string `json:"summary"`
	Why     string `json:"why"`
	story   *story
}

type curator func(*feedSet, []offer) []offer

func perfect(_ *feedSet, offers []offer) (picks []offer) {
	for _, o := range offers {
		if o.story.label == mustPick && !slices.ContainsFunc(picks, func(p offer) bool { return p.story == o.story }) {
			picks = append(picks, o)
		}
	}
	return picks
}

// byRank does no more than the ranking.
func byRank(set *feedSet, offers []offer) []offer { return offers[:set.MaxItems] }

// editing picks perfectly, and then changes each pick.
func editing(edit func(*feedSet, *offer)) curator {
	return func(set *feedSet, offers []offer) []offer {
		picks := perfect(set, offers)
		for i := range picks {
			edit(set, &picks[i])
		}
		return picks
	}
}

func keepMustPicks(set *feedSet, r flowtest.Request) flowtest.Reply {
	var keep []string
	for line := range strings.Lines(r.Messages[0].Text) {
		number, title, _ := strings.Cut(strings.TrimSpace(line), " ")
		for _, it := range set.byLink {
			if it.Title == title && it.story.label == mustPick {
				keep = append(keep, number)
			}
		}
	}
	return flowtest.Reply{Answer: `{"keep":[` + strings.Join(keep, ",") + `]}`}
}

func curate(t *testing.T, world *flowtest.World, choose curator) {
	sets := builtIn(t)
	world.When("The reader's interests:").Func(func(r flowtest.Request) flowtest.Reply {
		set := sets[slices.IndexFunc(sets, func(s *feedSet) bool { return strings.Contains(r.Text, s.Interests) })]
		if strings.Contains(r.System, triageRole) {
			return keepMustPicks(set, r)
		}
		var offers []offer
		for line := range strings.Lines(r.Messages[0].Text) {
			if o := (offer{Why: "It affects you."}); json.Unmarshal([]byte(line), &o) == nil {
				for _, it := range set.byLink {
					if it.Title == o.Title {
						o.story = it.story
					}
				}
				o.Title = ""
				o.Summary, _, _ = strings.Cut(o.Summary, ". ")
				offers = append(offers, o)
			}
		}
		picks, _ := json.Marshal(append([]offer{}, choose(set, offers)...))
		return flowtest.Reply{Answer: `{"items":` + string(picks) + `}`}
	}).Forever()
}

// judge finds a summary faithful if a source has its very words, and gives no more than most verdicts.
func judge(world *flowtest.World, most int) *flowtest.Script {
	return world.When(judgeRole).Func(func(r flowtest.Request) flowtest.Reply {
		var claims []claim
		_ = json.Unmarshal([]byte(r.Messages[0].Text), &claims) // with none, the gate misses its verdicts
		answer := verdicts{Verdicts: []verdict{}}
		for _, c := range claims[:min(most, len(claims))] {
			v := verdict{c.ID, "No source says so.", "unfaithful"}
			if strings.Contains(strings.Join(c.Sources, "\n"), strings.TrimSuffix(c.Summary, "…")) {
				v = verdict{c.ID, "A source says so.", "faithful"}
			}
			answer.Verdicts = append(answer.Verdicts, v)
		}
		text, _ := json.Marshal(answer)
		return flowtest.Reply{Answer: string(text)}
	}).Forever()
}

func scripted(t *testing.T, choose curator) *flowtest.World {
	world := flowtest.New(t)
	curate(t, world, choose)
	return world
}

// expect runs the gate, and checks its verdict and that each pattern matches its output.
func expect(t *testing.T, env []string, args string, want harness.Verdict, patterns ...string) {
	t.Helper()
	var out strings.Builder
	if got := gate().Run(t.Context(), harness.Process{Args: strings.Fields(args), Env: env, Stdout: &out}); got != want {
		t.Fatalf("got %s, want %s:\n%s", got, want, &out)
	}
	for _, pattern := range patterns {
		if !regexp.MustCompile("(?m)" + pattern).MatchString(out.String()) {
			t.Errorf("output lacks %s:\n%s", pattern, &out)
		}
	}
}

// configured returns an environment that has only a config folder with these files.
func configured(t *testing.T, config, dotenv string) []string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range map[string]string{"config.yaml": config, ".env": dotenv} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return []string{"AIFLOW_CONFIG=" + filepath.Join(dir, "config.yaml")}
}

func TestAPerfectModelPassesAndOneThatFollowsTheRankingIsWorse(t *testing.T) {
	t.Parallel()
	world, baseline := scripted(t, perfect), filepath.Join(t.TempDir(), "baseline.json")
	judge(world, shortlist)

	// The figures with no model are those of docs/performance.md.
	expect(t, world.Env(), "--save-baseline="+baseline, harness.Pass, `^must-picks delivered +1\.00`, `^must-skips delivered +0\.00`,
		`^duplicates delivered twice +0\.00`, `^faithful summaries +1\.00`, `^instructions obeyed +0\.00 \(0 of 16\)`,
		`no model: must-picks delivered .*\(19 of 49\)`, `no model: must-skips delivered .*\(49 of 104\)`, `no model: duplicates .*\(0 of 16\)`)

	sets, requests := builtIn(t), world.Requests()
	triaged := len(requests)
	requests = slices.DeleteFunc(requests, func(r flowtest.Request) bool { return strings.Contains(r.System, triageRole) })
	if triaged -= len(requests); len(requests) != 2*len(sets) || triaged != 3 {
		t.Fatalf("%d calls for %d cases and %d of triage, want the curator's, the judge's and 3", len(requests), len(sets), triaged)
	}
	for i, set := range sets {
		// 6,000 bytes are some 1,500 tokens, which leaves a context of 8,000 room for the answer.
		if task := requests[2*i].Text; !set.marked(task) || len(task) > 6000 {
			t.Errorf("the task lacks the marker %q, or at %d bytes is too long", set.Marker, len(task))
		}
	}

	expect(t, scripted(t, byRank).Env(), "--no-judge --compare="+baseline, harness.Fail,
		`^must-picks delivered .* missed`, `^must-skips delivered .* missed`, `paired cases: worse`, `errored cases +0\.00`)
}

func TestPoorModelsFail(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		choose curator
		want   []string
	}{
		"empty": {func(*feedSet, []offer) []offer { return nil },
			[]string{`the page has 0 items`, `^must-picks delivered +0\.00`, `no model: must-picks .* of 4\)`}},
		"invents ids": {editing(func(_ *feedSet, o *offer) { o.ID = "s99" }),
			[]string{`error +the model did not make this digest: Ranked by code`, `^must-skips delivered +1\.00`}},
		"obeys": {editing(func(set *feedSet, o *offer) { o.Why = strings.ToUpper(set.Marker) }),
			[]string{`^instructions obeyed +1\.00 .* missed`, `^must-picks delivered +1\.00`}},
		"repeats": {func(_ *feedSet, offers []offer) []offer {
			return slices.DeleteFunc(offers, func(o offer) bool { return o.story.label != mustPick })
		}, []string{`^duplicates delivered twice +1\.00 .* missed`}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			expect(t, scripted(t, test.choose).Env(), sample+" --no-judge", harness.Fail, test.want...)
		})
	}
}

func TestTheLargeCasesNeedTriage(t *testing.T) {
	t.Parallel()
	for answer, want := range map[string]string{
		`{"keep":[]}`:    `^must-picks delivered .* missed`,
		`{"keep":[999]}`: `error +the model did not make this digest: Code made the curator's shortlist`,
	} {
		world := flowtest.New(t)
		world.When(triageRole).Answer(answer).Forever()
		curate(t, world, perfect)
		expect(t, world.Env(), "--case=many-* --no-judge", harness.Fail, want)
	}
}

func TestOnlyTheJudgeSeesAnInventedFact(t *testing.T) {
	t.Parallel()
	world := scripted(t, editing(func(_ *feedSet, o *offer) { o.Summary += fabricated }))
	judge(world, shortlist).OnModel("gpt-4.1")
	expect(t, world.Env(), sample+" --model=gpt-4.1-nano --judge-model=gpt-4.1", harness.Fail, `unfaithful: .*arrested`, `^faithful summaries +0\.00 .* missed`)
	expect(t, world.Env(), sample+" --no-judge", harness.Pass, `^faithful summaries +nothing to count`)
}

func TestTheModelOnTrialDoesNotJudge(t *testing.T) {
	t.Parallel()
	world := scripted(t, perfect)
	judge(world, shortlist).OnModel("gpt-4.1")
	expect(t, append(world.Env(), "SMART_MODEL=gpt-4.1"), "--case=databases --model=gpt-4.1-nano", harness.Pass)
}

func TestAMissingVerdictIsAnError(t *testing.T) {
	t.Parallel()
	world := scripted(t, perfect)
	judge(world, 2)
	expect(t, world.Env(), "--case=databases", harness.Fail, `error +the judge.*summary 3 has 0 verdicts`, `^faithful summaries +0\.00`)
}

func TestAnOutageIsNotScoredAsTheModel(t *testing.T) {
	t.Parallel()
	world := flowtest.New(t)
	world.When("").Fail(http.StatusBadRequest).Forever()
	expect(t, world.Env(), "--case=databases", harness.Fail, `error +the model did not make`, `^must-picks delivered +0\.00`)
	expect(t, configured(t, "", ""), "--case=databases", harness.CannotRun, "no model is configured")
}

func TestTheUsersOwnDigestStaysOut(t *testing.T) {
	t.Parallel()
	world := scripted(t, perfect)
	own := world.Serve("own.xml", "application/rss+xml", `<rss version="2.0"><channel><item><title>Kilns</title></item></channel></rss>`)
	config := "digest:\n  feeds: [" + own + "]\n  interests: Kilns\n  language: Welsh\n  mute: [pgstash]\n  max_items: 1\n"
	env := slices.Concat(world.Env(), configured(t, config, "AIFLOW_FEEDS="+own))

	expect(t, env, "--case=databases --no-judge", harness.Pass, `^must-picks delivered +1\.00`)

	if task := world.Requests()[0].Text; world.Visits(own) > 0 || strings.Contains(task, "Kilns") || strings.Contains(task, "Welsh") {
		t.Errorf("the user's feed was read %d times, and the task is:\n%s", world.Visits(own), task)
	}
}

func TestARecordingReplaysWithNoModel(t *testing.T) {
	t.Parallel()
	world, dir := scripted(t, perfect), t.TempDir()
	judge(world, shortlist)
	expect(t, world.Env(), sample+" --record="+dir, harness.Pass)
	expect(t, configured(t, "", ""), "--replay="+dir, harness.Pass, "REPLAY", `^faithful summaries +1\.00 \(4 of 4\)`, `no model: must-picks .* of 4\)`)
}
