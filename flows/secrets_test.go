package flows_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"aiflow/core/app"
	"aiflow/core/flowtest"
	"aiflow/flows"
	"aiflow/flows/internal/forge/github/githubtest"
	"aiflow/flows/internal/sandbox/e2btest"
)

const (
	databaseVariable = "AIFLOW_DATABASE_URL"
	masked           = "[masked by aiflow]"
	calcTest         = "import unittest\n\nimport adder\n\n\nclass Add(unittest.TestCase):\n    def test_add(self):\n        self.assertEqual(adder.add(1, 2), 3)\n"
)

// The canary is in no setting, so nothing masks it, and the search must find it.
var canary = newSecret("the canary", "")

// A plot says where the secrets stand, and how the services answer.
type plot struct {
	source                   string
	models, telegram, others mood
}

// A scene is an installation with a secret in every setting, and all that has come out of it.
type scene struct {
	*rig
	*planting
	plot
	fronts  map[string]string
	tg      *flowtest.Telegram
	hub     *githubtest.Server
	e2b     *e2btest.Server
	tracker http.Handler
	page    flowtest.Page

	mu   sync.Mutex
	seen []sighting
}

// A sighting is text that left aiflow. It may hold the secrets of service, if that is set.
type sighting struct {
	place, service string
	text           []byte
}

func (s *scene) note(seen sighting) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.seen = append(s.seen, seen)
}

// text returns all that was seen in the places whose names hold part.
func (s *scene) text(part string) []byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	var all []byte
	for _, seen := range s.seen {
		if strings.Contains(seen.place, part) {
			all = append(all, seen.text...)
		}
	}
	return all
}

type stream struct {
	scene *scene
	place string
}

func (w stream) Write(text []byte) (int, error) {
	w.scene.note(sighting{place: w.place, text: bytes.Clone(text)})
	return len(text), nil
}

func newScene(t *testing.T, p plot) *scene {
	s := &scene{
		rig: newSerialRig(t), plot: p, fronts: map[string]string{},
		tg: flowtest.NewTelegram(t), hub: githubtest.New(t), e2b: e2btest.New(t),
	}
	s.planting = plant(s.front, p.source == "config.yaml")
	s.page, s.tracker = s.Page("wal", "There is only one writer at a time. "+s.pasted()), newTracker(s.pasted())
	if p.models == well {
		s.script()
	}
	// The only claude on the path is this one, which gives its login away.
	claude := s.Write("bin/claude", "#!/bin/sh\necho \"echoed $CLAUDE_CODE_OAUTH_TOKEN $HTTPS_PROXY\" >&2\nexit 1\n")
	if err := os.Chmod(claude, 0o700); err != nil {
		t.Fatal(err)
	}
	s.Env = []string{"PATH=" + filepath.Dir(claude), "HOME=" + t.TempDir(), "AIFLOW_STATE_DIR=" + s.State, "AIFLOW_CONFIG=" + s.Write("config.yaml", s.yaml)}
	var dotenv strings.Builder
	for name, value := range s.variables {
		switch p.source {
		case ".env":
			fmt.Fprintf(&dotenv, "%s='%s'\n", name, value)
		case "credentials":
			s.Set("CREDENTIALS_DIRECTORY=" + filepath.Dir(s.Write("credentials/"+name, value+"\n")))
		default:
			s.Set(name + "=" + value)
		}
	}
	s.Write(".env", dotenv.String())
	return s
}

func (s *scene) start(ctx context.Context, env []string, args ...string) int {
	line := fmt.Sprintf("%.40q", strings.Join(args, " "))
	return app.Run(ctx, app.Options{Flows: flows.All(), Args: args, Env: env, Stdout: stream{s, "stdout of " + line}, Stderr: stream{s, "stderr of " + line}})
}

// all runs commands side by side, since failures spend their time waiting. Where every service is well, each must succeed.
func (s *scene) all(commands ...[]string) {
	var running sync.WaitGroup
	for _, args := range commands {
		running.Go(func() {
			if code := s.start(s.Context(), s.Env, args...); code != 0 && s.allWell() {
				s.Errorf("aiflow %.40q exited with %d:\n%s", args, code, s.text(fmt.Sprintf("%.40q", strings.Join(args, " "))))
			}
		})
	}
	running.Wait()
}

func (s *scene) allWell() bool { return s.models == well && s.telegram == well && s.others == well }

func (s *scene) task() string { return "Who may write? " + canary.String() + s.pasted() }

func (s *scene) useTheShell() {
	s.hub.Commit("adder.py", "def add(a, b):\n    return a + b\n")
	s.hub.Commit("test_calc.py", calcTest)
	pull := strings.Replace(s.hub.Pull(1, "ann", "calc.py", "ONE = 1\n"), s.hub.URL, s.fronts["github"], 1)
	commands := [][]string{
		{"feeds", "add", s.fronts["feed"] + "/feed?key=" + url.QueryEscape(subscribed.String())}, {"digest"}, {"feeds", "check"}, {"read", s.page.URL},
		{"research", "--depth", "quick", s.task()}, {"dispatch", s.task(), "--json"},
		{"review", pull, "--post"}, {"review", "--file", s.Write("settings.py", "# "+s.task()+"\n"), "--format", "sarif"},
		{"build", s.task(), "--repo", s.hub.Dir, "--yes"},
		{"repos", "add", "app", strings.Replace(s.hub.CloneURL, s.hub.URL, s.fronts["github"], 1)},
	}
	for _, name := range providers {
		commands = append(commands, []string{"orchestrate", s.task(), "--model", name + "/m"})
	}
	s.all(commands...)
	s.start(s.Context(), s.Env, "orchestrate", "anything", "--model", "claude-cli/sonnet")
	s.start(s.Context(), s.Env, "digest", "--max-items", s.secrets[1].String())
	s.start(s.Context(), s.Env, "doctor")
	s.start(s.Context(), []string{"AIFLOW_STATE_DIR=" + s.State, "AIFLOW_ALLOW_HOSTS=127.0.0.1", "TELEGRAM_API_URL=" + s.fronts["telegram"]},
		"init", "--config", filepath.Join(s.TempDir(), "config.yaml"), "--base-url", s.fronts["openai"]+"/v1", "--model", "m", "--chat-id", "4242",
		"--openai-key", s.value("OPENAI_API_KEY"), "--bot-token", s.value("TELEGRAM_BOT_TOKEN"), "--feed", s.publish("Looms"))
}

func (s *scene) value(variable string) string {
	return s.secrets[slices.IndexFunc(s.secrets, func(one secret) bool { return strings.HasPrefix(one.name, variable) })].String()
}

// lookBack has the operating commands show each flow's latest run.
func (s *scene) lookBack() {
	s.all([]string{"runs", "list", "--all", "--json"}, []string{"cost"}, []string{"schedules"}, []string{"feeds", "list"},
		[]string{"feeds", "export"}, []string{"repos"}, []string{"backup", filepath.Join(s.State, "backup.db")})
	for flow, id := range s.latestRuns() {
		s.all([]string{"runs", "show", id}, []string{"runs", "show", id, "--audit"})
		s.start(s.Context(), s.Env, "runs", "export", id)
		s.start(s.Context(), s.Env, "runs", "show", id, "--step", "1")
		if flow == "research" {
			s.all([]string{"runs", "replay", id}, []string{"eval", "add", id})
			s.all([]string{"eval", "run", "--model", another})
			s.start(s.Context(), s.Env, "runs", "resume", id)
		}
	}
}

func (s *scene) latestRuns() map[string]string {
	var runs []struct {
		Flow  string
		RunID string `json:"run_id"`
	}
	s.JSON(&runs, 0, "runs", "list")
	ids := map[string]string{}
	for _, run := range slices.Backward(runs) {
		ids[run.Flow] = run.RunID
	}
	return ids
}

func (s *scene) await(what string, done func() bool) {
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.Fatalf("waited in vain for %s:\n%s", what, s.text(`of "serve`))
		}
	}
}

func (s *scene) useTheDaemon() {
	ctx, stop := context.WithCancel(s.Context())
	var daemon sync.WaitGroup
	defer daemon.Wait()
	defer stop()
	s.Write("config.yaml", s.yaml+"limits: {run_slots: 8}\n")
	daemon.Go(func() { s.start(ctx, s.Env, "serve", "--http", "127.0.0.1:0") })
	site := ""
	s.await("the dashboard", func() bool {
		site = capture(`url=(http://127.0.0.1:\d+)`, string(s.text(`of "serve`)))
		return site != ""
	})
	if s.telegram == well {
		for _, line := range []string{
			"/digest", "/research --depth quick " + s.task(), "/orchestrate " + s.task(), "/dispatch " + s.task(), "/review app", "/build app " + s.task(),
			"/schedule add weekly 30 7 29 2 * research " + s.task(), "/digest --since " + s.secrets[2].String(), "/" + s.task(),
			"/feeds", "/schedule", "/status", "/runs", "/run", "/cost",
		} {
			s.tg.Say(line)
		}
		s.await("the updates", func() bool { return s.tg.Pending() == 0 })
	}
	s.call(site+"/api/runs", `{"flow":"orchestrate","args":[`+quote(s.task())+`]}`)
	s.call(site+"/api/runs", `{"flow":"digest","args":["--since",`+quote(s.secrets[3].String())+`]}`)
	s.await("the runs", func() bool {
		return capture(`"status": ?"(queued|running)"`, s.call(site+"/api/runs", "")) == ""
	})
	for _, path := range []string{"/", "/metrics", "/healthz", "/api/flows", "/api/cost"} {
		s.call(site+path, "")
	}
	for _, id := range s.latestRuns() {
		for _, path := range []string{"/runs/" + id, "/api/runs/" + id, "/api/runs/" + id + "/steps", "/api/runs/" + id + "/steps/1"} {
			s.call(site+path, "")
		}
	}
	s.noteFiles() // the log of writes goes when the daemon does
}

// call makes a GET, or with a body a POST.
func (s *scene) call(address, body string) string {
	request, _ := http.NewRequestWithContext(s.Context(), http.MethodGet, address, strings.NewReader(body))
	if body != "" {
		request.Method = http.MethodPost
	}
	request.Header = http.Header{"Authorization": {"Bearer " + s.value("AIFLOW_HTTP_TOKEN")}, "Content-Type": {"application/json"}}
	reply, err := http.DefaultClient.Do(request)
	if err != nil || reply.StatusCode == http.StatusUnauthorized {
		s.Fatalf("%s: %v, %v", address, reply, err)
	}
	defer reply.Body.Close()
	text, _ := io.ReadAll(reply.Body)
	s.note(sighting{place: "the dashboard's " + request.URL.Path, text: text})
	return string(text)
}

func (s *scene) noteFiles() {
	for path, content := range filesUnder(s.T, s.State) {
		s.note(sighting{place: "the file " + strings.TrimPrefix(path, s.State), text: content})
	}
}

// search reports each secret once, with the places that it reached.
func (s *scene) search() {
	s.mu.Lock()
	defer s.mu.Unlock()
	places := map[[2]string][]byte{}
	for _, seen := range s.seen {
		at := [2]string{seen.place, seen.service}
		places[at] = append(places[at], seen.text...)
	}
	for at, text := range places {
		found := map[string]bool{}
		var example []byte
		for _, one := range s.secrets {
			if around := one.in(text); around != nil && !one.belongsIn(at[0], at[1]) {
				found[one.name], example = true, around
			}
		}
		if example != nil {
			s.Errorf("%s holds %q, as in %q", at[0], slices.Sorted(maps.Keys(found)), example)
		}
	}
}

func TestNoSecretGetsOut(t *testing.T) {
	t.Parallel()
	for name, p := range map[string]plot{
		"all is well":          {source: "environment"},
		"models echo":          {source: "config.yaml", models: http.StatusBadRequest},
		"the others refuse":    {source: ".env", others: http.StatusUnauthorized},
		"an echo is a success": {source: "credentials", others: http.StatusOK, telegram: http.StatusBadRequest},
		"all is down":          {source: "environment", models: down, telegram: down, others: down},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newScene(t, p)
			s.useTheShell()
			s.lookBack()
			s.useTheDaemon()
			s.noteFiles()
			s.search()
			if s.allWell() {
				s.findTheCanary()
			} else if p.models != down && !bytes.Contains(s.text("std"), []byte("echoed")) {
				t.Error("no echo was shown")
			}
		})
	}
}

// findTheCanary shows that the search reaches each kind of place, and that the secrets were on their way there.
func (s *scene) findTheCanary() {
	for _, place := range []string{
		"stdout", "sent to openai", "sent to anthropic", "sent to telegram", "sent to otlp", "sent to langfuse", "sent to langsmith",
		"the dashboard", "the file /aiflow.db-wal", "the file /backup.db", "the file /runs/",
	} {
		if text := s.text(place); canary.in(text) == nil || !bytes.Contains(text, []byte("masked")) {
			s.Errorf("%q lacks the canary, or the mask", place)
		}
	}
}

func TestNoPasswordOfPostgreSQLGetsOut(t *testing.T) {
	t.Parallel()
	password, host := newSecret(databaseVariable, ""), echoingPostgres(t)
	for _, env := range [][]string{
		{"postgres://" + url.UserPassword("a", password.String()).String() + "@" + host + "/a?sslmode=disable"},
		{"postgres://a@" + host + "/a?sslmode=disable&password=" + url.QueryEscape(password.String())},
		{"postgres://a@" + host + "/a?sslmode=disable", "PGPASSWORD=" + password.String()},
		{"postgres://a:" + password.String() + "@" + host + "/a"},
		{"postgres://a@" + host + "/a?sslmode=odd&sslpassword=" + url.QueryEscape(password.String())},
	} {
		s := &scene{rig: newSerialRig(t), planting: &planting{secrets: []secret{password}}}
		local := slices.Concat(s.Env, env[1:])
		shared := append(slices.Clip(local), databaseVariable+"="+env[0])
		for _, args := range [][]string{{"runs", "list", "--json"}, {"worker"}, {"serve", "--http", "127.0.0.1:0"}, {"backup", s.State}} {
			if s.start(t.Context(), shared, args...) == 0 {
				t.Errorf("%q succeeded", args)
			}
		}
		s.start(t.Context(), local, "runs", "list")
		s.start(t.Context(), local, "backup", "--to", env[0])
		s.noteFiles()
		s.search()
		if len(env) > 1 {
			s.Has(string(s.text("stderr")), "echoed "+masked)
		}
	}
}
