// Package dispatch has a coordinator invent the sub-agents that a task needs.
package dispatch

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"aiflow/core/agent"
	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/flows/internal/spawn"
)

//go:embed prompts/*.md
var prompts embed.FS

// Flow returns the dispatch flow.
func Flow() flow.Flow {
	return flow.Flow{
		Name: "dispatch", Help: "Have a coordinator write and run the sub-agents that a task needs", Prompts: prompts,
		New: func() flow.Job {
			return &job{Limits: spawn.DefaultLimits(), Tools: []string{spawn.Search, spawn.ReadPage}}
		},
	}
}

type job struct {
	spawn.Limits
	Task string `arg:"TASK" help:"what you want done; addresses in it can be read"`
	// Tools are the only ones that a sub-agent can be granted.
	Tools []string `config:"tools"`
}

func (j *job) Validate() error {
	if err := spawn.CheckTools(j.Tools); err != nil {
		return fmt.Errorf("dispatch.tools: %w", err)
	}
	return j.Check()
}

type request struct {
	Name         string   `json:"name" jsonschema:"One or two words."`
	Instructions string   `json:"instructions" jsonschema:"Its prompt: who it is and how it works."`
	Task         string   `json:"task" jsonschema:"All that it needs: it sees nothing else."`
	Tools        []string `json:"tools,omitempty" jsonschema:"Only those that it needs."`
	Model        string   `json:"model,omitempty" enum:"fast,default,smart"`
}

func (j *job) Run(ctx context.Context) (delivery.Report, error) {
	team := spawn.NewTeam(j.Limits, j.Task)
	spawnAgent := agent.NewOrderedTool("spawn_agent", "Start a sub-agent, and get its result.",
		func(_ context.Context, r request) (agent.Work, error) { return team.Admit(j.order(r)) })
	spawnAgent.Verb, spawnAgent.Noun = "starting", "sub-agent"
	return team.Lead(ctx, agent.Agent[string]{
		Name: "coordinator", Tier: agent.Smart, Tools: []agent.Tool{spawnAgent},
		Instructions: "Tools that a sub-agent can have: " + cmp.Or(strings.Join(j.Tools, ", "), "none") + ".",
	})
}

// order grants what the allowlist has, and tells the coordinator what it did not.
func (j *job) order(r request) spawn.Order {
	tier, _ := spawn.Tier(r.Model)
	order := spawn.Order{Agent: "worker", Label: label(r.Name), Instructions: r.Instructions, Task: r.Task, Tier: tier}
	var denied []string
	for _, name := range r.Tools {
		if slices.Contains(j.Tools, name) {
			order.Tools = append(order.Tools, name)
		} else {
			denied = append(denied, name)
		}
	}
	// A search result can be cited only once its page has been read.
	if slices.Contains(order.Tools, spawn.Search) && slices.Contains(j.Tools, spawn.ReadPage) {
		order.Tools = append(order.Tools, spawn.ReadPage)
	}
	if denied != nil {
		order.Remark = fmt.Sprintf("It worked without these tools, which are not allowed: %q.", denied)
	}
	return order
}

// label makes a model's name for an agent fit for progress lines and the history.
func label(name string) string {
	const longest = 24
	word := []rune(regexp.MustCompile(`[^\pL\pN]+`).ReplaceAllString(strings.ToLower(name), "-"))
	return cmp.Or(strings.Trim(string(word[:min(len(word), longest)]), "-"), "worker")
}
