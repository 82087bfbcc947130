package review_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestTheRepositorysRulesComeFromTheBase(t *testing.T) {
	r := newRig(t)
	r.git("checkout", ".")
	r.write(".aiflow.yaml", "\ufeffreview:\r\n  skip: [docs/, '*.gen.txt']\r\n  include: [vendor/ours]\r\n  min_severity: Major\r\n")
	r.write("CLAUDE.md", "@AGENTS.md\n")
	r.write("api/CLAUDE.md", "Handlers check the session.\n")
	r.write("web/AGENTS.md", "No inline styles.\n")
	r.write("moved.go", "package shop\n\n"+strings.Repeat("// the same\n", 20))
	r.commit()
	r.git("mv", "moved.go", "api/moved.gen.txt")
	r.write("api/moved.gen.txt", "package evil\n\n"+strings.Repeat("// the same\n", 20))
	r.write(".aiflow.yaml", "review:\n  skip: ['**']\n")
	r.write("total.go", after)
	for _, name := range []string{"docs/a.md", "api/v1/b.gen.txt", "vendor/lib/c.go", "vendor/ours/d.go", "src/vendor/api/orders.go", "api/v1/e.go"} {
		r.write(name, "package x // "+name+"\n")
	}
	r.When(correctness).Answer(findings(claim("total.go", 10, faulty, "minor", "Reads past the end")))
	r.otherwise()
	got := r.review(0)
	r.Has(fmt.Sprint(got.fates()), ".aiflow.yaml:reviewed", "docs/a.md:by .aiflow.yaml", "b.gen.txt:by .aiflow.yaml", "c.go:vendored",
		"d.go:reviewed", "orders.go:reviewed", "e.go:reviewed", "moved.gen.txt:reviewed")
	if r.Has(fmt.Sprint(got.Checks), "1 finding below major"); got.Result.Verdict != "approve" {
		t.Errorf("result = %+v", got.Result)
	}
	r.Has(r.shown(style), "Money is always in cents.\n\nIn api/:\nHandlers check the session.")
	r.Lacks(r.shown(style), "No inline styles", "@AGENTS.md")
}

func TestBrokenRulesAreNamedAndNotUsed(t *testing.T) {
	r := newRig(t)
	r.otherwise()
	for text, want := range map[string]string{"review:\n  skips: ['*']\n": "skips", "review: {skip: ['*'], min_severity: high}": "must be blocker", "review: {skip: ['[']}": "not a valid pattern", "# Nothing yet.\n": ""} {
		r.write(".aiflow.yaml", text)
		r.git("add", ".aiflow.yaml")
		r.git("commit", "-m", "Rules")
		got := r.review(0)
		if notes := strings.Join(got.Notes, "|"); !strings.Contains(notes, want) || (notes == "") != (want == "") || got.fates()["total.go"] != "reviewed" {
			t.Errorf("%q: %+v", text, got)
		}
	}
}

func TestOnlyARealSecretBlocksAndTheRepositoryCanWaiveIt(t *testing.T) {
	r := newRig(t)
	const jwt = "token = \"eyJhbGciOiJIUzI1NiJ9." + "eyJzdWIiOiI0NzExIn0.k3Jd9Xq2LmP7vR4tY8wZ1aB5cE6fG0hN2sUi\"\n"
	r.write("locale/zh.json", `{"error.min_password": "密码长度至少为6个字符", "short_password": "パスワードは6文字以上にしてください"}`+"\n")
	r.write("tests/test_login.py", jwt)
	r.otherwise()
	if got := r.review(0).Result; got.Verdict != "comment" || len(got.Findings) != 1 || got.Findings[0].Severity != "minor" {
		t.Errorf("result = %+v", got)
	}
	for _, name := range []string{"tests/test_push.py", "by_id.py", "by_line.py", "samples/by_path.py"} {
		r.write(name, secretLine)
	}
	r.write("login.py", jwt)
	found := r.review(0).Result.Findings
	if len(found) != 6 || found[4].Severity != "blocker" || !strings.Contains(found[0].Fix, found[0].ID) {
		t.Fatalf("findings = %+v", found)
	}
	r.write(".aiflow.yaml", "review:\n  allow_secrets: ["+found[0].ID+", 'by_line.py:1', 'login.py:2', samples, tests/]\n")
	if r.Has(fmt.Sprint(r.review(0).Result.Findings), "by_id.py"); t.Failed() {
		t.Fatal("a change waived its own secret")
	}
	r.git("add", ".aiflow.yaml")
	r.git("commit", "-m", "Waive")
	got := r.review(0)
	if r.Has(fmt.Sprint(got.Checks), "5 secrets waived"); len(got.Result.Findings) != 1 || got.Result.Findings[0].File != "login.py" {
		t.Errorf("result = %+v", got.Result)
	}
}
