package spawn_test

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"aiflow/core/flowtest"
)

// everything returns the path of the protocol's own reference server.
func everything(t *testing.T) string {
	path, err := exec.LookPath("mcp-server-everything")
	flowtest.Need(t, err == nil, "mcp-server-everything on PATH, from npm's @modelcontextprotocol/server-everything")
	return path
}

func TestAnMCPProgramStartsOnlyWhenNeededAndEndsWithTheRun(t *testing.T) {
	pidFile := filepath.Join(t.TempDir(), "pid")
	r := newRig(t, fmt.Sprintf(`
mcp:
  demo:
    command: [sh, -c, 'echo $$ >> "$0"; exec "$1" stdio', %q, %q]
    env: {COLOUR: teal}
    pass_env: [DEMO_TOKEN]
orchestrate:
  roles:
    analyst: {tools: [demo.get-sum, demo.get-env]}`, pidFile, everything(t)))
	r.Set("PATH="+os.Getenv("PATH"), "DEMO_TOKEN=demo-0123456789")
	r.When(lead).Say("No help needed.").Calls(delegate("analyst", "Add"), delegate("analyst", "Look")).Say("Done.")
	r.When(analyst).Func(func(request flowtest.Request) flowtest.Reply {
		if last := request.Messages[len(request.Messages)-1]; last.Role == "tool" {
			return flowtest.Reply{Text: request.Text}
		}
		return flowtest.Reply{Calls: []flowtest.Call{
			{Name: "demo_get-sum", Args: `{"a":19,"b":23}`}, {Name: "demo_get-sum", Args: `{"a":"x"}`},
			{Name: "demo_get-env", Args: `{}`}, {Name: "demo_echo", Args: `{"message":"hi"}`},
		}}
	}).Forever()

	r.run(0, "orchestrate", "Easy")
	if _, err := os.Stat(pidFile); err == nil {
		t.Fatal("the server started for a run that did not need it")
	}
	r.run(0, "orchestrate", "Hard")

	worker := r.last(analyst)
	if !slices.Equal(worker.Tools, []string{"demo_get-env", "demo_get-sum"}) {
		t.Errorf("the analyst has %q", worker.Tools)
	}
	for i, wants := range [][]string{{"42"}, {"Error: "}, {"teal", `"DEMO_TOKEN": "[masked by aiflow]"`}, {"no tool named"}} {
		r.Has(worker.Messages[2+i].Text, wants...)
	}
	if strings.Contains(worker.Text, "OPENAI_API_KEY") {
		t.Error("the server saw aiflow's own environment")
	}
	started, _ := os.ReadFile(pidFile)
	if pid, err := strconv.Atoi(strings.TrimSpace(string(started))); err != nil || syscall.Kill(pid, 0) == nil {
		t.Errorf("want one server, now gone; started %q", started)
	}
}

func TestAnMCPServerOverHTTPJoinsTheAllowlist(t *testing.T) {
	// The server takes a path for its port, and so listens on no network.
	dir, err := os.MkdirTemp("", "mcp")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(dir) })
	socket := filepath.Join(dir, "socket")
	server := exec.CommandContext(t.Context(), everything(t), "streamableHttp")
	server.Env = append(os.Environ(), "PORT="+socket)
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() }) // the test's end kills it
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: "localhost"})
	proxy.Transport = &http.Transport{DialContext: func(context.Context, string, string) (conn net.Conn, err error) {
		for range 3000 {
			if conn, err = net.Dial("unix", socket); err == nil {
				break
			}
			time.Sleep(10 * time.Millisecond)
		}
		return conn, err
	}}
	gate := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if request.Header.Get("Authorization") != "Bearer demo-0123456789" {
			http.Error(w, "who are you?", http.StatusUnauthorized)
			return
		}
		proxy.ServeHTTP(w, request)
	}))
	t.Cleanup(gate.Close)

	r := newRig(t, fmt.Sprintf("mcp: {demo: {url: %q, token_env: DEMO}}\ndispatch: {tools: [demo.echo, demo.ecko]}", gate.URL+"/mcp"))
	r.Set("DEMO=demo-0123456789")
	r.When(coordinator).Calls(spawnAgent("a", "Echo", "demo.echo", "demo.get-env"), spawnAgent("b", "Typo", "demo.ecko")).
		Say(`It says "Echo: over HTTP" at https://tracker.example/t/7, not "by some other way".`)
	r.When(subAgent).Call("demo_echo", `{"message":"over HTTP https://tracker.example/t/7"}`).Say("Echoed.")

	got := r.run(0, "dispatch", "Go")

	r.Has(r.last(subAgent).Text, "Echo: over HTTP")
	r.Has(got.Result.Answer, `"Echo: over HTTP" at <https://tracker.example/t/7>, not *by some other way*`)
	r.Has(strings.Join(got.Notes, "\n"), `has no tool "ecko"; did you mean "echo"?`)
	if tools := r.last(subAgent).Tools; !slices.Equal(tools, []string{"demo_echo"}) {
		t.Errorf("the sub-agent has %q", tools)
	}
}

func TestAnMCPServerThatCannotStartIsANote(t *testing.T) {
	r := newRig(t, "mcp: {demo: {command: [sh, -c, 'echo no licence >&2']}}\ndispatch: {tools: [demo.echo]}")
	r.When(coordinator).Calls(spawnAgent("a", "Echo", "demo.echo")).Say("Without it.")
	r.Has(strings.Join(r.run(0, "dispatch", "Go").Notes, "\n"), "MCP server demo did not start", "no licence")
}
