package doctor

import (
	"fmt"

	"github.com/dustin/go-humanize"

	"aiflow/core/internal/provider"
)

// describeModel words what is known of a model that answers.
func describeModel(model string, facts provider.Facts) Finding {
	f := Finding{Check: "model", OK: true, Detail: model + " answers"}
	if facts.Local != "" && facts.Price.Free() {
		f.Detail += ", and is free on a local " + facts.Local
	}
	if facts.Context > 0 {
		f.Detail += fmt.Sprintf("; its context is %s tokens, %s", humanize.Comma(int64(facts.Context)), facts.ContextSource)
	}
	const roomy = 16384
	if facts.Context > 0 && facts.Context < roomy && facts.MoreContext != "" {
		f.Fixes = append(f.Fixes, "Digests and reviews are sized to fit that. The other flows need more: "+facts.MoreContext+".")
	}
	if facts.Price.Guessed {
		f.Fixes = append(f.Fixes, provider.PriceAdvice(model, facts.Price))
	}
	return f
}
