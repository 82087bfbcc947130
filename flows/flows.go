// Package flows lists the built-in flows.
package flows

import (
	"aiflow/core/flow"
	"aiflow/flows/digest"
	"aiflow/flows/dispatch"
	"aiflow/flows/orchestrate"
	"aiflow/flows/research"
)

// All returns every built-in flow.
func All() []flow.Flow {
	return []flow.Flow{
		digest.Flow(),
		research.Flow(),
		orchestrate.Flow(),
		dispatch.Flow(),
	}
}
