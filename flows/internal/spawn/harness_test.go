package spawn_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"aiflow/core/flowtest"
	"aiflow/core/flowtest/apptest"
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

type rig struct{ *apptest.Rig }

func newRig(t *testing.T, config string) *rig {
	t.Parallel()
	r := &rig{apptest.New(t, orchestrate.Flow(), dispatch.Flow())}
	r.Config(config)
	r.Set("FAST_MODEL=quick", "SMART_MODEL=clever")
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
	got.all = r.JSON(&got, code, args...).All()
	return got
}

// last returns the latest request of a kind of agent.
func (r *rig) last(agent string) (found flowtest.Request) {
	for _, request := range r.Asked(agent) {
		found = request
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
