package spawn_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"aiflow/core/app"
	"aiflow/core/flow"
	"aiflow/core/flowtest"
	"aiflow/flows/dispatch"
	"aiflow/flows/internal/spawn"
	"aiflow/flows/orchestrate"
)

// Each matches the requests of one kind of agent.
const (
	lead        = "You lead a small team"
	coordinator = "You coordinate"
	researcher  = "You are a researcher"
	analyst     = "You are an analyst"
	subAgent    = "You do one part"
)

type rig struct {
	*testing.T
	*flowtest.World
	env []string
}

func newRig(t *testing.T, config string) *rig {
	t.Parallel()
	r := &rig{T: t, World: flowtest.New(t)}
	path := filepath.Join(t.TempDir(), "config.yaml")
	if err := os.WriteFile(path, []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	r.env = append(r.Env(), "AIFLOW_CONFIG="+path, "FAST_MODEL=quick", "SMART_MODEL=clever")
	return r
}

type outcome struct {
	Error  string
	Notes  []string
	Checks []string
	Result struct {
		Answer  string
		Sources []struct {
			URL    string
			Quotes []string
		}
		Stats spawn.Stats
	}
	Usage struct {
		Input  int      `json:"input_tokens"`
		Output int      `json:"output_tokens"`
		Cost   *float64 `json:"cost_usd"`
	}
	// all is everything that was printed.
	all string
}

func (r *rig) run(code int, args ...string) (got outcome) {
	r.Helper()
	var stdout, stderr bytes.Buffer
	exit := app.Run(r.Context(), app.Options{
		Flows: []flow.Flow{orchestrate.Flow(), dispatch.Flow()}, Args: append(args, "--json"), Env: r.env, Stdout: &stdout, Stderr: &stderr,
	})
	got.all = stdout.String() + stderr.String()
	if err := json.Unmarshal(stdout.Bytes(), &got); err != nil || exit != code {
		r.Fatalf("exit %d, want %d (%v):\n%s", exit, code, err, got.all)
	}
	return got
}

func (r *rig) has(text string, wants ...string) {
	r.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			r.Errorf("%q is missing from:\n%s", want, text)
		}
	}
}

// last returns the latest request of a kind of agent.
func (r *rig) last(agent string) (found flowtest.Request) {
	for _, request := range r.Requests() {
		if strings.Contains(request.System, agent) {
			found = request
		}
	}
	return found
}

func delegate(role, task string) flowtest.Call {
	return flowtest.Call{Name: "delegate", Args: fmt.Sprintf(`{"role":%q,"task":%q}`, role, task)}
}

func spawnAgent(name, task string, tools ...string) flowtest.Call {
	listed, _ := json.Marshal(tools)
	return flowtest.Call{Name: "spawn_agent", Args: fmt.Sprintf(`{"name":%q,"instructions":"Be a %[1]s.","task":%q,"tools":%s}`, name, task, listed)}
}

func read(url string) string { return fmt.Sprintf(`{"source":%q}`, url) }
