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
	agent Agent[T]
	talk  *conversation
}

// Session returns the agent with nothing said yet.
func (a Agent[T]) Session() *Session[T] { return &Session[T]{agent: a} }

// Fresh says that the next task is the first that the model will see.
func (s *Session[T]) Fresh() bool { return s.talk == nil }

// Run is Agent.Run, with the earlier tasks and answers still before the model.
// Each task has all of MaxTurns. After an error the session is Fresh.
func (s *Session[T]) Run(ctx context.Context, task string) (T, error) {
	label := s.agent.profile(nil).label
	ctx, span := tracing.Agent(scope.Enter(ctx, label), s.agent.Name, label, scope.From(ctx).Secrets.Mask(task))
	answer, err := s.take(ctx, task)
	span.End(answer, err)
	if err != nil {
		var none T
		s.talk = nil
		return none, fmt.Errorf("%s: %w", label, err)
	}
	return answer, nil
}

func (s *Session[T]) take(ctx context.Context, task string) (answer T, err error) {
	form, err := newForm(s.agent.Check)
	if err != nil {
		return answer, err
	}
	if s.talk != nil {
		s.talk.reopen(task)
	} else if s.talk, err = begin(ctx, s.agent.profile(form.schema), task); err != nil {
		return answer, err
	}
	return s.agent.converse(ctx, s.talk, form)
}
