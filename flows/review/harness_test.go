package review_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aiflow/core/flowtest"
	"aiflow/core/flowtest/apptest"
	"aiflow/flows/repos"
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
	*apptest.Rig
	repo string
}

func newRig(t *testing.T) *rig {
	t.Parallel()
	_, err := exec.LookPath("git")
	flowtest.Need(t, err == nil, "git")
	r := &rig{apptest.New(t, review.Flow(), repos.Flow()), t.TempDir()}
	r.Set("PATH="+os.Getenv("PATH"), "FAST_MODEL=gpt-4.1-nano")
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
	cmd.Dir, cmd.Env = r.repo, r.Env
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

// write changes a file of the repository.
func (r *rig) write(path, text string) {
	r.Helper()
	r.Must(os.MkdirAll(filepath.Dir(filepath.Join(r.repo, path)), 0o700), os.WriteFile(filepath.Join(r.repo, path), []byte(text), 0o600))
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

type outcome struct {
	Status, Error string
	RunID         string `json:"run_id"`
	Notes, Checks []string
	Result        struct {
		Verdict, Summary string
		Findings         []struct {
			ID, Fix                                            string
			ThereBefore                                        bool `json:"there_before"`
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
	r.JSON(&got, code, append([]string{"review", "--repo", r.repo}, args...)...)
	return got
}

// Asked returns an agent's requests. A specialist's role follows its task.
func (r *rig) Asked(agent string) []flowtest.Request {
	return slices.DeleteFunc(r.Requests(), func(q flowtest.Request) bool { return !strings.Contains(q.Text, agent) })
}

// shown is all that an agent was sent.
func (r *rig) shown(agent string) string {
	var texts []string
	for _, request := range r.Asked(agent) {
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
