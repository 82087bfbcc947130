package ask_test

import (
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"aiflow/core/agent"
	"aiflow/core/flowtest"
)

type outcome struct {
	RunID  string `json:"run_id"`
	Result struct {
		Action       string
		Commands     []string
		NeedsConfirm bool `json:"needs_confirm"`
	}
}

func TestTheShellHasOnlyChatsRights(t *testing.T) {
	r := newRig(t)
	r.When(toRouter).Answer(commands("water --log /etc/passwd fern")).Answer(commands("summarize /etc/passwd")).Answer(commands("water fern", "water rose"))
	r.Has(r.Run(0, "ask", "water", "them").Stdout, "/water fern", "Watered fern", "Watered rose")
	r.Has(r.routed(), "cannot name files on the server")

	r.When(toRouter).Answer(commands("build-apply last")).Answer(commands("ask again")).Answer(commands("rm -rf"))
	r.Has(r.Run(1, "ask", "apply it").Stderr, "no command that works")
	r.Has(r.routed(), `there is no flow "build-apply"`, "ask is not among the commands")

	r.When(toRouter).Answer(`{"commands":["water ivy"],"attach":true}`)
	r.Has(r.Run(0, "ask", "water it like this", "--file", r.Write("notes.txt", ", gently")).Stdout, "Watered ivy, gently")
	r.wantStarted("water fern", "water rose", "water --notes notes.txt ivy")

	calls := len(r.Requests())
	r.Has(r.Run(0, "ask", "Thanks!").Stdout, "👍")
	r.Has(r.Run(2, "ask").Stderr, "say what you want")
	r.Has(r.Run(2, "ask", "--voice", "hello").Stderr, "must be a recording")
	r.Has(r.Run(2, "ask", "--reply-to", "nosuchrun", "why?").Stderr, "replies to")
	r.wantCalls(calls)
}

func TestWhichCommandsWaitForConfirm(t *testing.T) {
	r := newRig(t)
	const pull = "https://github.com/octo/app/pull/1"
	r.Set("GITHUB_TOKEN=unused", "AIFLOW_DESTINATION_TEAM=generic+http://127.0.0.1:1/unused")
	for line, waits := range map[string]bool{
		"build app add a flag": true, "review --post " + pull: true, "repos remove app": true, "eval remove abc": true, "eval run": true,
		"repos add app https://example.org/app.git --watch --post": true, "research --max-cost 50 why?": true, "digest --to team": true,
		"review " + pull: false, "research why?": false, "digest": false, "repos list": false,
	} {
		r.When(toRouter).Answer(commands(line))
		var out outcome
		if r.JSON(&out, 0, "ask", "--dry-run", "go on"); out.Result.NeedsConfirm != waits || len(out.Result.Commands) != 1 {
			t.Errorf("%s: %+v", line, out.Result)
		}
	}
	r.Has(r.routed(), "one of: team.")
	r.Lacks(r.routed(), "127.0.0.1:1")
	r.When(toRouter).Answer(commands("uproot fern"))
	var waiting outcome
	r.JSON(&waiting, 3, "ask", "dig it up")
	r.wantStarted()
	r.Has(r.Run(0, "runs", "approve", waiting.RunID).Stdout, "Dug up fern")
}

func TestRecordingsAndPicturesAreReservedBeforeTheyAreSent(t *testing.T) {
	r := newRig(t)
	note := r.Write("note.oga", string(flowtest.Recording(600, "hello")))
	r.Has(r.Run(1, "ask", "--voice", "--file", note).Stdout, "transcription_model")

	r.Config("transcription_model: own-whisper\nprices: {own-whisper: {per_minute: 0.01}}")
	r.Has(r.Run(1, "ask", "--voice", "--file", note, "--max-cost", "0.09").Stderr, "--max-cost")
	r.Has(r.Run(1, "ask", "--file", r.Write("fern.png", picture), "--token-budget", "5000").Stderr, "--token-budget")
	if r.wantCalls(0); len(r.Transcribed()) != 0 {
		t.Error("the recording was sent")
	}
	r.When(toRouter).Answer(answer("Hello."))
	r.Has(r.Run(0, "ask", "--voice", "--file", note, "--max-cost", "0.11").Stdout, "🎤 hello", "Hello.", "$0.10")
	r.Has(r.Run(0, "runs", "replay", "last").All(), "same")
}

// The size is by aiflow's own estimate, which errs high.
func TestASettingThatOnlyAnErrorSuggestedWaitsForConfirm(t *testing.T) {
	r := newRig(t)
	for first, waits := range map[string]bool{"digest garden": true, "/digests add": false} {
		r.When(toRouter).Answer(commands(first)).Answer(commands("digests add garden"))
		var out outcome
		if r.JSON(&out, 0, "ask", "--dry-run", "the garden"); out.Result.NeedsConfirm != waits || len(out.Result.Commands) != 1 {
			t.Errorf("after %q: %+v", first, out.Result)
		}
	}
}

func TestARoutingCallIsUnder2500Tokens(t *testing.T) {
	r := newRig(t)
	r.Flows = r.Flows[:len(r.Flows)-2]
	long := strings.Repeat("please tell me more about this ", 42)
	r.When(toRouter).Answer(answer(long)).Forever()
	for range 7 {
		r.Run(0, "ask", long)
	}
	r.Run(0, "ask", "and then?")
	for _, q := range r.Asked(toRouter)[6:] {
		size := agent.Tokens(q.System + q.Messages[0].Text + q.Schema)
		if t.Logf("%d tokens by estimate, %d bytes, %d turns", size, len(q.Text+q.Schema), strings.Count(q.Text, "\nOwner: ")); size >= 2500 {
			t.Errorf("%d tokens:\n%s", size, q.Text)
		}
		r.Has(q.Text, "\nresearch QUESTION: ", " (--depth --only-changes)\n", "\nbuild [TASK]: ", "--apply --yes", "\nOwner: ")
	}
}

func TestTheDashboardTakesAMessage(t *testing.T) {
	r := newRig(t)
	const token = "a-token-for-this-test-0123456789abcdef"
	r.Set("AIFLOW_HTTP_TOKEN=" + token)
	_, site := r.Dashboard()
	send := func(method, path string, form url.Values) (page, landed string) {
		req, err := http.NewRequestWithContext(t.Context(), method, site+path, strings.NewReader(form.Encode()))
		r.Must(err)
		req.Header = http.Header{"Authorization": {"Bearer " + token}, "Content-Type": {"application/x-www-form-urlencoded"}}
		res, err := http.DefaultClient.Do(req)
		r.Must(err)
		defer res.Body.Close()
		body, err := io.ReadAll(res.Body)
		if r.Must(err); res.StatusCode != http.StatusOK {
			t.Fatalf("%s: %s", path, res.Status)
		}
		return string(body), res.Request.URL.Path
	}
	await := func(path, pattern string) (found []string) {
		r.Eventually(pattern, func() bool {
			page, _ := send(http.MethodGet, path, nil)
			found = regexp.MustCompile(pattern).FindStringSubmatch(page)
			return found != nil
		})
		return found
	}
	await("/start", `href="/start\?flow=ask">ask<`)
	r.When(toRouter).Answer(commands("water fern"))
	_, run := send(http.MethodPost, "/start", url.Values{"flow": {"ask"}, "arg-TEXT": {"the fern is dry"}})
	await(await(run, `Started <a href="(/runs/\w+)">water fern`)[1], "Watered fern")
}

func TestDoctorSaysWhetherVoiceNotesAndPhotosWork(t *testing.T) {
	r := newRig(t)
	feeds := "digest: {feeds: [" + r.Serve("/a.xml", "text/xml", `<rss version="2.0"><channel><title>A</title></channel></rss>`) + "]}\n"
	r.Config(feeds)
	r.When("connection test").OnModel("blind").Fail(400)
	r.When("connection test").Say("OK").Forever()
	r.Has(r.Start("doctor").Wait().Stdout, "warn  voice notes   will not work", "transcription_model", "not tried with one")
	r.Config(feeds + "transcription_model: whisper-1\nvision_model: blind")
	r.Has(r.Run(1, "doctor").Stdout, "ok    voice notes   whisper-1 takes them", "FAIL  photos")
}
