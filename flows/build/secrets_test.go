package build_test

import (
	"crypto/sha512"
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"aiflow/core/flowtest"
)

// drawn keeps whatever looks like a key out of the source.
func drawn(name string, length int) string {
	sum := sha512.Sum512([]byte(name))
	return strings.NewReplacer("+", "Q", "/", "7").Replace(base64.StdEncoding.EncodeToString(sum[:]))[:length]
}

func (r *rig) database() (all string) {
	paths, _ := filepath.Glob(filepath.Join(r.State, "aiflow.db*"))
	for _, path := range paths {
		all += r.Read(path)
	}
	return all
}

func TestARepositorysKeysReachNoModelAndAnEditKeepsThem(t *testing.T) {
	inSource, inPEM, inNpmrc, inProd := "sk-proj-"+drawn("source", 40), drawn("pem", 64), drawn("npmrc", 30), drawn("prod", 20)
	const inEnv = "correcthorsebattery"
	source := "API_KEY = \"" + inSource + "\"\n" + calc
	noisy := strings.Replace(calcTest, "import calc\n", "import calc\nprint(calc.API_KEY[:], open('.env').read().split('=')[1])\n", 1)
	r := newRig(t, "calc.py", source, "test_calc.py", noisy, ".env", "DB_PASSWORD="+inEnv+"\n")
	r.repo.Write("deploy.pem", "-----BEGIN PRIVATE KEY-----\n"+inPEM+"\n-----END PRIVATE KEY-----\n",
		"prod.env", "STRIPE_SECRET="+inProd+"\n", ".npmrc", "//registry.example.org/:_authToken="+inNpmrc+"\n")
	secrets := []string{inSource, inPEM, inNpmrc, inProd, inEnv}

	r.decide("finish")
	r.When(coder).Calls(
		call("read", `{"path":"calc.py"}`), call("read", `{"path":"deploy.pem","from":2,"to":2}`), call("read", `{"path":".env"}`), call("search", `{"pattern":"="}`),
		call("run", `{"command":"cut -d= -f2 .env prod.env .npmrc; sed -n 2p deploy.pem; python3 -m unittest"}`),
	).Func(func(request flowtest.Request) flowtest.Reply {
		line := regexp.MustCompile(`API_KEY = .*`).FindString(request.Text)
		return flowtest.Reply{Calls: []flowtest.Call{
			write("copy.py", line), write("calc.py", strings.Replace(line, " = ", " = OPENAI_KEY = ", 1)+"\n"+double),
			write("test_double.py", doubleTest), call("replace", `{"path":".env","old":"DB_PASSWORD","new":"DB_HOST = here\nDB_PASSWORD"}`),
		}}
	}).Say("Written.")
	out := r.build(0, "add double to calc, which has the API_KEY, deploy.pem, prod.env and .npmrc", "--apply", "--yes")

	r.Has(r.Asked(coder)[2].Text, "secrets cannot be copied")
	for _, request := range r.Requests() {
		r.Lacks(request.System+request.Text, secrets...)
	}
	folder := filepath.Join(r.State, "runs", out.RunID)
	for _, secret := range secrets {
		if strings.Contains(r.database()+r.Read(folder, "build.log")+out.progress, secret) {
			t.Errorf("%s is in the database or the log", secret)
		}
	}
	if got, want := r.Read(r.repo.Dir, "calc.py"), "API_KEY = OPENAI_KEY = \""+inSource+"\"\n"+double; got != want {
		t.Errorf("calc.py is %q", got)
	}
	r.Has(r.Read(r.repo.Dir, ".env"), "here\nDB_PASSWORD="+inEnv+"\n")
	r.repo.Git("apply", "--reverse", filepath.Join(folder, "change.patch"))
}

func TestChatGetsAMaskedPatchAndApplyUsesTheExactOne(t *testing.T) {
	key, madeUp := "ghp_"+drawn("token", 36), "ghp_"+drawn("made up", 36)
	source := calc + "TOKEN = \"" + key + "\"\n"
	r := newRig(t, "calc.py", source, "test_calc.py", calcTest)
	tg := flowtest.NewTelegram(t)
	r.Set(tg.Env()...)
	r.decide("finish")
	r.When(coder).Calls(
		call("replace", encode(map[string]string{"path": "calc.py", "old": "TOKEN", "new": "def double(n):\n    return 2 * n\nTOKEN"})),
		write("test_double.py", "FIXTURE = '"+madeUp+"'\npassword = 'hunter2!x'\n"+doubleTest),
	).Say("Written.")
	out := r.build(0, "add double")

	var sent string
	for _, message := range tg.Sent() {
		sent += message.Text + string(message.File)
	}
	audit := r.Run(0, "runs", "show", out.RunID, "--audit").Stdout
	r.Lacks(sent+audit, key, madeUp)
	r.Has(sent, "+def double(n):", "hunter2!x", "The secrets in this copy of change.patch are masked")

	if err := os.RemoveAll(filepath.Join(r.State, "flows")); err != nil {
		t.Fatal(err)
	}
	r.Run(0, "build-apply", out.RunID)
	branch := strings.TrimSpace(r.repo.Git("branch", "--list", "aiflow/*", "--format=%(refname)"))
	r.Has(r.repo.Git("show", branch+":calc.py")+r.repo.Git("show", branch+":test_double.py"), key, madeUp)
}

func TestAWorkerCannotOverwriteLinesThatItHasNotSeen(t *testing.T) {
	var large, notes strings.Builder
	for i := range 1500 {
		fmt.Fprintf(&large, "def f%d():\n    return %d\n\n\n", i, i)
	}
	for i := range 40 {
		fmt.Fprintf(&notes, "remark %d.\n", i)
	}
	start := strings.Join(strings.SplitAfter(large.String(), "\n")[:20], "")
	r := newRig(t, "large.py", large.String(), "notes.txt", notes.String())
	r.Config("build: {turns: 1}")
	r.When(coder).Calls(call("read", `{"path":"large.py","from":1,"to":20}`), call("read", `{"path":"notes.txt"}`), write("notes.txt", "too soon")).Calls(
		write("large.py", start+"def new():\n    return 1\n"), call("run", `{"command":"head -20 large.py > /tmp/a; cp /tmp/a large.py"}`),
		write("notes.txt", "one remark\n"), write("own.txt", "a \"draft\"\n"), call("run", `{"command":"sed -i 's/return /return +/' large.py"}`),
	).Calls(write("own.txt", "the final text\n")).Say("Tried.")
	r.build(1, "try the tools")

	results := ""
	for _, message := range r.Asked(coder)[3].Messages[1:] {
		results += message.Text + "\n"
	}
	r.Has(results, "notes.txt is unchanged: line 1 of 40 would be lost", "large.py is unchanged: line 21 of 6000 would be lost",
		"the command was undone, since in large.py line 21", "notes.txt now has 1 lines", "[modified large.py]")
	if n := strings.Count(results, "own.txt now has 1 lines"); n != 2 {
		t.Errorf("the worker could write its own file %d times of 2:\n%s", n, results)
	}
}

func TestACommitsSubjectHoldsNoControlCodeOrKey(t *testing.T) {
	r, key := newRig(t), "ghp_"+drawn("task", 36)
	r.doubles()
	out := r.build(0, "add \x1b[31mdouble\u202E "+key)
	r.Run(0, "build-apply", out.RunID)
	if subject := r.repo.Git("log", "-1", "--branches=aiflow/*", "--format=%s"); !regexp.MustCompile(`^add \[31mdouble \[secret[ \w]*\]\s*$`).MatchString(subject) {
		t.Errorf("the subject is %q", subject)
	}
	if strings.Contains(r.database(), key) {
		t.Error("the key is in the database")
	}
}
