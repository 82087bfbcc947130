package flows_test

import (
	"encoding/json"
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

	"aiflow/core/app"
	"aiflow/core/flowtest"
	"aiflow/flows"
)

// useOllama puts the pages by which Ollama shows itself before the scripted model.
func (o *owner) useOllama(context int) {
	target, err := url.Parse(strings.TrimSuffix(strings.TrimPrefix(o.Env()[0], "OPENAI_BASE_URL="), "/v1"))
	if err != nil {
		o.Fatal(err)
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
	o.Cleanup(server.Close)
	o.env = append(o.env, "OLLAMA_HOST="+server.URL, strings.Replace(o.Env()[1], "OPENAI", "OLLAMA", 1), "AIFLOW_MODEL=ollama/small")
}

// newFile returns a diff that adds this many lines, each of which names itself.
func (o *owner) newFile(lines int) string {
	var diff strings.Builder
	fmt.Fprintf(&diff, "diff --git a/big.py b/big.py\nnew file mode 100644\n--- /dev/null\n+++ b/big.py\n@@ -0,0 +1,%d @@\n", lines)
	for i := range lines {
		fmt.Fprintf(&diff, "+total_%d_ = sum(price for price in cart if price)\n", i)
	}
	return o.write("big.diff", diff.String())
}

// approveAll has every reviewer find nothing. A prompt over context tokens is cut, unless that is zero.
func (o *owner) approveAll(context int) {
	o.When("").Func(func(r flowtest.Request) flowtest.Reply {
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

func (o *owner) spending(p printed) (s spending) {
	if err := json.Unmarshal([]byte(p.text), &s); err != nil {
		o.Fatal(err)
	}
	return s
}

func TestTheDayCapHoldsForAModelNewerThanTheTable(t *testing.T) {
	o := newOwner(t)
	o.write("config.yaml", "limits: {day_cost: 0.10, schedule_share: 0}")
	o.env = append(o.env, "AIFLOW_MODEL=gpt-99")
	o.When("").Say("Done.").Using(flowtest.Usage{Input: 1000, Output: 200}).Forever()
	const line = `prices: {"gpt-99": {input: 10, output: 50}}`

	first := o.json("dispatch", "task")
	o.has(strings.Join(first.Notes, "\n"), line)
	if used := o.spending(first).Usage; used.Cost != 0.02 || !used.Estimated {
		t.Errorf("the first run used %+v", used)
	}
	for range 3 {
		o.run(0, "dispatch", "task", "--max-cost", "0.5")
	}
	o.has(o.run(1, "dispatch", "task", "--json"), "limits.day_cost", "has no known price")
	o.has(o.run(0, "cost"), "Today: $0.08 (estimate) of $0.10")

	o.write("config.yaml", line)
	if second := o.json("dispatch", "task"); o.spending(second).Usage.Estimated || strings.Contains(second.text, "no known price") {
		t.Errorf("with the advised line:\n%s", second.text)
	}
}

func TestOnlyTheOwnersTokenCapsBindAFreeModel(t *testing.T) {
	o := newOwner(t)
	o.useOllama(131072)
	o.approveAll(0)
	diff := o.newFile(12_000)

	whole := o.json("review", "--diff", diff)
	if used := o.spending(whole).Usage; whole.Result.Verdict != "approve" || used.Input <= 500_000 || used.Cost != 0 {
		t.Errorf("the verdict is %q after %+v", whole.Result.Verdict, used)
	}
	o.has(o.run(0, "cost"), "0 of 5,000,000 tokens, and ", " free tokens")

	o.has(o.json("review", "--diff", diff, "--token-budget", "500000").Result.Verdict, "incomplete")
	o.write("config.yaml", "limits: {run_tokens: 500000}")
	o.has(o.json("review", "--diff", diff).Result.Verdict, "incomplete")
}

func TestALocalFallbackTakesWhatADollarCapRefuses(t *testing.T) {
	o := newOwner(t)
	o.useOllama(131072)
	o.write("config.yaml", "fallback: [ollama/small]")
	o.env = append(o.env, "AIFLOW_MODEL=gpt-5.5")
	o.When("").OnModel("small").Say("Done.")
	o.has(o.json("dispatch", "task", "--max-cost", "0.001").text, "ollama/small stood in")
}

func TestAReviewFitsAContextOf4096(t *testing.T) {
	for _, server := range []string{"Ollama", "gateway"} {
		t.Run(server, func(t *testing.T) {
			const context, lines = 4096, 580
			o := newOwner(t)
			if server == "Ollama" {
				o.useOllama(context)
			}
			o.approveAll(context)

			got := o.json("review", "--diff", o.newFile(lines))

			o.has(got.Result.Verdict+" "+strings.Join(got.Notes, " "), "approve", "parts to fit the model's context")
			readings, cut := map[string]int{}, 0
			for _, r := range o.Requests() {
				if len(r.Text)/4 > context {
					cut++
					continue
				}
				for _, name := range regexp.MustCompile(`total_\d+_`).FindAllString(r.Text, -1) {
					readings[name]++
				}
			}
			for i := range lines {
				if n := readings[fmt.Sprintf("total_%d_", i)]; n != 4 {
					t.Fatalf("line %d was in %d whole prompts, want 4", i, n)
				}
			}
			if want := map[string]int{"gateway": 1}[server]; cut != want {
				t.Errorf("%d prompts were cut, want %d", cut, want)
			}
		})
	}
}

func TestADigestFitsASmallContext(t *testing.T) {
	for server, context := range map[string]int{"Ollama": 4096, "gateway": 2048} {
		t.Run(server, func(t *testing.T) {
			o := newOwner(t)
			if server == "Ollama" {
				o.useOllama(context)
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
			feed := o.Serve("/feed", "application/rss+xml", `<rss version="2.0"><channel><title>News</title>`+items.String()+`</channel></rss>`)
			o.When("").Func(func(r flowtest.Request) flowtest.Reply {
				return cutTo(context, r, fmt.Sprintf(`{"items":[{"id":"s1","summary":"Whole: %t.","why":"News."}]}`, len(r.Text)/4 <= context))
			}).Forever()

			o.has(o.json("digest", "--feed", feed).text, "Whole: true.", "of the 30 stories that code shortlisted")
		})
	}
}

// doctor returns the findings, whether or not this machine passes them all.
func (o *owner) doctor() string {
	var out strings.Builder
	app.Run(o.Context(), app.Options{Flows: flows.All(), Args: []string{"doctor"}, Env: o.env, Stdout: &out, Stderr: &out})
	return out.String()
}

func TestDoctorSaysWhatItFoundOfAModel(t *testing.T) {
	o := newOwner(t)
	o.useOllama(4096)
	o.env = append(o.env, "FAST_MODEL=gpt-99", "AIFLOW_FEEDS="+o.publish("Looms are back"))
	o.When("").Say("OK").Forever()
	o.has(o.doctor(), "ollama/small answers, and is free on a local Ollama; its context is 4,096 tokens, as the server reports",
		"OLLAMA_CONTEXT_LENGTH=16384", `prices: {"gpt-99": {input: 10, output: 50}}`)
}

func TestToolCallMarkupRunsAndIsNeverDelivered(t *testing.T) {
	const markup = "<tool_call><function=delegate><parameter=role>researcher</parameter><parameter=task>Count the looms.</parameter></function></tool_call>"
	t.Run("on offer", func(t *testing.T) {
		o := newOwner(t)
		o.When("How many?").Say(markup).Say("Three looms.")
		o.When("Count the looms.").Answer(`{"result":"Three.","notes":[]}`).Forever()
		o.has(o.json("orchestrate", "How many?").Result.Answer, "Three looms.")
	})
	t.Run("no tool on offer", func(t *testing.T) {
		o := newOwner(t)
		o.When("How many?").Say("I will ask. " + markup)
		if out := o.run(1, "orchestrate", "How many?", "--max-turns", "1"); strings.Contains(out, "<function") {
			t.Errorf("the markup was delivered:\n%s", out)
		}
	})
}
