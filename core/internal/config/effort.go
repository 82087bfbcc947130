package config

import (
	"fmt"
	"maps"
	"slices"

	"aiflow/core/internal/provider"
)

// Efforts say how hard models think. A key is a tier (default, fast or smart), or an
// agent as under "agents".
type Efforts map[string]provider.Effort

func (e Efforts) check() error {
	for _, key := range slices.Sorted(maps.Keys(e)) {
		if !slices.Contains(provider.Efforts(), e[key]) {
			return fmt.Errorf("%s must be none, low, medium, high or xhigh", key)
		}
	}
	return nil
}
