package proof

import (
	"context"
	"errors"
	"net"
	"net/http"
	"strings"

	"aiflow/flows/build/internal/blueprint"
	"aiflow/flows/build/internal/proof/browser"
	"aiflow/flows/build/internal/proof/endpoints"
)

const screenshotBytes = 4 << 20

// loadPages ends early with ctx, as when the app has ended.
func (g *guest) loadPages(ctx context.Context, tester *endpoints.Tester) {
	if len(g.Blueprint.Pages) == 0 || ctx.Err() != nil {
		return
	}
	g.begin("loading the pages in Chromium")
	program := browser.Find()
	if program == "" {
		for _, page := range g.Blueprint.Pages {
			g.skip("The page %s was not loaded: the sandbox has no Chromium.", page.Name)
		}
		return
	}
	said := newLog()
	if err := g.loadAll(ctx, program, said, tester); err != nil && ctx.Err() == nil {
		g.fault("The sandbox's Chromium failed, so not all pages were loaded: %v. The app's code is not the cause.", err)
		g.logs = append(g.logs, titledLog{"Chromium", said})
	}
}

func (g *guest) loadAll(ctx context.Context, program string, said *log, tester *endpoints.Tester) error {
	chromium, err := browser.Open(ctx, program, said)
	if err != nil {
		return err
	}
	defer chromium.Close()
	room := screenshotBytes
	for _, page := range g.Blueprint.Pages {
		visit, err := g.plan(page, tester)
		if err != nil {
			g.skip("The page %s was not loaded: %v.", page.Name, err)
			continue
		}
		visit.Action = g.action(page, tester)
		result, err := chromium.Load(ctx, visit)
		if err != nil {
			return err
		}
		if room -= len(result.Screenshot); room < 0 {
			result.Screenshot = nil
		}
		g.judge(page, visit, result)
		if visit.Action != nil && strings.HasPrefix(visit.Action.Calls, http.MethodDelete) {
			tester.Restore(ctx)
		}
	}
	return nil
}

// plan returns an error if the page cannot be tried.
func (g *guest) plan(page blueprint.Page, tester *endpoints.Tester) (v browser.Visit, err error) {
	v = browser.Visit{Origin: "http://" + net.JoinHostPort(host, port), Timeout: g.Timeouts.Page}
	if v.Path, err = tester.PagePath(page); err != nil || !page.Private {
		return v, err
	}
	token, cookies := tester.Credentials()
	switch v.Cookies = cookies; {
	case token == "" && len(cookies) == 0:
		return v, errors.New("it is private, and no login has worked")
	case g.isNew():
		v.Token = token
	case len(cookies) == 0:
		return v, errors.New("it is private, the login sets no cookie, and it is not known where the app keeps its token")
	}
	return v, nil
}

// action is nil if the page has none that can be tried.
func (g *guest) action(page blueprint.Page, tester *endpoints.Tester) *blueprint.Action {
	if page.Action == nil {
		return nil
	}
	action := *page.Action
	switch e, calls := g.Blueprint.Endpoint(action.Calls); {
	case !calls:
	case e.Untried != "":
		g.skip("The main action of the page %s was not tried, since it calls %s: %s", page.Name, e, e.Untried)
		return nil
	case tester.EndsLogin(e):
		g.skip("The main action of the page %s was not tried: it may end the login that later calls need.", page.Name)
		return nil
	default:
		action.Calls = e.String()
	}
	return &action
}

func (g *guest) judge(page blueprint.Page, visit browser.Visit, result browser.Result) {
	outside := strings.Join(result.Outside, ", ")
	switch {
	case outside == "":
	case g.isNew():
		g.fault("The page %s (%s) must take everything from the app itself, and asked for %s.", page.Name, visit.Path, outside)
	case len(result.Problems) > 0:
		// An existing repository may use a CDN, without which its page breaks.
		g.skip("The page %s could not be judged: it needs %s, and the sandbox has no network. It %s", page.Name, outside, result.Problems[0])
		return
	default:
		g.skip("The page %s was loaded without %s, since the sandbox has no network.", page.Name, outside)
	}
	for _, problem := range result.Problems {
		g.fault("The page %s (%s) %s", page.Name, visit.Path, problem)
	}
	if result.Untold != "" {
		g.skip("The main action of the page %s could not be judged: %s.", page.Name, result.Untold)
	}
	if result.Path == "" {
		return
	}
	if page.Private && strings.TrimSuffix(result.Path, "/") != strings.TrimSuffix(visit.Path, "/") {
		g.fault("The page %s (%s) sent a user who had logged in to %.200s. %s", page.Name, visit.Path, result.Path, whereLoginIs(visit))
	}
	g.report.Pages = append(g.report.Pages, Page{page.Name, page.Path, result.Acted, result.Screenshot})
}

func whereLoginIs(visit browser.Visit) string {
	if visit.Token == "" {
		return "The login's cookies were set."
	}
	return `The login's token was in localStorage, under the key "token".`
}
