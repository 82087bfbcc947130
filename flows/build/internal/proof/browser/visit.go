package browser

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/tidwall/gjson"

	"aiflow/flows/build/internal/blueprint"
)

const (
	width, height = 900, 700
	// A page has settled once it shows something, and has made no request for quiet.
	// One that polls never does, and is taken as it is at longestSettle after its load.
	quiet, longestSettle = 500 * time.Millisecond, 5 * time.Second
	pollInterval         = 100 * time.Millisecond
)

// lookScript leaves out a layout's header and footer, which a page that draws nothing has too.
const lookScript = `(() => {
	const content = document.querySelector("main") ?? document.body;
	const drawn = (element) => element.checkVisibility() && element.getBoundingClientRect().height > 0;
	const blank = !content || !content.innerText.trim() &&
		![...content.querySelectorAll("img, svg, canvas, video, iframe, input, textarea, select, button")].some(drawn);
	return { path: location.pathname, blank };
})()`

// A Visit is the loading of one page, in a profile that has nothing of any other.
type Visit struct {
	// Origin is such as http://127.0.0.1:8080.
	Origin, Path string
	// Token, unless "", is put in localStorage under the key token.
	Token   string
	Cookies []*http.Cookie
	// Action, unless nil, follows a load that had no problem.
	Action *blueprint.Action
	// Timeout bounds the load, and then the action.
	Timeout time.Duration
}

// A Result is what came of a Visit.
type Result struct {
	// Problems each end a sentence that begins with the page: "logged an error: ...".
	Problems []string
	// Outside has the addresses beyond the origin that the page asked for in vain.
	Outside []string
	// Path is where the page ended up, or "" if it never loaded.
	Path string
	// Acted says that the action did all that it should.
	Acted bool
	// Untold says why nothing shows whether the action worked, or is "".
	Untold string
	// Screenshot is a PNG from before the action.
	Screenshot []byte
}

// Load returns an error only for a failure that is not the page's.
func (b *Browser) Load(ctx context.Context, v Visit) (Result, error) {
	setUp, cancel := context.WithTimeoutCause(ctx, startTimeout, fmt.Errorf("it did not answer within %s", startTimeout))
	defer cancel()
	profile, err := b.call(setUp, "Target.createBrowserContext", params{})
	if err != nil {
		return Result{}, err
	}
	own := params{BrowserContextID: profile.Get("browserContextId").Str}
	defer func() {
		b.session = ""
		_ = b.post("Target.disposeBrowserContext", own) // If the browser has ended, the next Load says so.
	}()
	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	w := &pageWatcher{devtools: b.devtools, origin: v.Origin, pending: map[string]string{}, stop: stop}
	b.onEvent = w.onEvent
	if err := b.openTab(setUp, own.BrowserContextID, v); err != nil {
		return Result{}, err
	}

	loading, cancel := context.WithTimeoutCause(running, v.Timeout, problem(fmt.Sprintf("did not finish loading within %s", v.Timeout)))
	defer cancel()
	err = w.watch(loading, v.Origin+v.Path)
	if err == nil && v.Action != nil && len(w.Problems) == 0 {
		acting, cancel := context.WithTimeoutCause(running, v.Timeout, problem(fmt.Sprintf("did not finish its main action within %s", v.Timeout)))
		defer cancel()
		err = w.act(acting, *v.Action)
	}
	if p, is := errors.AsType[problem](err); is {
		w.note("%s.", p)
		return w.Result, nil
	}
	return w.Result, err
}

// A problem ends a visit, and is the page's own.
type problem string

func (p problem) Error() string { return string(p) }

func (b *Browser) openTab(ctx context.Context, profile string, v Visit) error {
	tab, err := b.call(ctx, "Target.createTarget", params{URL: "about:blank", BrowserContextID: profile})
	if err != nil {
		return err
	}
	attached, err := b.call(ctx, "Target.attachToTarget", params{TargetID: tab.Get("targetId").Str, Flatten: true})
	if err != nil {
		return err
	}
	b.session = attached.Get("sessionId").Str
	do := func(method string, p params) {
		if err == nil {
			_, err = b.call(ctx, method, p)
		}
	}
	for _, domain := range []string{"Page", "Runtime", "Network", "Log", "Inspector"} {
		do(domain+".enable", params{})
	}
	do("Emulation.setDeviceMetricsOverride", params{viewport: &viewport{Width: width, Height: height, Scale: 1}})
	for _, c := range v.Cookies {
		do("Network.setCookies", params{Cookies: []cookie{{c.Name, c.Value, v.Origin + "/"}}})
	}
	if v.Token != "" {
		values, _ := json.Marshal([]string{v.Origin, v.Token}) // Strings always can be.
		do("Page.addScriptToEvaluateOnNewDocument", params{
			Source: `((origin, token) => window === top && location.origin === origin && localStorage.setItem("token", token))(...` + string(values) + ")",
		})
	}
	return err
}

func (w *pageWatcher) watch(ctx context.Context, address string) error {
	w.loaded = time.Time{}
	if _, err := w.call(ctx, "Page.navigate", params{URL: address}); err != nil {
		return err
	}
	look, err := w.settle(ctx)
	if err != nil {
		return err
	}
	if w.Path = look.Get("path").Str; look.Get("blank").Bool() {
		w.note("is blank: it shows no text, picture or control.")
	}
	shot, err := w.call(ctx, "Page.captureScreenshot", params{})
	if err != nil {
		return err
	}
	w.Screenshot, err = base64.StdEncoding.DecodeString(shot.Get("data").Str)
	return err
}

// settle returns the result of lookScript.
func (w *pageWatcher) settle(ctx context.Context) (gjson.Result, error) {
	for {
		if err := w.listen(ctx, pollInterval); err != nil {
			return gjson.Result{}, err
		}
		late := time.Since(w.loaded) > longestSettle
		if w.loaded.IsZero() || !late && (len(w.pending) > 0 || time.Since(w.active) < quiet) {
			continue
		}
		active := w.active
		// It fails while the page moves to another, and listen reports a failure that lasts.
		result, _ := w.call(ctx, "Runtime.evaluate", params{Expression: lookScript, ReturnByValue: true})
		look := result.Get("result.value")
		// A busy page answers late, and may have made requests meanwhile.
		if look.Exists() && (late || w.active.Equal(active) && (!look.Get("blank").Bool() || len(w.Problems) > 0)) {
			return look, nil
		}
	}
}
