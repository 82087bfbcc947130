// Package repos keeps the repository aliases.
package repos

import "aiflow/core/flow"

// Commands returns the repos commands.
func Commands() []flow.Flow { return nil }
