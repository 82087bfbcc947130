// Package flows lists the built-in flows.
package flows

import (
	"aiflow/core/flow"
	"aiflow/flows/ask"
	"aiflow/flows/build"
	"aiflow/flows/digest"
	"aiflow/flows/dispatch"
	"aiflow/flows/orchestrate"
	"aiflow/flows/repos"
	"aiflow/flows/research"
	"aiflow/flows/review"
)

// All returns every built-in flow.
func All() []flow.Flow {
	return []flow.Flow{
		digest.Flow(),
		research.Flow(),
		orchestrate.Flow(),
		dispatch.Flow(),
		review.Flow(),
		repos.Flow(),
		build.Flow(),
		ask.Flow(),
	}
}
