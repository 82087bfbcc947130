package build_test

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/chromedp"

	"aiflow/core/flowtest"
	"aiflow/flows/build/internal/proof/browser"
)

// The widths of windows, in pixels.
const phone = 360

const httpToken = "a-token-for-the-tests"

// A tab is headless Chromium, on the dashboard of a daemon.
type tab struct {
	*rig
	ctx context.Context
	url string

	mu sync.Mutex
	// complaints are the console's: a script's errors, and whatever was refused or missing.
	complaints []string
}

func (r *rig) openDashboard() *tab {
	r.Helper()
	program := browser.Find()
	flowtest.Need(r.T, program != "", "chromium")
	ctx, stop := context.WithTimeout(context.Background(), 5*time.Minute)
	r.Cleanup(stop)
	t := &tab{rig: r}
	_, t.url = r.With("AIFLOW_HTTP_TOKEN=" + httpToken).Dashboard()

	// Chromium's own sandbox does not start for root, and it opens only this daemon's pages.
	// Without a GPU, the pulse beside a running run would keep a core busy.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.NoSandbox, chromedp.DisableGPU,
		chromedp.Flag("force-prefers-reduced-motion", true))
	allocator, quit := chromedp.NewExecAllocator(ctx, options...)
	r.Cleanup(quit)
	t.ctx, quit = chromedp.NewContext(allocator)
	r.Cleanup(quit)
	messages := chromedp.Console(t.ctx)
	go func() {
		for message, err := range messages {
			if err == nil && (message.Type == "error" || message.IsException()) && !strings.HasSuffix(message.URL, "/favicon.ico") {
				t.mu.Lock()
				t.complaints = append(t.complaints, message.String())
				t.mu.Unlock()
			}
		}
	}()
	return t
}

func (t *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	if err := chromedp.Do(t.ctx, steps...); err != nil {
		t.Fatal(err)
	}
}

// until waits for an expression to hold, on this page or on one that is loading.
func (t *tab) until(expression string) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(50 * time.Millisecond) {
		holds, err := chromedp.Run(t.ctx, chromedp.Evaluate[bool](`document.readyState === "complete" && Boolean(`+expression+`)`))
		if err == nil && holds {
			return
		} else if time.Now().After(deadline) {
			text, _ := chromedp.Run(t.ctx, chromedp.Evaluate[string](`location.href + "\n" + document.body.innerText`))
			t.Fatalf("gave up waiting for %s (%v) on %s", expression, err, text)
		}
	}
}

// shows waits for an element with a text, which must be visible.
func (t *tab) shows(selector, text string) {
	t.Helper()
	t.until(fmt.Sprintf(`[...document.querySelectorAll(%q)].some(e => e.checkVisibility() && e.textContent.includes(%q))`, selector, text))
}

// press focuses an element and presses Enter, as someone without a mouse would.
func (t *tab) press(selector string) {
	t.Helper()
	t.until(fmt.Sprintf(`(e => e && (e.focus(), e === document.activeElement))(document.querySelector(%q))`, selector))
	t.do(chromedp.KeyEvent("\r"))
}

// fitsAPhone fails the test if the page is wider than a phone's window.
func (t *tab) fitsAPhone() {
	t.Helper()
	got, err := chromedp.Run(t.ctx, chromedp.Evaluate[int](`document.documentElement.scrollWidth`))
	if title, _ := chromedp.Run(t.ctx, chromedp.Title()); err != nil || got > phone {
		t.Errorf("%q is %d pixels wide in a window of %d: %v", title, got, phone, err)
	}
}
