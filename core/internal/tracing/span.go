package tracing

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"sync/atomic"
	"time"

	"aiflow/core/internal/config"
	"aiflow/core/internal/guardrails"
	"aiflow/core/internal/provider"
)

// An operation is a value of gen_ai.operation.name.
type operation string

const (
	invokeWorkflow operation = "invoke_workflow"
	invokeAgent    operation = "invoke_agent"
	executeTool    operation = "execute_tool"
	chat           operation = "chat"
	embeddings     operation = "embeddings"
)

func (o operation) asksModel() bool { return o == chat || o == embeddings }

// A trace is what the spans of one try at a run share.
type trace struct {
	id          [16]byte
	runID, flow string
	config      *config.Config
	lanes       []*lane
	// root ends when the run is stopped.
	root context.Context
}

// A Span is a piece of a run. It belongs to the goroutine that began it.
type Span struct {
	trace        *trace
	parent       *Span
	id, parentID [8]byte
	operation    operation
	name         string
	start, end   time.Time
	attributes   attributes
	// errorType is empty unless the work failed.
	errorType, errorText string
	// used is nil, and cost too, where it is not known.
	used *provider.Usage
	cost *float64
	// input and output are empty unless the owner chose to have text in spans.
	input, output string

	// readBack says that a step within came from the journal or a recording, and
	// fresh that something within was really done. A span with only the first has
	// been reported before.
	readBack, fresh atomic.Bool
}

type spanKey struct{}

func from(ctx context.Context) *Span {
	s, _ := ctx.Value(spanKey{}).(*Span)
	return s
}

func (t *trace) begin(op operation, subject string) *Span {
	s := &Span{trace: t, operation: op, name: string(op) + " " + subject, start: time.Now()}
	_, _ = rand.Read(s.id[:]) // it never fails
	s.attributes.text("gen_ai.operation.name", string(op))
	s.attributes.text("aiflow.run.id", t.runID)
	return s
}

func (s *Span) child(op operation, subject string) *Span {
	c := s.trace.begin(op, subject)
	c.parent, c.parentID = s, s.id
	return c
}

func (s *Span) into(ctx context.Context) (context.Context, *Span) {
	return context.WithValue(ctx, spanKey{}, s), s
}

// Flow begins the span of a flow that another has called.
func Flow(ctx context.Context, name string, args []string) (context.Context, *Span) {
	parent := from(ctx)
	if parent == nil {
		return ctx, nil
	}
	s := parent.child(invokeWorkflow, name)
	s.attributes.text("gen_ai.workflow.name", name)
	s.input = s.trace.content(strings.Join(args, " "))
	return s.into(ctx)
}

// Agent begins the span of an agent's work on a task.
func Agent(ctx context.Context, name, label, task string) (context.Context, *Span) {
	parent := from(ctx)
	if parent == nil {
		return ctx, nil
	}
	s := parent.child(invokeAgent, name)
	s.attributes.text("gen_ai.agent.name", name)
	s.attributes.text("aiflow.agent.label", s.trace.content(label)) // a model may have worded it
	s.input = s.trace.content(task)
	return s.into(ctx)
}

// Tool begins the span of a tool call. known says that the agent has such a
// tool: otherwise its name is only a model's text.
func Tool(ctx context.Context, call provider.ToolCall, known bool) (context.Context, *Span) {
	parent := from(ctx)
	if parent == nil {
		return ctx, nil
	}
	if !known {
		call.Name = "unknown"
	}
	s := parent.child(executeTool, call.Name)
	s.attributes.text("gen_ai.tool.name", call.Name)
	s.attributes.text("gen_ai.tool.call.id", s.trace.bounded(call.ID))
	s.input = s.trace.content(call.Arguments)
	// The reply that asked for it may have been read back.
	s.readBack.Store(parent.reportedBefore())
	return s.into(ctx)
}

// Step tells the open spans of a step that was read back, or else done.
func Step(ctx context.Context, readBack bool) { from(ctx).mark(readBack) }

func (s *Span) mark(readBack bool) {
	for ; s != nil; s = s.parent {
		if readBack {
			s.readBack.Store(true)
		} else {
			s.fresh.Store(true)
		}
	}
}

func (s *Span) reportedBefore() bool { return s.readBack.Load() && !s.fresh.Load() }

// End reports the span, unless the work only retraced what the journal holds.
// result is a string, or a value to show as JSON.
func (s *Span) End(result any, err error) {
	if s == nil || s.reportedBefore() {
		return
	}
	if err == nil {
		s.output = s.trace.value(result)
	}
	s.fail(err)
	s.report()
}

// fail records an error. Its text may repeat a prompt or a reply, so it counts as content.
func (s *Span) fail(err error) {
	if err == nil {
		return
	}
	if s.trace.root.Err() != nil {
		// The run's own span says whether that was a question, a shutdown or a failure.
		s.attributes.flag("aiflow.interrupted")
		return
	}
	s.errorType = "_OTHER"
	if refusal, refused := errors.AsType[*provider.Error](err); refused {
		s.errorType = string(refusal.Kind)
	} else if errors.Is(err, guardrails.ErrBudget) {
		s.errorType = "budget"
	} else if errors.Is(err, context.DeadlineExceeded) {
		s.errorType = string(provider.Timeout)
	}
	s.errorText = s.trace.content(err.Error())
}

func (s *Span) report() {
	if s.end.IsZero() {
		s.end = time.Now()
	}
	s.mark(false) // so that its parents are reported too
	for _, l := range s.trace.lanes {
		l.add(s.encode(l.to.Vendor))
	}
}
