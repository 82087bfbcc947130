package agent

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"aiflow/core/internal/guardrails"
	"aiflow/core/internal/provider"
	"aiflow/core/internal/scope"
)

// A profile is an Agent without its answer's type.
type profile struct {
	name, label  string
	shared       string
	promptLast   bool
	instructions string
	model        string
	tier         Tier
	effort       Effort
	tools        []Tool
	sees         bool
	maxOutput    int
	schema       json.RawMessage
}

// A conversation is an agent at work. Messages that have been sent never change.
type conversation struct {
	profile
	run     *scope.Run
	account *guardrails.Account
	models  []string

	// system is the prompt as the model gets it, and journalled as it identifies a call.
	system, journalled string
	// parallel counts the agents that work side by side with this one, itself included.
	parallel int

	messages  []provider.Message
	hasTools  bool
	encodings provider.Encodings

	// sent counts the messages that the model has seen or written, and
	// sentTokens is their size as its server reported it, or zero.
	sent, sentTokens int
	toolTurns        int
	repeats          map[[sha256.Size]byte]int
}

func (a Agent[T]) begin(ctx context.Context, task string) (*conversation, form[T], error) {
	form, err := newForm(a.Check)
	if err != nil {
		return nil, form, err
	}
	run, p := scope.From(ctx), a.profile(form.schema)
	models := modelsFor(ctx, p)
	if len(models) == 0 || run.Replay.Exact() && !run.Replay.AskedAModel() {
		return nil, form, ErrNoModel
	}
	for _, tool := range p.tools {
		if tool.fault != nil {
			return nil, form, tool.fault
		}
	}
	system, last, err := p.prompt(ctx)
	if err != nil {
		return nil, form, err
	}
	p.effort = effortFor(ctx, p)
	c := &conversation{
		profile: p, run: run, account: run.Budget.Open(p.name), models: models, parallel: scope.Parallel(ctx),
		hasTools: len(p.tools) > 0, repeats: map[[sha256.Size]byte]int{},
	}
	c.system, c.journalled = p.complete(run.Secrets.Mask(system), time.Now().In(run.Config.Zone))
	if c.say(task); last != "" {
		c.say(last)
	}
	for _, data := range a.Images {
		image, ok := provider.NewImage(data)
		if !ok {
			return nil, form, errors.New("the picture is not JPEG, PNG, GIF or WebP")
		}
		c.messages[0].Images = append(c.messages[0].Images, image)
	}
	return c, form, nil
}

// modelsFor returns the agent's model and then the fallbacks.
func modelsFor(ctx context.Context, p profile) []string {
	run := scope.From(ctx)
	cfg := run.Config
	if run.Replay.Exact() {
		return []string{"the recording"}
	}
	if run.Models.DefaultModel() == "" && !run.Models.Serves(cmp.Or(run.Options.Model, p.model)) {
		return nil
	}
	tiers := map[Tier]string{Fast: cfg.FastModel, Smart: cfg.SmartModel}
	named := cmp.Or(cfg.Agents[scope.Flow(ctx).Name+"/"+p.name], cfg.Agents[p.name])
	if p.sees {
		named = cmp.Or(cfg.VisionModel, named)
	}
	models := []string{cmp.Or(run.Options.Model, p.model, named, tiers[p.tier], cfg.Model, run.Models.DefaultModel())}
	for _, fallback := range cfg.Fallback {
		// In a replay, a fallback would pass for the model that is being evaluated.
		if !slices.Contains(models, fallback) && run.Replay == nil {
			models = append(models, fallback)
		}
	}
	return models
}

func effortFor(ctx context.Context, p profile) Effort {
	set := scope.From(ctx).Config.Effort
	tier := map[Tier]string{Fast: "fast", Smart: "smart"}[p.tier]
	return cmp.Or(set[scope.Flow(ctx).Name+"/"+p.name], set[p.name], set[tier], set["default"], p.effort)
}

func (c *conversation) progress(status string) { c.run.Progress("[" + c.label + "] " + status) }

// say adds to the user's last message if that is still unsent, since some chat
// templates refuse two in a row.
func (c *conversation) say(text string) {
	text = c.run.Secrets.Mask(text)
	if last := len(c.messages) - 1; last >= c.sent && c.messages[last].Role == provider.User {
		c.messages[last].Text += "\n\n" + text
		return
	}
	c.messages = append(c.messages, provider.Message{Role: provider.User, Text: text})
}

// answerCall takes masked text, and hides in it the secrets that another call of its turn has found since.
func (c *conversation) answerCall(call provider.ToolCall, text string) {
	c.messages = append(c.messages, provider.Message{Role: provider.Tool, CallID: call.ID, Text: c.run.Secrets.Known(text)})
}

// reopen readies a conversation that has had its answer for a further task.
func (c *conversation) reopen(task string) {
	for _, call := range c.messages[len(c.messages)-1].Calls {
		c.answerCall(call, "Received.")
	}
	if !c.hasTools && len(c.tools) > 0 {
		c.hasTools = true
		c.say("You have your tools again.")
	}
	clear(c.repeats)
	c.say(task)
}

// takeTools makes every further reply an answer.
func (c *conversation) takeTools(reason string) {
	if !c.hasTools {
		return
	}
	c.hasTools = false
	how := ""
	if c.schema != nil {
		how = ", as nothing but the JSON"
	}
	c.say(fmt.Sprintf("You can use no more tools: %s. Answer now with what you have%s.", reason, how))
}

// refuse tells the model what is wrong with its answer.
func (c *conversation) refuse(reply provider.Message, fault error) {
	correction := c.run.Secrets.Mask(fmt.Sprintf("That answer was not accepted: %v\nGive the whole answer again, corrected.", fault))
	for _, call := range reply.Calls {
		c.answerCall(call, correction)
	}
	if len(reply.Calls) == 0 {
		c.say(correction)
	}
}

func (c *conversation) request() provider.Request {
	request := provider.Request{System: c.system, Messages: c.messages, MaxOutput: c.maxOutput, Effort: c.effort, Encodings: &c.encodings}
	for _, tool := range c.tools {
		request.Tools = append(request.Tools, tool.spec)
	}
	if c.schema != nil && len(c.tools) > 0 {
		request.Tools = append(request.Tools, provider.ToolSpec{Name: answerTool, Description: "Give your answer.", Schema: c.schema})
	}
	if !c.hasTools {
		request.Tools, request.Retired, request.Schema = nil, request.Tools, c.schema
	}
	return request
}
