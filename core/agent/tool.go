package agent

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"aiflow/core/flow"
	"aiflow/core/internal/provider"
	"aiflow/core/internal/scope"
	"aiflow/core/internal/structured"
	"aiflow/core/internal/tracing"
	"aiflow/core/text/snip"
)

const (
	maxResultBytes  = 64 << 10
	maxCallsPerTurn = 64
	// An agent loses its tools once this many calls were alike in all, result included.
	maxRepeats = 3
)

// A Tool is a function that a model may call. Make one with NewTool.
type Tool struct {
	// Verb and Noun word the progress line: "reading" and "article" give
	// "reading 3 articles". Without them it names the tool.
	Verb, Noun string

	spec provider.ToolSpec
	// admit runs in the order of the calls, and the work that it returns in parallel.
	admit func(ctx context.Context, arguments string) (Work, error)
	fault error
}

// Work is the part of a tool call that runs beside the other calls of its turn.
type Work = func(context.Context) (string, error)

// inTool marks the context of a tool's work. Its value is the conversation up to the call.
type inTool struct{}

// Seen returns, within a tool, all that its model had been shown or had written before the
// turn in which it made the call. Calls' arguments are there as JSON. Secrets are masked.
func Seen(ctx context.Context) (texts []string) {
	messages, _ := ctx.Value(inTool{}).([]provider.Message)
	for _, m := range messages {
		texts = append(texts, m.Text)
		for _, call := range m.Calls {
			texts = append(texts, call.Arguments)
		}
	}
	return texts
}

// NewTool offers a function to a model, with the struct A as its schema.
//
// The model reads the function's error and may recover from it. A result past
// 64 KiB is cut, and says so. The calls of one turn run in parallel, and all
// run again when a run resumes: so do the function's I/O in a flow.Step.
func NewTool[A any](name, description string, do func(context.Context, A) (string, error)) Tool {
	return NewOrderedTool(name, description, func(_ context.Context, args A) (Work, error) {
		return func(ctx context.Context) (string, error) { return do(ctx, args) }, nil
	})
}

// NewOrderedTool is NewTool for calls whose order matters, as when only the
// first three may go ahead. admit is called for one call after another, in the
// order in which the model wrote them, before the Work of any starts.
func NewOrderedTool[A any](name, description string, admit func(context.Context, A) (Work, error)) Tool {
	schema, err := structured.For[A]()
	if err != nil {
		return Tool{fault: fmt.Errorf("tool %s: %w", name, err)}
	}
	return Tool{
		spec: provider.ToolSpec{Name: name, Description: description, Schema: schema.JSON()},
		admit: func(ctx context.Context, arguments string) (Work, error) {
			args, err := schema.Parse(arguments)
			if err != nil {
				return nil, fmt.Errorf("bad arguments: %w", err)
			}
			return admit(ctx, args)
		},
	}
}

// runTools answers every call. Its error is the end of the run.
func (c *conversation) runTools(ctx context.Context, calls []provider.ToolCall) error {
	admitted := calls[:min(len(calls), maxCallsPerTurn)]
	c.announce(admitted)
	c.toolTurns++
	ctx = context.WithValue(ctx, inTool{}, c.messages[:len(c.messages)-1])
	work := make([]Work, len(admitted))
	for i, call := range admitted {
		do, err := c.admit(ctx, call)
		if err != nil {
			do = func(context.Context) (string, error) { return "", err }
		}
		work[i] = c.traced(call, do)
	}
	results, _ := flow.Each(ctx, fmt.Sprintf("call-%d", c.toolTurns), 0, work, func(ctx context.Context, do Work) (string, error) { return do(ctx) })
	if err := scope.Ended(ctx); err != nil {
		return err
	}

	stuck := false
	for i, call := range admitted {
		c.answerCall(call, results[i])
		sum := sha256.Sum256([]byte(call.Name + "\x00" + strings.Join(strings.Fields(call.Arguments), "") + "\x00" + results[i]))
		c.repeats[sum]++
		stuck = stuck || c.repeats[sum] >= maxRepeats
	}
	for _, call := range calls[len(admitted):] {
		c.answerCall(call, fmt.Sprintf("Error: at most %d calls run in one turn.", maxCallsPerTurn))
	}
	if stuck {
		c.progress("stopped for repeating itself")
		c.takeTools("you keep making the same call")
	}
	return nil
}

func (c *conversation) admit(ctx context.Context, call provider.ToolCall) (Work, error) {
	i := slices.IndexFunc(c.tools, func(t Tool) bool { return t.spec.Name == call.Name })
	switch {
	case i < 0 && call.Name == answerTool && c.schema != nil:
		return nil, fmt.Errorf("read the results of your other calls first, then call %s alone", answerTool)
	case i < 0:
		return nil, fmt.Errorf("there is no tool named %q", cut(call.Name, shortResult))
	}
	return c.tools[i].admit(ctx, call.Arguments)
}

// traced returns work that never fails: its result, or else its error, is masked text for the model.
func (c *conversation) traced(call provider.ToolCall, do Work) Work {
	known := call.Name == answerTool || slices.ContainsFunc(c.tools, func(t Tool) bool { return t.spec.Name == call.Name })
	// Masked before the last cut, since half of a secret would not be found.
	mask := func(text string) string { return c.run.Secrets.Mask(cut(text, 2*maxResultBytes)) }
	return func(ctx context.Context) (string, error) {
		ctx, span := tracing.Tool(ctx, call, known)
		result, err := do(ctx)
		result = mask(result)
		if span.End(result, err); err != nil {
			result = mask("Error: " + err.Error())
		}
		return cut(result, maxResultBytes), nil
	}
}

// announce shows a line for each tool that is called.
func (c *conversation) announce(calls []provider.ToolCall) {
	counts := map[string]int{}
	for _, call := range calls {
		counts[call.Name]++
	}
	for _, tool := range c.tools {
		switch n := counts[tool.spec.Name]; {
		case n == 0:
		case tool.Verb == "":
			c.progress(fmt.Sprintf("calling %s ×%d", tool.spec.Name, n))
		default:
			c.progress(tool.Verb + " " + english.Plural(n, tool.Noun, ""))
		}
	}
}

// cut returns at most limit bytes, and says so if that is not the whole text.
func cut(text string, limit int) string { return snip.Within(text, limit, "\n[cut off here]") }
