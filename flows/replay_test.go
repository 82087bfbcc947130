package flows_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"aiflow/core/flowtest"
	"aiflow/core/flowtest/apptest"
	"aiflow/flows"
	"aiflow/flows/internal/forge/github/githubtest"
)

const (
	curator  = "You edit one reader's digest"
	judge    = "You judge two results"
	another  = "gpt-4.1-nano"
	noModels = "OPENAI_BASE_URL= OPENAI_API_KEY= AIFLOW_MODEL="
)

type rig struct{ *apptest.Rig }

func newRig(t *testing.T) *rig {
	t.Parallel()
	return newSerialRig(t)
}

func newSerialRig(t *testing.T) *rig {
	r := &rig{apptest.New(t, flows.All()...)}
	r.Set("PATH=" + os.Getenv("PATH"))
	return r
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

func (r *rig) json(args ...string) (p printed) {
	r.Helper()
	p.text = r.JSON(&p, 0, args...).Stdout
	return p
}

// publish replaces the feed's items with one for each title.
func (r *rig) publish(titles ...string) string {
	var items strings.Builder
	for _, title := range titles {
		fmt.Fprintf(&items, "<item><title>%s</title><link>https://news.example.org/%s</link></item>", title, strings.ReplaceAll(title, " ", "-"))
	}
	return r.Serve("/feed", "application/rss+xml", `<rss version="2.0"><channel><title>News</title>`+items.String()+`</channel></rss>`)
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
func (r *rig) replaysExactly(id string) {
	r.Helper()
	asked := len(r.Requests())
	r.Has(r.Run(0, "runs", "replay", id).Stdout, "the result is the same")
	elsewhere := r.With(append(strings.Fields(noModels), "AIFLOW_STATE_DIR="+r.TempDir())...)
	r.Has(elsewhere.Run(0, "runs", "replay", "--from", r.Write("run.json", r.Run(0, "runs", "export", id).Stdout)).Stdout, "the result is the same")
	if len(r.Requests()) != asked {
		r.Error("a replay asked the model")
	}
}

func TestADigestReplaysOfflineAndChangesNothing(t *testing.T) {
	r := newRig(t)
	r.When(curator).OnModel(another).Func(picks("Weather", "Rain."))
	r.When(curator).Func(picks("Looms", "Cloth.")).Forever()
	feed := r.publish("Looms are back", "Weather turns")
	id := r.json("digest", "--feed", feed).RunID
	r.publish("Looms again", "Weather turns")
	tg := r.WithBot()

	r.replaysExactly(id)
	anew := r.json("runs", "replay", id, "--model", another)

	if items := anew.Result.Items; len(items) != 1 || items[0].Title != "Weather turns" || r.Visits(feed) != 1 || len(tg.Sent()) > 0 {
		t.Errorf("after %d visits and %d messages: %s", r.Visits(feed), len(tg.Sent()), anew.text)
	}
	// What the replay picked has not been delivered.
	r.Run(0, "digest", "--feed", feed, "--max-items", "9")
	r.Has(r.Requests()[2].Text, "Weather turns")

	r.Write("prompts/curator.md", curator+", briefly.")
	r.Has(r.Run(1, "runs", "replay", id).Stderr, "curator is now asked something else", "use --model to call a model again")
}

func TestAnotherModelResearchesTheStoredPages(t *testing.T) {
	r := newRig(t)
	page := r.Page("wal", "There is only one writer at a time.")
	r.Find("wal", page)
	r.When("You plan web research").Answer(`{"queries":["wal"]}`).Answer(`{"queries":["single writer"]}`)
	r.When("You take notes").Answer(`{"notes":[{"claim":"Writers take turns.","source":"` + page.ID + `","quote":"only one writer at a time"}]}`).Forever()
	r.When("You answer a question").Answer("One writes [" + page.ID + "].").Answer("They take turns [" + page.ID + "].")
	id := r.json("research", "--depth", "quick", "Who may write?").RunID

	r.replaysExactly(id)
	anew := r.json("runs", "replay", id, "--model", another)

	if anew.Result.Answer != "They take turns [1]." || len(r.Searches()) != 1 || r.Visits(page.URL) != 1 {
		t.Errorf("after the searches %q: %s", r.Searches(), anew.text)
	}
}

func TestAReviewIsReplayedOnTheFilesAsTheyWereAndADismissalIsALabel(t *testing.T) {
	r, repo := newRig(t), githubtest.NewRepo(t)
	repo.Commit("calc.py", "def double(n):\n    return 2 * n\n")
	repo.Write("calc.py", "def double(n):\n    return 3 * n\n")
	finds := func(title string) string {
		return `{"findings":[{"file":"calc.py","line":2,"quote":"return 3 * n","severity":"minor","category":"correctness","title":"` + title + `","failure":"f","fix":"x"}]}`
	}
	r.When("You are the correctness").OnModel(another).Answer(finds("Thrice")).Answer(`{"findings":[]}`)
	r.When("You are the correctness").Answer(finds("Triples")).Forever()
	r.When("You lead a code review").Answer(`{"refuted":[]}`).Forever()
	r.When("").Answer(`{"findings":[]}`).Forever()
	first := r.json("review", "--repo", repo.Dir)
	repo.Commit("calc.py", "def double(n):\n    return n + n\n")

	r.replaysExactly(first.RunID)
	if anew := r.json("runs", "replay", first.RunID, "--model", another); len(anew.Result.Findings) != 1 || anew.Result.Findings[0].Title != "Thrice" {
		t.Errorf("got %s", anew.text)
	}

	r.Run(0, "eval", "add", first.RunID)
	r.Run(0, "review-dismiss", "any", first.Result.Findings[0].ID, "minor")
	r.Has(r.Run(0, "eval", "run", "--model", another, "--no-judge").Stdout, "Your labels agreed with: 0 of 1 → 1 of 1", "better: review")
}

func capture(pattern, text string) string {
	if match := regexp.MustCompile(pattern).FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}
