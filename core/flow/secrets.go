package flow

import (
	"context"

	"aiflow/core/internal/scope"
)

// Mask hides the secrets in text as the run's prompts, reports and history will. A flow
// needs it only before it cuts text short, since half of a secret is not found later.
func Mask(ctx context.Context, text string) string { return scope.From(ctx).Secrets.Mask(text) }

// MaskOwn hides the keys of aiflow's own settings, as the journal does, and nothing else.
// It lets a flow find them in text that no step returns.
func MaskOwn(ctx context.Context, text string) string { return scope.From(ctx).Secrets.Own(text) }

// MaskReversibly hides the secrets in a file that a model is to edit. restore puts them
// back into the edited text, and its error is worded for the model.
func MaskReversibly(ctx context.Context, path, content string) (masked string, restore func(edited string) (string, error)) {
	return scope.From(ctx).Secrets.Reversibly(path, content)
}

// HideSecretsOf has the run mask the secrets of the files that walk visits wherever they
// turn up, such as in a test's output. Call it outside a step, before any agent works. A
// replay does not call walk, since what was recorded is masked already.
func HideSecretsOf(ctx context.Context, walk func(visit func(path string, data []byte) error) error) error {
	run := scope.From(ctx)
	if run.Replay != nil {
		return nil
	}
	return walk(func(path string, data []byte) error {
		run.Secrets.Learn(path, string(data))
		return nil
	})
}
