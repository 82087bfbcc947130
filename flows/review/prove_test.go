package review_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/flowtest"
	"aiflow/flows/internal/sandbox/sandboxtest"
)

const secretLine = "token = \"ghp_" + "k3Jd9Xq2LmP7vR4tY8wZ1aB5cE6fG0hN2sUi\"\n"

func (r *rig) needSandbox(program string) {
	sandboxtest.Open(r.T)
	_, err := exec.LookPath(program)
	flowtest.Need(r.T, err == nil, program)
}

func testFile(name, source string) string { return "FILE: " + name + "\n```\n" + source + "```\n" }

func TestProveInGo(t *testing.T) {
	r := newRig(t)
	r.needSandbox("go")
	r.write("go.mod", "module shop\n\ngo 1.21\n")
	r.write("old.go", "package shop\n\nfunc old(a int) { a = a }\n")
	r.write("round_test.go", "package shop\n\nimport \"testing\"\n\nfunc TestRound(t *testing.T) {\n\tif round(7) != 7 {\n\t\tt.Fail()\n\t}\n}\n")
	r.git("add", "go.mod", "old.go", "round_test.go")
	r.git("commit", "-m", "Add a module")
	r.write("fresh.go", "package shop\n\nfunc fresh(a int) { a = a }\n")
	r.write("keys.txt", secretLine)
	goTest := func(body string) string {
		return "package shop\n\nimport \"testing\"\n\nfunc TestEmptyCart(t *testing.T) {\n" + body + "}\n"
	}
	good := goTest("\tdefer func() {\n\t\tif p := recover(); p != nil {\n\t\t\tt.Fatal(p)\n\t\t}\n\t}()\n\tTotal(nil)\n")
	r.When(correctness).Answer(findings(claim("total.go", 10, faulty, "major", "Reads past the end"), claim("total.go", 6, "sum += 0", "minor", "Adds nothing")))
	r.When(prover).Answer(testFile("total_test.go", goTest("\tTotal(nil)\n\tt.Fatal(\"bug\")\n"))).
		Answer(testFile("total_test.go", goTest("\tTotal(cart)\n"))).Answer(testFile("total_test.go", good))
	r.otherwise()
	state, status := t.TempDir(), r.git("status", "--porcelain")
	r.Set("AIFLOW_STATE_DIR=" + state)
	r.Run(0, "runs")
	stale := filepath.Join(state, "flows/review/prove/caches/unused")
	if err := errors.Join(os.MkdirAll(stale, 0o700), os.Chtimes(stale, time.Time{}, time.Unix(1e9, 0))); err != nil {
		t.Fatal(err)
	}

	got := r.review(0, "--prove")

	if len(got.Result.Findings) != 3 {
		t.Fatalf("%+v", got)
	}
	secret, p, minor := got.Result.Findings[0].Proof, got.Result.Findings[1].Proof, got.Result.Findings[2].Proof
	if !p.Reproduced || p.File != "total_test.go" || p.Source != good || secret.Reason != "" || minor.Reason != "" {
		t.Errorf("%+v", got)
	}
	r.Has(p.Test+p.Message, "TestEmptyCart", "index out of range")
	r.Has(r.shown(prover), faulty, "func TestRound", "fails whatever the code does", "undefined: cart")
	if lint := got.Result.Lint; fmt.Sprint(lint.Linters, lint.Findings) != "[go vet] [{fresh.go 3}]" {
		t.Errorf("lint: %+v", got)
	}
	if kept, err := os.ReadFile(filepath.Join(state, "runs", got.RunID, "2-total_test.go")); string(kept) != good {
		t.Errorf("the test is not with the report: %v", err)
	}
	if r.git("status", "--porcelain") != status {
		t.Error("the work tree changed")
	}
	if _, err := os.Stat(stale); err == nil {
		t.Error("a cache that is long out of use stayed")
	}
}

func TestWhatIsNotReproducedStays(t *testing.T) {
	r := newRig(t)
	r.needSandbox("node")
	r.git("rm", "--force", "*.go")
	r.write("package.json", `{"type":"module","scripts":{"test":"node --test"}}`)
	r.commit()
	r.write("sum.js", "export const add = (a, b) => a + b\nexport const half = (n) => n / 2\nexport const twice = (n) => n * 3\nexport const same = (n) => n\n")
	jsTest := func(imports, check string) string {
		return "import test from 'node:test'\nimport assert from 'node:assert'\n" + imports + "\ntest('it holds', () => {\n  assert.equal(" + check + ")\n})\n"
	}
	const sum = "import * as sum from './sum.js'"
	r.When(correctness).Answer(findings(claim("sum.js", 1, "a + b", "major", "Adds wrongly"), claim("sum.js", 2, "n / 2", "major", "Halves badly"),
		claim("sum.js", 3, "n * 3", "major", "Triples"), claim("sum.js", 4, "export const same", "major", "Forgets")))
	r.When("sum.js:1: Adds wrongly").Answer(testFile("sum.js", "//\n")).Answer(testFile("../a.test.js", "//\n")).Answer(testFile("a.test.js", jsTest(sum, "sum.add(1, 2), 3")))
	r.When("sum.js:2: Halves badly").Answer(testFile("b.test.js", jsTest("function half(n) { return n }", "half(2), 1"))).
		Answer(testFile("b.test.js", jsTest(sum, "sum.halve(2), 1"))).Answer("CANNOT: The code is right, see https://invented.test")
	r.When("sum.js:3: Triples").Answer(testFile("c.test.js", jsTest(sum, "sum.twice(2), 4")))
	r.When("sum.js:4: Forgets").Fail(400)
	r.otherwise()

	out := strings.Join(strings.Fields(r.Run(1, "review", "--repo", r.repo, "--prove", "--fail-on", "major").Stdout), " ")

	r.Has(out, "request changes", "Not reproduced: the test passes", "says: The code is right, see https://", "fails, in c.test.js", "Not reproduced: the model failed", "1 of 4 reproduced")
	r.Has(r.shown(prover), "would have replaced a file", "bad path", "calls none of the repository's code", "sum.halve is not a function")
}

func TestProveTellsAnOldFaultAndABrokenInstallFromANewFault(t *testing.T) {
	r := newRig(t)
	r.needSandbox("node")
	r.git("rm", "--force", "*.go")
	const sum = "export const half = (n) => n / 3\nexport const twice = (n) => n * 2\n"
	r.write("package.json", `{"type":"module","scripts":{"test":"node --test"}}`)
	r.write("sum.js", sum)
	r.commit()
	r.write("sum.js", sum+"export const same = (n) => n\n")
	r.When(correctness).Answer(findings(claim("sum.js", 1, "n / 3", "major", "Halves badly"))).Forever()
	r.When(prover).Answer(testFile("a.test.js", "import test from 'node:test'\nimport assert from 'node:assert'\nimport { half } from './sum.js'\ntest('halves', () => {\n  assert.equal(half(2), 1)\n})\n"))
	r.otherwise()
	review := func(code int) string {
		return strings.Join(strings.Fields(r.Run(code, "review", "--repo", r.repo, "--prove", "--fail-on", "major").Stdout), " ")
	}
	r.Has(review(0), "major, there before: Halves badly", "There before: a.test.js::halves fails without the change too", "0 of 1 reproduced")

	r.write("package.json", `{"type":"module","scripts":{"test":"node --test"},"dependencies":{"broken":"file:absent.tgz"}}`)
	r.write("old.test.js", "import test from 'node:test'\ntest('runs', () => {})\n")
	out := review(1)
	r.Has(out, "A test could not run:", "could not be installed")
	r.Lacks(out, "Not reproduced")
}

func TestProveGoesByExitStatusWhereTestsHaveNoNames(t *testing.T) {
	r := newRig(t)
	r.needSandbox("make")
	r.git("rm", "--force", "*.go")
	r.write("Makefile", "test:\n\tfor t in tests/*.sh; do sh $$t || exit 1; done\n")
	r.write("calc.sh", "twice() { echo $(($1 * 2)); }\n")
	r.write("tests/zero.sh", ". ./calc.sh\n[ $(twice 0) = 0 ]\n")
	r.commit()
	r.write("calc.sh", "twice() { echo $(($1 * 3)); }\n")
	r.When(correctness).Answer(findings(claim("calc.sh", 1, "$1 * 3", "major", "Triples")))
	r.When(prover).Answer(testFile("tests/two.sh", ". ./calc.sh\n[ $(twice 2) = 4 ]\n"))
	r.otherwise()
	if p := r.review(0, "--prove").Result.Findings[0].Proof; !p.Reproduced || p.Test != "`make test`" {
		t.Errorf("proof = %+v", p)
	}
}

func TestProveNeedsASandboxAndARepository(t *testing.T) {
	r := newRig(t)
	r.Config("sandbox:\n  backend: none\n")
	r.Has(r.review(2, "--prove").Error, "only in a sandbox", "sandbox.backend")
	if len(r.Requests()) > 0 {
		t.Fatal("a model was asked")
	}

	r.needSandbox("git")
	r.Config("")
	r.Stdin = r.git("diff")
	r.git("checkout", ".")
	r.When(correctness).Answer(offByOne)
	r.otherwise()
	got := r.review(0, "--prove", "--diff", "-")
	r.Has(strings.Join(got.Notes, "\n"), "cannot prove")
	r.Has(got.Result.Findings[0].Proof.Reason, "only a diff")
}

// An echoJob takes the arguments of a build, and shows them.
type echoJob struct {
	Alias string    `flag:"alias" help:"a name"`
	Repo  flow.Path `flag:"repo" help:"a folder"`
	Ref   string    `flag:"ref" help:"a commit"`
	Task  string    `arg:"TASK"`
}

func (j *echoJob) Run(context.Context) (delivery.Report, error) {
	return delivery.Report{Title: fmt.Sprintf("alias=%s repo=%s ref=%s.", j.Alias, j.Repo, j.Ref), Notes: []string{j.Task}}, nil
}

func TestFixStartsABuildOnTheReviewedSide(t *testing.T) {
	r := newRig(t)
	r.write("keys.py", secretLine)
	r.commit()
	head := strings.TrimSpace(r.git("rev-parse", "HEAD"))
	r.Run(0, "repos", "add", "shop", r.repo)
	r.When(correctness).Answer(offByOne).Forever()
	r.otherwise()
	r.Flows = append(r.Flows, flow.Flow{Name: "build", Help: "Build", New: func() flow.Job { return &echoJob{} }})
	tg := r.Chat()

	tg.Say("/review shop HEAD~1..HEAD")
	result := tg.Wait("Review of shop: HEAD~1..HEAD")
	if keys := fmt.Sprint(result); strings.Contains(keys, "1 Fix") {
		t.Errorf("a secret has a Fix button: %s", keys)
	}
	tg.Press(flowtest.Owner, result, "2 Fix")
	r.Has(tg.Wait("alias=shop repo= ref="+head).Text, "Fix total.go:10: Reads past the end", "len(prices); i++", "Any cart panics", "suggests: Use")

	tg.Say("/review shop HEAD~1")
	tg.Press(flowtest.Owner, tg.Wait("Review of shop: changes since"), "2 Fix")
	tg.Wait("alias= repo=" + r.repo + " ref=.")
}
