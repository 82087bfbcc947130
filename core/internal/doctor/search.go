package doctor

import (
	"context"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"aiflow/core/internal/search"
)

// search fails for a service that the owner has set. The keyless ones only get a warning,
// since nobody chose them and a digest needs none.
func (e *examination) search(ctx context.Context) {
	searcher := search.New(e.Config, e.Web, e.runner.Store)
	var working, faults []string
	for name, err := range searcher.Try(ctx) {
		switch {
		case searcher.Keyless() && err != nil:
			faults = append(faults, fmt.Sprintf("%s: %v.", name, err))
		case searcher.Keyless():
			working = append(working, name)
		case err != nil:
			e.fail("search", fmt.Sprintf("%s: %v", name, err), "Correct that, or take the service out of .env. With none, aiflow asks DuckDuckGo and Wikipedia.")
		default:
			e.pass("search", "%s answers", name)
		}
	}
	if !searcher.Keyless() {
		return
	}
	f := Finding{Check: "search", OK: true, Detail: "no service is set, and no keyless one answers, so research cannot search", Fixes: faults}
	if len(working) > 0 {
		f.Detail = "no service is set; " + english.WordSeries(working, "and") + english.PluralWord(len(working), " answers", " answer") + " without a key"
	}
	said := strings.Join(faults, " ")
	if len(faults) > 0 && !strings.Contains(said, "BRAVE_API_KEY") {
		f.Fixes = append(f.Fixes, "Set SEARXNG_URL, BRAVE_API_KEY or TAVILY_API_KEY, or run `aiflow init`.")
	}
	if e.Config.Contact == "" && !strings.Contains(said, "AIFLOW_CONTACT") {
		f.Fixes = append(f.Fixes, "Wikipedia allows few searches to a caller who gives no contact: set AIFLOW_CONTACT to your e-mail or web address.")
	}
	e.report(f)
}
