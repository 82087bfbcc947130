// Package orchestrate has a lead split a task among sub-agents in fixed roles.
package orchestrate

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"maps"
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

// Flow returns the orchestrate flow.
func Flow() flow.Flow {
	return flow.Flow{
		Name: "orchestrate", Help: "Have a lead split a task among a researcher, an analyst, a writer and a critic",
		New: func() flow.Job { return &job{Limits: spawn.DefaultLimits()} }, Prompts: prompts,
	}
}

type job struct {
	spawn.Limits
	Task  string          `arg:"TASK" help:"what you want done; addresses in it can be read"`
	Roles map[string]role `config:"roles"`
}

// A role of the config adds to the built-in one of its name, if there is one.
type role struct {
	// Description is all that the lead knows of the role.
	Description string   `yaml:"description"`
	Prompt      string   `yaml:"prompt"`
	Tools       []string `yaml:"tools"`
	Tier        string   `yaml:"tier"`
}

func builtInRoles() map[string]role {
	return map[string]role{
		"researcher": {Description: "finds facts on the web, with checked quotes", Tools: []string{spawn.Search, spawn.ReadPage}, Tier: "fast"},
		"analyst":    {Description: "reasons about material that you give it"},
		"writer":     {Description: "turns material that you give it into finished text"},
		"critic":     {Description: "finds the faults in a draft or an argument"},
	}
}

func (j *job) roles() map[string]role {
	roles := builtInRoles()
	for name, own := range j.Roles {
		base := roles[name]
		roles[name] = role{
			Description: cmp.Or(own.Description, base.Description), Prompt: own.Prompt,
			Tools: slices.Concat(base.Tools, own.Tools), Tier: cmp.Or(own.Tier, base.Tier),
		}
	}
	return roles
}

func (j *job) Validate() error {
	for name, r := range j.roles() {
		_, builtIn := builtInRoles()[name]
		err := spawn.CheckTools(r.Tools)
		if _, known := spawn.Tier(r.Tier); !known {
			err = fmt.Errorf("tier is %q: use fast, default or smart", r.Tier)
		} else if !builtIn && (r.Description == "" || r.Prompt == "") {
			err = errors.New("a new role needs a description for the lead, and a prompt")
		} else if name == "lead" || !regexp.MustCompile(`^[\w-]+$`).MatchString(name) {
			err = errors.New("a role's name is one word, other than lead")
		}
		if err != nil {
			return fmt.Errorf("orchestrate.roles.%s: %w", name, err)
		}
	}
	return j.Check()
}

type delegation struct {
	Task  string `json:"task" jsonschema:"All that the sub-agent needs: it sees nothing else."`
	Role  string `json:"role" jsonschema:"One of the roles."`
	Model string `json:"model,omitempty" enum:"fast,default,smart" jsonschema:"Leave out for the role's own."`
}

func (j *job) Run(ctx context.Context) (delivery.Report, error) {
	team, roles := spawn.NewTeam(j.Limits, j.Task), j.roles()
	names := slices.Sorted(maps.Keys(roles))
	delegate := agent.NewOrderedTool("delegate", "Give a task to a sub-agent, and get its result.",
		func(_ context.Context, d delegation) (agent.Work, error) {
			name := strings.TrimSpace(d.Role)
			r, known := roles[name]
			if !known {
				return nil, team.Refuse("the roles are %s", strings.Join(names, ", "))
			}
			tier, _ := spawn.Tier(cmp.Or(d.Model, r.Tier))
			return team.Admit(spawn.Order{Agent: name, Label: name, Instructions: r.Prompt, Task: d.Task, Tools: r.Tools, Tier: tier})
		})
	delegate.Verb, delegate.Noun = "delegating", "task"

	described := []string{"Roles:"}
	for _, name := range names {
		described = append(described, "- "+name+": "+roles[name].Description)
	}
	return team.Lead(ctx, agent.Agent[string]{
		Name: "lead", Tier: agent.Smart, Tools: []agent.Tool{delegate}, Instructions: strings.Join(described, "\n"),
	})
}
