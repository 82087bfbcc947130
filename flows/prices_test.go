package flows_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"aiflow/core/flowtest"
	"aiflow/core/flowtest/apptest"
)

// useOllama puts the pages by which Ollama shows itself before the scripted model.
func (r *rig) useOllama(context int) {
	target, err := url.Parse(strings.TrimSuffix(strings.TrimPrefix(r.World.Env()[0], "OPENAI_BASE_URL="), "/v1"))
	if err != nil {
		r.Fatal(err)
	}
	mux := http.NewServeMux()
	mux.Handle("/v1/chat/completions", httputil.NewSingleHostReverseProxy(target))
	for path, page := range map[string]string{
		"/v1/models": `{"data":[{"id":"small:latest","owned_by":"library"}]}`, "/api/version": `{"version":"0.24.0"}`,
		"/api/show": `{"details":{"format":"gguf"}}`, "/api/generate": `{"done":true}`,
		"/api/ps": fmt.Sprintf(`{"models":[{"name":"small:latest","context_length":%d}]}`, context),
	} {
		mux.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, page) })
	}
	server := httptest.NewServer(mux)
	r.Cleanup(server.Close)
	r.Set("OLLAMA_HOST="+server.URL, strings.Replace(r.World.Env()[1], "OPENAI", "OLLAMA", 1), "AIFLOW_MODEL=ollama/small")
}

// newFile returns a diff that adds this many lines, each of which names itself.
func (r *rig) newFile(lines int) string {
	var diff strings.Builder
	fmt.Fprintf(&diff, "diff --git a/big.py b/big.py\nnew file mode 100644\n--- /dev/null\n+++ b/big.py\n@@ -0,0 +1,%d @@\n", lines)
	for i := range lines {
		fmt.Fprintf(&diff, "+total_%d_ = sum(price for price in cart if price)\n", i)
	}
	return r.Write("big.diff", diff.String())
}

// approveAll has every reviewer find nothing. A prompt over context tokens is cut, unless that is zero.
func (r *rig) approveAll(context int) {
	r.When("").Func(func(r flowtest.Request) flowtest.Reply {
		if slices.Contains(r.Tools, "review_style") {
			return cutTo(context, r, `{"refuted":[]}`)
		}
		return cutTo(context, r, `{"findings":[]}`)
	}).Forever()
}

func cutTo(context int, r flowtest.Request, answer string) flowtest.Reply {
	reply := flowtest.Reply{Answer: answer}
	if context > 0 && len(r.Text)/4 > context {
		reply.Usage = &flowtest.Usage{Input: context, Output: 5}
	}
	return reply
}

type spending struct {
	Usage struct {
		Input     int     `json:"input_tokens"`
		Cost      float64 `json:"cost_usd"`
		Estimated bool
	}
}

func (r *rig) spending(p printed) spending { return apptest.Decode[spending](r, p.text) }

func TestTheDayCapHoldsForAModelNewerThanTheTable(t *testing.T) {
	r := newRig(t)
	r.Write("config.yaml", "limits: {day_cost: 0.10, schedule_share: 0}")
	r.Set("AIFLOW_MODEL=gpt-99")
	r.When("").Say("Done.").Using(flowtest.Usage{Input: 1000, Output: 200}).Forever()
	const line = `prices: {"gpt-99": {input: 10, output: 50}}`

	first := r.json("dispatch", "task")
	r.Has(strings.Join(first.Notes, "\n"), line)
	if used := r.spending(first).Usage; used.Cost != 0.02 || !used.Estimated {
		t.Errorf("the first run used %+v", used)
	}
	for range 3 {
		r.Run(0, "dispatch", "task", "--max-cost", "0.5")
	}
	r.Has(r.Run(1, "dispatch", "task", "--json").Stdout, "limits.day_cost", "has no known price")
	r.Has(r.Run(0, "cost").Stdout, "Today: $0.08 (estimate) of $0.10")

	r.Write("config.yaml", line)
	if second := r.json("dispatch", "task"); r.spending(second).Usage.Estimated || strings.Contains(second.text, "no known price") {
		t.Errorf("with the advised line:\n%s", second.text)
	}
}

func TestOnlyTheOwnersTokenCapsBindAFreeModel(t *testing.T) {
	r := newRig(t)
	r.useOllama(131072)
	r.approveAll(0)
	diff := r.newFile(12_000)

	whole := r.json("review", "--diff", diff)
	if used := r.spending(whole).Usage; whole.Result.Verdict != "approve" || used.Input <= 500_000 || used.Cost != 0 {
		t.Errorf("the verdict is %q after %+v", whole.Result.Verdict, used)
	}
	r.Has(r.Run(0, "cost").Stdout, "0 of 5,000,000 tokens, and ", " free tokens")

	r.Has(r.json("review", "--diff", diff, "--token-budget", "500000").Result.Verdict, "incomplete")
	r.Write("config.yaml", "limits: {run_tokens: 500000}")
	r.Has(r.json("review", "--diff", diff).Result.Verdict, "incomplete")
}

func TestALocalFallbackTakesWhatADollarCapRefuses(t *testing.T) {
	r := newRig(t)
	r.useOllama(131072)
	r.Write("config.yaml", "fallback: [ollama/small]")
	r.Set("AIFLOW_MODEL=gpt-5.5")
	r.When("").OnModel("small").Say("Done.")
	r.Has(r.json("dispatch", "task", "--max-cost", "0.001").text, "ollama/small was used as a fallback")
}

func TestAReviewFitsAContextOf4096(t *testing.T) {
	for _, server := range []string{"Ollama", "gateway"} {
		t.Run(server, func(t *testing.T) {
			const context, lines = 4096, 580
			r := newRig(t)
			if server == "Ollama" {
				r.useOllama(context)
			}
			r.approveAll(context)

			got := r.json("review", "--diff", r.newFile(lines))

			r.Has(got.Result.Verdict+" "+strings.Join(got.Notes, " "), "approve", "parts to fit the model's context")
			readings, cut := map[string]int{}, 0
			for _, r := range r.Requests() {
				if len(r.Text)/4 > context {
					cut++
					continue
				}
				for _, name := range regexp.MustCompile(`total_\d+_`).FindAllString(r.Text, -1) {
					readings[name]++
				}
			}
			for i := range lines {
				if n := readings[fmt.Sprintf("total_%d_", i)]; n != 3 {
					t.Fatalf("line %d was in %d whole prompts, want 3", i, n)
				}
			}
			// The three specialists start together, so each may meet the limit once.
			if most := map[string]int{"gateway": 3}[server]; cut > most || cut == 0 && most > 0 {
				t.Errorf("%d prompts were cut, want at most %d", cut, most)
			}
		})
	}
}

func TestADigestFitsASmallContext(t *testing.T) {
	for server, context := range map[string]int{"Ollama": 4096, "gateway": 2048} {
		t.Run(server, func(t *testing.T) {
			r := newRig(t)
			if server == "Ollama" {
				r.useOllama(context)
			}
			var items strings.Builder
			for i := range 40 {
				var words []string
				for j := range 50 {
					words = append(words, string([]rune{rune('a' + i%26), rune('a' + i/26), 'o', rune('a' + j%26), rune('a' + j/26)}))
				}
				fmt.Fprintf(&items, "<item><title>%s</title><link>https://news.example.org/%d</link><description>%s</description></item>",
					strings.Join(words[:4], " "), i, strings.Join(words, " "))
			}
			feed := r.Serve("/feed", "application/rss+xml", `<rss version="2.0"><channel><title>News</title>`+items.String()+`</channel></rss>`)
			r.When("").Func(func(r flowtest.Request) flowtest.Reply {
				return cutTo(context, r, fmt.Sprintf(`{"items":[{"id":"s1","summary":"Whole: %t.","why":"News."}]}`, len(r.Text)/4 <= context))
			}).Forever()

			r.Has(r.json("digest", "--feed", feed).text, "Whole: true.", "of the 30 shortlisted stories")
		})
	}
}

func TestTriageFitsASmallContext(t *testing.T) {
	for _, server := range []string{"Ollama", "gateway"} {
		t.Run(server, func(t *testing.T) {
			const context = 4096
			r := newRig(t)
			if server == "Ollama" {
				r.useOllama(context)
			}
			var titles []string
			for i := range 500 {
				titles = append(titles, fmt.Sprint("A title of the length that is usual in the news ", i))
			}
			r.When("You sort the titles").Func(func(r flowtest.Request) flowtest.Reply {
				if len(r.Text)/4 > context {
					return cutTo(context, r, `{"keep":[1]}`)
				}
				return flowtest.Reply{Answer: `{"keep":[32]}`}
			}).Forever()
			r.When(curator).Answer(`{"items":[{"id":"s1","summary":"News.","why":"News."}]}`)

			if items := r.json("digest", "--feed", r.publish(titles...)).Result.Items; len(items) != 1 || items[0].Title != titles[31] {
				t.Errorf("got %v", items)
			}
		})
	}
}

// doctor returns the findings, whether or not this machine passes them all.
func (r *rig) doctor() string { return r.Start("doctor").Wait().All() }

func TestDoctorSaysWhatItFoundOfAModel(t *testing.T) {
	r := newRig(t)
	r.useOllama(4096)
	r.Set("FAST_MODEL=gpt-99", "AIFLOW_FEEDS="+r.publish("Looms are back"))
	r.When("").Say("OK").Forever()
	r.Has(r.doctor(), "ollama/small answers, and is free on a local Ollama; its context is 4,096 tokens, as the server reports",
		"OLLAMA_CONTEXT_LENGTH=16384", `prices: {"gpt-99": {input: 10, output: 50}}`)
}

func TestToolCallMarkupRunsAndIsNeverDelivered(t *testing.T) {
	const markup = "<tool_call><function=delegate><parameter=role>researcher</parameter><parameter=task>Count the looms.</parameter></function></tool_call>"
	t.Run("on offer", func(t *testing.T) {
		r := newRig(t)
		r.When("How many?").Say(markup).Say("Three looms.")
		r.When("Count the looms.").Answer(`{"result":"Three.","notes":[]}`).Forever()
		r.Has(r.json("orchestrate", "How many?").Result.Answer, "Three looms.")
	})
	t.Run("no tool on offer", func(t *testing.T) {
		r := newRig(t)
		r.When("How many?").Say("I will ask. " + markup)
		if out := r.Run(1, "orchestrate", "How many?", "--max-turns", "1").All(); strings.Contains(out, "<function") {
			t.Errorf("the markup was delivered:\n%s", out)
		}
	})
}
