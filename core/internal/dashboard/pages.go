package dashboard

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"net/http"
	"net/url"
	"strings"
	"time"

	"aiflow/core/flow"
	"aiflow/core/internal/command"
)

var (
	//go:embed templates static
	assets embed.FS
	//go:embed static/app.css
	stylesheet string
	//go:embed static/app.js
	script string
)

func (s *site) pageRoutes() map[string]handler {
	return map[string]handler{
		"GET /{$}":                    s.runsPage,
		"GET /start":                  s.startPage,
		"POST /start":                 s.submit,
		"GET /runs/{id}":              s.runPage,
		"GET /runs/{id}/steps/{step}": s.stepPage,
		"POST /runs/{id}/{action}":    s.actOnRun,
		"GET /approvals":              s.approvalsPage,
		"GET /spend":                  s.spendPage,
		"GET /schedules":              s.schedulesPage,
		"GET /search":                 s.searchPage,
		"GET /evals":                  s.evalsPage,
		"GET /panels/{name}":          s.panelPage,
		"POST /logout":                s.logout,
		"GET /static/{name}":          serveStatic,
	}
}

type pages struct {
	templates *template.Template
	// version changes with the style or the script, which can so be cached for good.
	version string
	// alonePolicy admits the stylesheet inline.
	alonePolicy string
}

func loadPages() (*pages, error) {
	templates, err := template.New("").Funcs(wording()).ParseFS(assets, "templates/*.html")
	style, both := sha256.Sum256([]byte(stylesheet)), sha256.Sum256([]byte(stylesheet+script))
	return &pages{
		templates: templates, version: fmt.Sprintf("%x", both[:6]),
		alonePolicy: strings.Replace(contentPolicy, "style-src 'self'", "style-src 'sha256-"+base64.StdEncoding.EncodeToString(style[:])+"'", 1),
	}, err
}

func serveStatic(w http.ResponseWriter, r *http.Request) error {
	w.Header().Set("Cache-Control", "private, max-age=31536000, immutable")
	http.ServeFileFS(w, r, assets, "static/"+r.PathValue("name"))
	return nil
}

// A frame is what every page has around its own part.
type frame struct {
	Title string
	// Section is the address of the menu's entry that the page belongs to.
	Section string
	// Live is the address at which the page is fetched again, Every so many seconds.
	// If the answer would still be Seen, there is none.
	Live, Seen string
	Every      int
	// Problem says why what was asked was not done.
	Problem string

	Menu    []menuEntry
	Waiting int
	Version string
	Zone    *time.Location
}

type menuEntry struct{ Label, URL, Icon string }

func (f *frame) framed() *frame { return f }

type page interface{ framed() *frame }

func panelURL(cmd *command.Command) string {
	return "/panels/" + strings.ReplaceAll(cmd.Name, " ", "-")
}

func (s *site) show(w http.ResponseWriter, status int, name string, p page) (err error) {
	f := p.framed()
	f.Version, f.Zone, f.Menu = s.pages.version, s.config().Zone, []menuEntry{
		{"Runs", "/", "runs"}, {"Approvals", "/approvals", "approvals"}, {"Spend", "/spend", "spend"},
		{"Schedules", "/schedules", "schedules"}, {"Search", "/search", "search"}, {"Evals", "/evals", "evals"},
	}
	for _, cmd := range s.runner.Catalog {
		if cmd.Role == flow.Panel {
			f.Menu = append(f.Menu, menuEntry{cmd.Help, panelURL(cmd), "panel"})
		}
	}
	if f.Waiting, err = s.db.CountWaiting(); err != nil {
		return err
	}
	return s.pages.write(w, status, name, p)
}

// alone is a page for someone who may not be signed in, and so may fetch nothing else.
type alone struct {
	Title, Problem, Next string
	Style                template.CSS
	// Typed is a form to carry through signing in.
	Typed url.Values
}

func (s *site) showAlone(w http.ResponseWriter, status int, name string, p alone) error {
	p.Style = template.CSS(stylesheet)
	w.Header().Set("Content-Security-Policy", s.pages.alonePolicy)
	return s.pages.write(w, status, name, p)
}

func (p *pages) write(w http.ResponseWriter, status int, name string, data any) error {
	var out bytes.Buffer
	if err := p.templates.ExecuteTemplate(&out, name+".html", data); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = out.WriteTo(w) // a client may hang up
	return nil
}

// unchanged answers a live page that has all that there is to see.
func unchanged(w http.ResponseWriter, r *http.Request, seen string) bool {
	if seen == "" || r.Header.Get("Aiflow-Seen") != seen {
		return false
	}
	w.WriteHeader(http.StatusNoContent)
	return true
}

func seeOther(w http.ResponseWriter, r *http.Request, address string) error {
	http.Redirect(w, r, address, http.StatusSeeOther)
	return nil
}
