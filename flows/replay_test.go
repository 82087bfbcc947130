package flows_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"aiflow/core/app"
	"aiflow/core/flowtest"
	"aiflow/flows"
	"aiflow/flows/internal/forge/github/githubtest"
)

const (
	curator  = "You edit one reader's digest"
	judge    = "You judge two results"
	another  = "gpt-4.1-nano"
	noModels = "OPENAI_BASE_URL= OPENAI_API_KEY= AIFLOW_MODEL="
)

// An owner has one state folder, and a config folder with a file in it.
type owner struct {
	*testing.T
	*flowtest.World
	env    []string
	config string
}

func newOwner(t *testing.T) *owner {
	t.Parallel()
	return ownerOf(t)
}

func ownerOf(t *testing.T) *owner {
	o := &owner{T: t, World: flowtest.New(t), config: t.TempDir()}
	o.env = append(o.Env(), "PATH="+os.Getenv("PATH"), "AIFLOW_CONFIG="+o.write("config.yaml", ""))
	return o
}

func (o *owner) write(name, text string) string {
	o.Helper()
	path := filepath.Join(o.config, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		o.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		o.Fatal(err)
	}
	return path
}

// run returns stdout, or stderr if that is empty.
func (o *owner) run(code int, args ...string) string {
	o.Helper()
	var stdout, stderr strings.Builder
	if got := app.Run(o.Context(), app.Options{Flows: flows.All(), Args: args, Env: o.env, Stdout: &stdout, Stderr: &stderr}); got != code {
		o.Fatalf("aiflow %q exited with %d, want %d\n%s%s", args, got, code, &stdout, &stderr)
	}
	if stdout.Len() == 0 {
		return stderr.String()
	}
	return stdout.String()
}

type printed struct {
	RunID  string `json:"run_id"`
	Notes  []string
	Result struct {
		Items, Findings []struct{ ID, Title string }
		Answer, Verdict string
	}
	text string
}

func (o *owner) json(args ...string) (p printed) {
	o.Helper()
	p.text = o.run(0, append(args, "--json")...)
	if err := json.Unmarshal([]byte(p.text), &p); err != nil {
		o.Fatalf("%v in:\n%s", err, p.text)
	}
	return p
}

func (o *owner) has(text string, wants ...string) {
	o.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			o.Errorf("%q is missing from:\n%s", want, text)
		}
	}
}

// publish replaces the feed's items with one for each title.
func (o *owner) publish(titles ...string) string {
	var items strings.Builder
	for _, title := range titles {
		fmt.Fprintf(&items, "<item><title>%s</title><link>https://news.example.org/%s</link></item>", title, strings.ReplaceAll(title, " ", "-"))
	}
	return o.Serve("/feed", "application/rss+xml", `<rss version="2.0"><channel><title>News</title>`+items.String()+`</channel></rss>`)
}

// picks is a curator that takes the items whose titles start with a word.
func picks(word, summary string) func(flowtest.Request) flowtest.Reply {
	return func(q flowtest.Request) flowtest.Reply {
		var items []string
		for _, match := range regexp.MustCompile(`"id":"([^"]+)","title":"`+word).FindAllStringSubmatch(q.Text, -1) {
			items = append(items, fmt.Sprintf(`{"id":%q,"summary":%q,"why":"It matters."}`, match[1], summary))
		}
		return flowtest.Reply{Answer: `{"items":[` + strings.Join(items, ",") + `]}`}
	}
}

// replaysExactly replays a run, by its id and from a file on a machine with no model and no history.
func (o *owner) replaysExactly(id string) {
	o.Helper()
	asked := len(o.Requests())
	o.has(o.run(0, "runs", "replay", id), "the result is the same")
	elsewhere := *o
	elsewhere.env = slices.Concat(o.env, strings.Fields(noModels), []string{"AIFLOW_STATE_DIR=" + o.TempDir()})
	o.has(elsewhere.run(0, "runs", "replay", "--from", o.write("run.json", o.run(0, "runs", "export", id))), "the result is the same")
	if len(o.Requests()) != asked {
		o.Error("a replay asked the model")
	}
}

func TestADigestReplaysOfflineAndChangesNothing(t *testing.T) {
	o := newOwner(t)
	o.When(curator).OnModel(another).Func(picks("Weather", "Rain."))
	o.When(curator).Func(picks("Looms", "Cloth.")).Forever()
	feed := o.publish("Looms are back", "Weather turns")
	id := o.json("digest", "--feed", feed).RunID
	o.publish("Looms again", "Weather turns")
	tg := flowtest.NewTelegram(t)
	o.env = append(o.env, tg.Env()...)

	o.replaysExactly(id)
	anew := o.json("runs", "replay", id, "--model", another)

	if items := anew.Result.Items; len(items) != 1 || items[0].Title != "Weather turns" || o.Visits(feed) != 1 || len(tg.Sent()) > 0 {
		t.Errorf("after %d visits and %d messages: %s", o.Visits(feed), len(tg.Sent()), anew.text)
	}
	// What the replay picked has not been delivered.
	o.run(0, "digest", "--feed", feed, "--max-items", "9")
	o.has(o.Requests()[2].Text, "Weather turns")

	o.write("prompts/curator.md", curator+", briefly.")
	o.has(o.run(1, "runs", "replay", id), "curator is now asked something else", "--model asks anew")
}

func TestAnotherModelResearchesTheStoredPages(t *testing.T) {
	o := newOwner(t)
	page := o.Page("wal", "There is only one writer at a time.")
	o.Find("wal", page)
	o.When("You plan web research").Answer(`{"queries":["wal"]}`).Answer(`{"queries":["single writer"]}`)
	o.When("You take notes").Answer(`{"notes":[{"claim":"Writers take turns.","source":"` + page.ID + `","quote":"only one writer at a time"}]}`).Forever()
	o.When("You answer a question").Answer("One writes [" + page.ID + "].").Answer("They take turns [" + page.ID + "].")
	id := o.json("research", "--depth", "quick", "Who may write?").RunID

	o.replaysExactly(id)
	anew := o.json("runs", "replay", id, "--model", another)

	if anew.Result.Answer != "They take turns [1]." || len(o.Searches()) != 1 || o.Visits(page.URL) != 1 {
		t.Errorf("after the searches %q: %s", o.Searches(), anew.text)
	}
}

func TestAReviewIsReplayedOnTheFilesAsTheyWereAndADismissalIsALabel(t *testing.T) {
	o, repo := newOwner(t), githubtest.NewRepo(t)
	repo.Commit("calc.py", "def double(n):\n    return 2 * n\n")
	repo.Write("calc.py", "def double(n):\n    return 3 * n\n")
	finds := func(title string) string {
		return `{"findings":[{"file":"calc.py","line":2,"quote":"return 3 * n","severity":"minor","category":"correctness","title":"` + title + `","failure":"f","fix":"x"}]}`
	}
	o.When("You are the correctness").OnModel(another).Answer(finds("Thrice")).Answer(`{"findings":[]}`)
	o.When("You are the correctness").Answer(finds("Triples")).Forever()
	o.When("You lead a code review").Answer(`{"refuted":[]}`).Forever()
	o.When("").Answer(`{"findings":[]}`).Forever()
	first := o.json("review", "--repo", repo.Dir)
	repo.Commit("calc.py", "def double(n):\n    return n + n\n")

	o.replaysExactly(first.RunID)
	if anew := o.json("runs", "replay", first.RunID, "--model", another); len(anew.Result.Findings) != 1 || anew.Result.Findings[0].Title != "Thrice" {
		t.Errorf("got %s", anew.text)
	}

	o.run(0, "eval", "add", first.RunID)
	o.run(0, "review-dismiss", "any", first.Result.Findings[0].ID, "minor")
	o.has(o.run(0, "eval", "run", "--model", another, "--no-judge"), "Your labels agreed with: 0 of 1 → 1 of 1", "better: review")
}

func capture(pattern, text string) string {
	if match := regexp.MustCompile(pattern).FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}
