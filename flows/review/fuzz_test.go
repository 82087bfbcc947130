package review

import (
	"fmt"
	"strings"
	"testing"

	"aiflow/core/flowtest/lineartest"
	"aiflow/flows/review/internal/change"
)

func FuzzConcludeSecrets(f *testing.F) {
	lineartest.Fuzz(f, func(text string) {
		var c change.Change
		for i := range strings.Count(text, "\n") {
			c.Secrets = append(c.Secrets, change.Secret{Path: "keys.py", Line: i + 1, Kind: "API key", Masked: "k = [secret]", Sum: fmt.Sprint(i)})
		}
		first := conclude(c, plan{}, examination{}, nil)
		conclude(c, plan{}, examination{earlier: earlier{Present: first.Findings}}, nil)
	}, lineartest.Shape{Open: "k\n"})
}
