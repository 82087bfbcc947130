package browser

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"aiflow/flows/build/internal/blueprint"
)

// patience is how long a page that has settled may still take to show a control or a result.
const patience = 2 * time.Second

//go:embed control.js
var controlScript string

// showsScript does not count what is typed into a field.
const showsScript = `(text) => {
	const fold = (text) => text.replace(/\s+/g, " ").trim().toLowerCase();
	return fold(document.body.innerText).includes(fold(text));
}`

// act returns a problem if the page does not do as the action says.
func (w *pageWatcher) act(ctx context.Context, a blueprint.Action) error {
	shows := func() bool { return w.evaluate(ctx, showsScript, a.Shows).Bool() }
	if a.Calls == "" && shows() {
		w.Untold = fmt.Sprintf("it calls nothing, and the page shows %q even before it", a.Shows)
	}
	w.sent = nil
	for _, step := range a.Steps {
		if err := w.take(ctx, step); err != nil {
			return err
		}
	}
	called := func() bool { return a.Calls == "" || w.hasSent(a.Calls) }
	if err := w.await(ctx, func() bool { return len(w.Problems) > 0 || called() && shows() }); err != nil {
		return err
	}
	// The call may have begun during the last look, and may yet fail.
	if err := w.await(ctx, func() bool { return true }); err != nil {
		return err
	}
	last := a.Steps[len(a.Steps)-1].Label
	switch {
	case len(w.Problems) > 0:
		for i, text := range w.Problems {
			w.Problems[i] = "in its main action " + text
		}
	case !called():
		return problem(fmt.Sprintf("must call %s in its main action, and had not after %q", a.Calls, last))
	case !shows():
		return problem(fmt.Sprintf("must show %q after its main action, and shows: %.200q", a.Shows, w.evaluate(ctx, `() => document.body.innerText`).Str))
	default:
		w.Acted = w.Untold == ""
	}
	return nil
}

func (w *pageWatcher) take(ctx context.Context, step blueprint.Step) error {
	var control gjson.Result
	ready := func() bool { return control.Exists() && !control.Get("problem").Exists() }
	err := w.await(ctx, func() bool {
		control = w.evaluate(ctx, controlScript, step.Label, step.Fill)
		return ready()
	})
	switch {
	case err != nil:
		return err
	case !ready():
		return problem(fmt.Sprintf("needs a control labelled %q for its main action, and %s", step.Label, control.Get("problem").Str))
	case !control.Get("x").Exists():
		return nil
	}
	for _, kind := range []string{"mousePressed", "mouseReleased"} {
		if _, err := w.call(ctx, "Input.dispatchMouseEvent", params{mouse: &mouse{kind, control.Get("x").Num, control.Get("y").Num, "left", 1}}); err != nil {
			return err
		}
	}
	return nil
}

// await returns once done holds with no request under way, or once patience has run out.
func (w *pageWatcher) await(ctx context.Context, done func() bool) error {
	for start := time.Now(); ; {
		if err := w.listen(ctx, pollInterval); err != nil {
			return err
		}
		// A page that polls is never idle.
		late := time.Since(start) > 2*longestSettle
		if len(w.pending) > 0 && !late {
			continue
		}
		idle := min(time.Since(start), time.Since(w.active))
		if done() || late || idle > patience {
			return nil
		}
	}
}

// evaluate calls a function in the page. It gives nothing while the page moves to another.
func (w *pageWatcher) evaluate(ctx context.Context, function string, args ...string) gjson.Result {
	list, _ := json.Marshal(append([]string{}, args...)) // Strings always can be.
	result, _ := w.call(ctx, "Runtime.evaluate", params{Expression: "(" + function + "\n)(..." + string(list) + ")", ReturnByValue: true})
	return result.Get("result.value")
}

// hasSent takes an endpoint such as "PATCH /api/todos/{id}".
func (w *pageWatcher) hasSent(endpoint string) bool {
	literal := regexp.QuoteMeta(strings.TrimSuffix(blueprint.Shape(endpoint), "/"))
	pattern := regexp.MustCompile("^" + strings.ReplaceAll(literal, `\{\}`, "[^/]+") + "/?$")
	return slices.ContainsFunc(w.sent, func(request string) bool {
		method, address, _ := strings.Cut(request, " ")
		u, err := url.Parse(address)
		return err == nil && strings.HasPrefix(address, w.origin+"/") && pattern.MatchString(method+" "+u.EscapedPath())
	})
}
