package review_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"aiflow/core/app"
	"aiflow/core/flow"
	"aiflow/core/flowtest"
	"aiflow/flows/review"
)

// Each matches the requests of one agent.
const (
	chair       = "You lead a code review"
	security    = "You are the security reviewer"
	correctness = "You are the correctness reviewer"
	style       = "You are the style reviewer"
	prover      = "You write one test"

	nothing = `{"findings":[]}`
	keepAll = `{"refuted":[]}`
)

const before = `package shop

// Total is in cents.
func Total(prices []int) int {
	sum := 0
	sum += 0
	sum += 0
	sum += 0
	sum += 0
	for i := 0; i < len(prices); i++ {
		sum += prices[i]
	}
	return round(sum)
}
`

const faulty = "for i := 0; i <= len(prices); i++ {"

var after = strings.Replace(before, "i < len", "i <= len", 1)

// A rig is a repository in which Total has just been broken.
type rig struct {
	*testing.T
	*flowtest.World
	repo  string
	env   []string
	stdin string
}

func newRig(t *testing.T) *rig {
	t.Parallel()
	_, err := exec.LookPath("git")
	flowtest.Need(t, err == nil, "git")
	r := &rig{T: t, World: flowtest.New(t), repo: t.TempDir()}
	r.env = append(r.Env(), "PATH="+os.Getenv("PATH"), "FAST_MODEL=gpt-4.1-nano")
	r.git("init", "-b", "main")
	r.write("total.go", before)
	r.write("checkout.go", "package shop\n\nfunc Checkout(cart []int) int {\n\treturn Total(cart) + 499\n}\n")
	r.write("round.go", "package shop\n\nfunc round(cents int) int { return cents / 5 * 5 }\n")
	r.write("AGENTS.md", "Money is always in cents.\n")
	r.commit()
	r.write("total.go", after)
	return r
}

func (r *rig) git(args ...string) string {
	r.Helper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=Test", "-c", "user.email=test@example.org"}, args...)...)
	cmd.Dir, cmd.Env = r.repo, r.env
	out, err := cmd.Output()
	if err != nil {
		r.Fatalf("git %s: %v", args, err)
	}
	return string(out)
}

func (r *rig) commit() {
	r.git("add", "-A")
	r.git("commit", "-m", "Change")
}

func (r *rig) write(path, text string) {
	r.Helper()
	if err := os.WriteFile(filepath.Join(r.repo, path), []byte(text), 0o600); err != nil {
		r.Fatal(err)
	}
}

func (r *rig) config(text string) {
	path := filepath.Join(r.TempDir(), "config.yaml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		r.Fatal(err)
	}
	r.env = append(r.env, "AIFLOW_CONFIG="+path)
}

// otherwise has every agent without a script of its own find and refute nothing.
func (r *rig) otherwise() {
	r.When("").Func(func(request flowtest.Request) flowtest.Reply {
		if strings.Contains(request.System, chair) {
			return flowtest.Reply{Answer: keepAll}
		}
		return flowtest.Reply{Answer: nothing}
	}).Forever()
}

func (r *rig) run(code int, args ...string) string {
	r.Helper()
	var stdout, stderr bytes.Buffer
	exit := app.Run(r.Context(), app.Options{
		Flows: []flow.Flow{review.Flow()}, Args: args, Env: r.env, Stdin: strings.NewReader(r.stdin), Stdout: &stdout, Stderr: &stderr,
	})
	if exit != code {
		r.Fatalf("aiflow %q exited with %d, want %d:\n%s%s", args, exit, code, &stdout, &stderr)
	}
	return stdout.String()
}

type outcome struct {
	Status, Error string
	RunID         string `json:"run_id"`
	Notes, Checks []string
	Result        struct {
		Verdict  string
		Findings []struct {
			File, Severity, Title, Quote, Failure, Replacement string
			Line                                               int
			Proof                                              struct {
				Reproduced                          bool
				Reason, Test, Message, File, Source string
			}
		}
		Lint struct {
			Linters  []string
			Findings []struct {
				File string
				Line int
			}
		}
		Files []struct {
			Path, Reason string
			Reviewed     bool
		}
		Refuted []struct{ Title, Reason string }
	}
}

func (r *rig) review(code int, args ...string) (got outcome) {
	r.Helper()
	out := r.run(code, append([]string{"review", "--repo", r.repo, "--json"}, args...)...)
	if err := json.Unmarshal([]byte(out), &got); err != nil {
		r.Fatalf("%v in:\n%s", err, out)
	}
	return got
}

func (r *rig) serve(others ...flow.Flow) *flowtest.Telegram {
	tg := flowtest.NewTelegram(r.T)
	r.env = append(r.env, tg.Env()...)
	ctx, stop := context.WithCancel(context.Background())
	done, options := make(chan int), app.Options{Flows: append(others, review.Flow()), Args: []string{"serve"}, Env: r.env}
	go func() { done <- app.Run(ctx, options) }()
	r.Cleanup(func() { stop(); <-done })
	return tg
}

func (r *rig) has(text string, wants ...string) {
	r.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			r.Errorf("%q is missing from:\n%s", want, text)
		}
	}
}

func (r *rig) requestsOf(agent string) (found []flowtest.Request) {
	for _, request := range r.Requests() {
		if strings.Contains(request.System, agent) {
			found = append(found, request)
		}
	}
	return found
}

// shown is all that an agent was sent.
func (r *rig) shown(agent string) string {
	var texts []string
	for _, request := range r.requestsOf(agent) {
		texts = append(texts, request.Text)
	}
	return strings.Join(texts, "\n")
}

func claim(file string, line int, quote, severity, title string) string {
	return fmt.Sprintf(`{"file":%q,"line":%d,"quote":%q,"severity":%q,"category":"correctness","title":%q,
		"failure":"Any cart panics, see https://invented.test/why","fix":"Use <.","replacement":"\tfor i := range prices {"}`, file, line, quote, severity, title)
}

func findings(claims ...string) string { return `{"findings":[` + strings.Join(claims, ",") + `]}` }

var offByOne = findings(claim("total.go", 10, faulty, "major", "Reads past the end"))

func consultAll() []flowtest.Call {
	return []flowtest.Call{{Name: "review_security", Args: "{}"}, {Name: "review_correctness", Args: "{}"}, {Name: "review_style", Args: "{}"}}
}
