// Package flows lists the built-in flows.
package flows

import (
	"aiflow/core/flow"
	"aiflow/flows/digest"
)

// All returns every built-in flow.
func All() []flow.Flow {
	return []flow.Flow{
		digest.Flow(),
	}
}
