package agent

import (
	"context"
	"fmt"

	"aiflow/core/internal/scope"
	"aiflow/core/internal/tracing"
)

// A Session is an agent that keeps its conversation from one task to the next.
// It is not for concurrent use.
type Session[T any] struct {
	agent        Agent[T]
	form         form[T]
	conversation *conversation
}

// Session returns the agent with nothing said yet.
func (a Agent[T]) Session() *Session[T] { return &Session[T]{agent: a} }

// Fresh says that the next task is the first that the model will see.
func (s *Session[T]) Fresh() bool { return s.conversation == nil }

// Size is how many bytes of tasks, replies and results the next task would be sent with.
func (s *Session[T]) Size() (bytes int) {
	if s.conversation == nil {
		return 0
	}
	for _, m := range s.conversation.messages {
		bytes += len(m.Text)
		for _, call := range m.Calls {
			bytes += len(call.Arguments)
		}
	}
	return bytes
}

// Run is Agent.Run, with the earlier tasks and answers still before the model.
// Each task has all of MaxTurns. After an error the session is Fresh.
func (s *Session[T]) Run(ctx context.Context, task string) (T, error) {
	label := s.agent.profile(nil).label
	ctx, span := tracing.Agent(scope.Enter(ctx, label), s.agent.Name, label, scope.From(ctx).Secrets.Mask(task))
	answer, err := s.take(ctx, task)
	span.End(answer, err)
	if err != nil {
		var none T
		s.conversation = nil
		return none, fmt.Errorf("%s: %w", label, err)
	}
	return answer, nil
}

func (s *Session[T]) take(ctx context.Context, task string) (answer T, err error) {
	if s.conversation != nil {
		s.conversation.reopen(task)
	} else if s.conversation, s.form, err = s.agent.begin(ctx, task); err != nil {
		return answer, err
	}
	return s.agent.loop(ctx, s.conversation, s.form)
}
