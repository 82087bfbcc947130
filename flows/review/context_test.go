package review_test

import (
	"fmt"
	"strings"
	"testing"

	"aiflow/core/flowtest"
)

func TestACleanReviewHasASummaryAndNoChair(t *testing.T) {
	r := newRig(t)
	r.git("commit", "-am", "Count the last price too\n\nSigned-off-by: Test <test@example.org>")
	r.When(correctness).Answer(`{"summary":"Lengthens the loop. Low risk, see *invented.test/x*.","findings":[]}`)
	r.otherwise()
	lines := strings.Fields(r.Run(0, "review", "--repo", r.repo, "HEAD~1..HEAD").Stdout)
	if r.Has(strings.Join(lines, " "), "approve Lengthens the loop. Low risk"); len(r.Requests()) != 3 {
		t.Errorf("the model was asked %d times", len(r.Requests()))
	}
	r.Has(r.shown(security), "Commit messages:\nCount the last price too")
	r.Lacks(r.shown(security), "Signed-off-by")
}

func TestTheToolsSayWhereTheyDidNotLook(t *testing.T) {
	r := newRig(t)
	r.write("data/huge.txt", strings.Repeat("needle\n", 200_000))
	r.write(".gitignore", "ignored.go\n")
	r.git("add", "data", ".gitignore")
	r.git("commit", "-m", "Data")
	r.write("app/[id]/page.js", "haystack\n")
	r.write("ignored.go", "package shop\n")
	tools := []struct{ name, args, want string }{
		{"search_code", `{"text":"needle"}`, "No match.\n(6 files were searched, line by line. 1 more were not, being binary or over 1 MiB."},
		{"search_code", `{"text":"^func (Check|round)","regex":true,"path":"r*.go"}`, "round.go:3: func round(cents int) int { return cents / 5 * 5 }\n(1 files"},
		{"search_code", `{"text":"func","path":"absent"}`, `no file of the repository fits "absent"`},
		{"search_code", `{"text":"(","regex":true}`, "missing closing )"},
		{"list_files", `{"path":"app/[id]"}`, "\napp/[id]/page.js\n"},
		{"list_files", `{"path":"*.go"}`, "checkout.go\nround.go\ntotal.go"},
		{"read_file", `{"path":"total.go","line":10,"base":true}`, "  10  \tfor i := 0; i < len(prices)"},
		{"read_file", `{"path":"ignored.go"}`, "even if they exist"},
	}
	var calls []flowtest.Call
	for _, tool := range tools {
		calls = append(calls, flowtest.Call{Name: tool.name, Args: tool.args})
	}
	r.When(security).Calls(calls...).Answer(nothing)
	r.otherwise()
	r.review(0)
	for _, tool := range tools {
		r.Has(r.shown(security), tool.want)
	}
}

func TestOtherLanguagesGetTheirFunctionAndItsCallers(t *testing.T) {
	r := newRig(t)
	pad := func(line string) string { return strings.Repeat(line+"\n", 8) }
	sources := map[string][2]string{
		"price.c":   {"int price_c(int n) {\n" + pad("  n += 0;") + "  return n * 2;\n}\n", "int buy(void) {\n  return price_c(1);\n}\n"},
		"price.rs":  {"pub fn price_rs(n: i32) -> i32 {\n" + pad("    let n = n;") + "    n * 2\n}\n", "use crate::price::price_rs;\nfn buy() -> i32 {\n    price_rs(1)\n}\n"},
		"price.rb":  {"def price_rb(n)\n" + pad("  n += 0") + "  n * 2\nend\n", "require_relative 'price'\ndef buy\n  price_rb(1)\nend\n"},
		"price.lua": {"function price_lua(n)\n" + pad("  n = n") + "  return n * 2\nend\n", "return 1\n"},
	}
	for name, texts := range sources {
		r.write("src/"+name, texts[0])
		r.write("src/buy"+strings.TrimPrefix(name, "price"), texts[1])
	}
	r.commit()
	for name, texts := range sources {
		r.write("src/"+name, strings.Replace(texts[0], "* 2", "* 3", 1))
	}
	r.otherwise()
	r.review(0)
	r.Has(r.shown(style), "(in: price_c)", "(in: price_rs)", "(in: price_rb)", "(in: function price_lua(n))")
	r.Has(r.shown(correctness), "   1  int price_c", "this calls price_c", "this calls price_rs", "this calls price_rb")
}

func TestARecursiveFunctionGetsItsOtherCallers(t *testing.T) {
	r := newRig(t)
	walk := "def walk(n):\n" + strings.Repeat("    walk(n - 1)\n", 6) + "    return n * 2\n"
	r.write("a.py", walk)
	r.write("b.py", "from a import walk\ndef start():\n    return walk(9)\n")
	r.commit()
	r.write("a.py", strings.Replace(walk, "* 2", "* 3", 1))
	r.otherwise()
	r.review(0)
	r.Has(r.shown(correctness), "this calls walk", "return walk(9)")
}

func TestANotebooksCodeIsReviewedWithoutItsOutputs(t *testing.T) {
	r := newRig(t)
	notebook := func(code, plot string) string {
		return fmt.Sprintf("{\n \"cells\": [\n  {\n   \"cell_type\": \"code\",\n   \"outputs\": [\n    {\n     \"data\": {\n      \"image/png\": %q,\n"+
			"      \"text/plain\": \"printed %d\"\n     }\n    }\n   ],\n   \"source\": [\n    %q\n   ]\n  }\n ]\n}\n", plot, len(plot), code)
	}
	r.write("sales.ipynb", notebook("mean = total / count", strings.Repeat("iVBO", 8000)))
	r.write("rerun.ipynb", notebook("plot()", strings.Repeat("iVBO", 100)))
	r.commit()
	r.write("sales.ipynb", notebook(`mean = t["a"] / 0`, strings.Repeat("Rw0K", 8001)))
	r.write("rerun.ipynb", notebook("plot()", strings.Repeat("Rw0K", 101)))
	r.When(correctness).Call("read_file", `{"path":"sales.ipynb"}`).Answer(findings(claim("sales.ipynb", 14, `mean = t["a"] / 0`, "major", "Divides by zero")))
	r.otherwise()
	got := r.review(0)
	if f := got.Result.Findings; len(f) != 1 || f[0].Line != 14 || fmt.Sprint(got.fates()) != "map[rerun.ipynb:only a notebook's outputs changed sales.ipynb:reviewed]" {
		t.Errorf("result = %+v", got.Result)
	}
	r.Lacks(r.shown(correctness), "Rw0K", "iVBO")
	r.Lacks(r.shown(style), "printed")

	r.Stdin, r.repo = r.git("diff", "sales.ipynb"), t.TempDir()
	if fates := r.review(0, "--diff", "-").fates(); fates["sales.ipynb"] != "reviewed" || strings.Contains(r.shown(style), "Rw0K") {
		t.Errorf("with only a diff: %q", fates)
	}
}

func TestTheRiskiestFilesAreReadFirst(t *testing.T) {
	r := newRig(t)
	for _, name := range []string{"a.md", "a_test.go", "b.yaml", "z/session.go"} {
		r.write(name, "package z\n")
	}
	r.otherwise()
	r.review(0)
	var order []string
	for line := range strings.Lines(r.shown(style)) {
		if name, ok := strings.CutPrefix(line, "## "); ok {
			order = append(order, strings.TrimSpace(name))
		}
	}
	if got := strings.Join(order, " "); got != "z/session.go total.go b.yaml a_test.go a.md" {
		t.Errorf("read in the order %s", got)
	}
}

func TestTwoFaultsOfOneLineAreBothKept(t *testing.T) {
	r := newRig(t)
	r.When(security).Answer(findings(claim("total.go", 10, faulty, "blocker", "SQL injection in the user query")))
	r.When(correctness).Answer(findings(claim("total.go", 10, faulty, "major", "User query leaks its connection")))
	r.otherwise()
	if f := r.review(0).Result.Findings; len(f) != 2 || f[0].ID == f[1].ID {
		t.Errorf("findings = %+v", f)
	}
}

func TestAFindingInAnUnaffectedFileHasNoSay(t *testing.T) {
	r := newRig(t)
	r.write("tax.go", "package shop\n\nfunc Tax(cents int) int { return cents / 0 }\n")
	r.git("add", "tax.go")
	r.git("commit", "-m", "Tax")
	unaffected := claim("tax.go", 3, "cents / 0", "blocker", "Divides by zero")
	r.When(correctness).Answer(findings(unaffected)).Answer(findings(unaffected, claim("checkout.go", 4, "Total(cart) + 499", "major", "Checkout panics")))
	r.otherwise()
	if got := r.review(0, "--fail-on", "info").Result; got.Verdict != "approve" || len(got.Findings) != 1 || !got.Findings[0].ThereBefore {
		t.Errorf("result = %+v", got)
	}
	r.Has(r.Run(1, "review", "--repo", r.repo, "--fail-on", "major").Stdout, "request changes", "1. major: Checkout panics", "2. blocker, there before: Divides")
	r.Has(r.shown(chair), "Fails: Any cart panics, see https://invented.test/why")
}
