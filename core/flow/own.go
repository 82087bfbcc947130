package flow

import (
	"context"

	"aiflow/core/internal/scope"
)

// MaskOwn hides the keys of aiflow's own settings, as the journal does, and nothing else.
// It lets a flow find them in text that no step returns.
func MaskOwn(ctx context.Context, text string) string { return scope.From(ctx).Secrets.Own(text) }
