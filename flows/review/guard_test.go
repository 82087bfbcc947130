package review_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func findingThatSays(text string) string {
	quote, _ := json.Marshal(faulty)
	said, _ := json.Marshal(text)
	return findings(`{"file":"total.go","line":10,"quote":` + string(quote) + `,"severity":"minor","category":"correctness","title":` + string(said) +
		`,"failure":` + string(said) + `,"fix":"Take only http://, https:// or http://localhost:None/json."}`)
}

func TestAnAddressInAFindingStaysAsCode(t *testing.T) {
	r := newRig(t)
	r.commit()
	r.Run(0, "repos", "add", "shop", r.repo)
	r.When(correctness).Answer(findingThatSays("see invented.com/login"))
	r.otherwise()
	tg := r.Chat()
	tg.Say("/review shop HEAD~1")
	sent := tg.Wait("invented.com/login")
	r.Has(sent.HTML, "\nsee <code>invented.com/login</code>", "only http://, https:// or <code>http://localhost:None/json</code>.")
	if sent.Links != nil {
		t.Errorf("the message links to %q", sent.Links)
	}
}

func TestControlCodesInAFindingOrAFilesNameStayText(t *testing.T) {
	r := newRig(t)
	r.write("a\x1b[2J\u202Eb.lock", "")
	r.git("add", "--all")
	r.When(correctness).Answer(findingThatSays("red \x1b[31m\u202Eflip\n::error::forged ##[error]too, at invented.com")).Forever()
	r.otherwise()
	for _, args := range [][]string{{}, {"--json"}, {"--format", "github"}, {"--format", "sarif"}} {
		out := r.Run(0, append([]string{"review", "--repo", r.repo}, args...)...).Stdout
		if r.Has(out, "flip", "forged"); strings.ContainsAny(out, "\x1b\u202E") || len(args) != 1 && strings.Contains(out, `\u001b`) {
			t.Errorf("with %q, there are control codes in %q", args, out)
		}
		for line := range strings.Lines(out) {
			// A runner takes a line for one command, so nothing within an annotation is another.
			isAnnotation := strings.HasPrefix(line, "::warning file=") || strings.HasPrefix(line, "::notice title=")
			if strings.HasPrefix(strings.TrimSpace(line), "::error::") || strings.Contains(line, "##[") && !isAnnotation {
				t.Errorf("with %q, a line is %q", args, line)
			}
		}
	}
}

func TestAPastedTokenIsReportedAndThenKeptNowhere(t *testing.T) {
	r, token, state := newRig(t), "ghp_"+strings.Repeat("a1B2c3", 6), t.TempDir()
	r.Set("AIFLOW_STATE_DIR=" + state)
	r.otherwise()
	tg := r.Chat()
	tg.Say("/review client = Client(\"" + token + "\")\nclient.run()")
	r.Has(tg.Wait("A secret is in the change").Text, `Client("[secret]")`)
	r.write("prod.env", "DB_PASSWORD=correcthorsebattery\n")
	r.Run(0, "review", "--file", filepath.Join(r.repo, "prod.env"))

	paths, _ := filepath.Glob(filepath.Join(state, "aiflow.db*"))
	for _, path := range paths {
		if data, err := os.ReadFile(path); err != nil || strings.Contains(string(data), token) || strings.Contains(string(data), "correcthorse") {
			t.Errorf("%s holds a secret, or %v", path, err)
		}
	}
	if shown := r.shown(correctness); paths == nil || strings.Contains(shown, token) || strings.Contains(shown, "correcthorse") {
		t.Errorf("there is no database, or the model was shown:\n%s", shown)
	}
}

func TestBracesInASARIFMessageAreNoPlaceholder(t *testing.T) {
	r := newRig(t)
	r.When(correctness).Answer(findingThatSays("prints {0} for map{}")).Forever()
	r.otherwise()
	r.Has(r.Run(0, "review", "--repo", r.repo, "--format", "sarif").Stdout, "prints {{0}} for map{{}}")
}
