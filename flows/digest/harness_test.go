package digest

import (
	"context"
	"encoding/json"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"aiflow/core/app"
	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/flowtest"
)

// An owner runs commands against one state folder.
type owner struct {
	*flowtest.World
	t    *testing.T
	env  []string
	flow flow.Flow
}

func withModel(t *testing.T) *owner {
	t.Parallel()
	world := flowtest.New(t)
	// With no feed a digest would go out for the starter list, so there always is one.
	o := &owner{World: world, t: t, env: world.Env(), flow: Flow()}
	o.configure("feeds: " + o.feed("empty"))
	return o
}

func withoutModel(t *testing.T) *owner {
	o := withModel(t)
	o.env = slices.DeleteFunc(o.env, func(setting string) bool { return strings.HasPrefix(setting, "OPENAI_") })
	return o
}

func (o *owner) file(name, text string) string {
	path := filepath.Join(o.t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		o.t.Fatal(err)
	}
	return path
}

// configure sets the lines of the config's digest section.
func (o *owner) configure(lines ...string) {
	o.env = slices.DeleteFunc(o.env, func(setting string) bool { return strings.HasPrefix(setting, "AIFLOW_CONFIG=") })
	o.env = append(o.env, "AIFLOW_CONFIG="+o.file("config.yaml", "digest:\n  "+strings.Join(lines, "\n  ")+"\n"))
}

func (o *owner) feed(name string, items ...string) string {
	return o.Serve("/"+name+".xml", "application/rss+xml", rss(name, items...))
}

func rss(name string, items ...string) string {
	return "<rss><channel><title>" + name + "</title>" + strings.Join(items, "") + "</channel></rss>"
}

// item has a link made of its title, unless one of the extra elements is a link.
func item(title string, extra ...string) string {
	more := strings.Join(extra, "")
	if !strings.Contains(more, "<link>") {
		more += link("https://example.org/" + strings.ReplaceAll(title, " ", "-"))
	}
	return "<item><title>" + html.EscapeString(title) + "</title>" + more + "</item>"
}

func link(address string) string { return "<link>" + html.EscapeString(address) + "</link>" }

func described(text string) string {
	return "<description>" + html.EscapeString(text) + "</description>"
}

func guid(id string) string { return `<guid isPermaLink="false">` + id + "</guid>" }

func aged(age time.Duration) string {
	return "<pubDate>" + time.Now().Add(-age).Format(time.RFC1123Z) + "</pubDate>"
}

func numbered(word string, n int) []string {
	var items []string
	for i := range n {
		items = append(items, item(fmt.Sprint(word, " ", i+1)))
	}
	return items
}

func (o *owner) start(ctx context.Context, args ...string) (code int, stdout, stderr string) {
	var out, errs strings.Builder
	code = app.Run(ctx, app.Options{Flows: []flow.Flow{o.flow}, Args: args, Env: o.env, Stdin: strings.NewReader(""), Stdout: &out, Stderr: &errs})
	return code, out.String(), errs.String()
}

// run returns stdout, and with it stderr if the command is meant to fail.
func (o *owner) run(wantCode int, args ...string) string {
	o.t.Helper()
	code, stdout, stderr := o.start(o.t.Context(), args...)
	if code != wantCode {
		o.t.Fatalf("%q exits with %d, want %d\n%s%s", args, code, wantCode, stdout, stderr)
	}
	if wantCode != 0 && !slices.Contains(args, "--json") {
		return stdout + stderr
	}
	return stdout
}

type watchedJob struct {
	job
	reports *[]delivery.Report
}

func (j *watchedJob) Run(ctx context.Context) (delivery.Report, error) {
	r, err := j.job.Run(ctx)
	*j.reports = append(*j.reports, r)
	return r, err
}

// watch collects the reports of later digests, for what the shell does not print.
func (o *owner) watch() *[]delivery.Report {
	reports := new([]delivery.Report)
	o.flow.New = func() flow.Job { return &watchedJob{reports: reports} }
	return reports
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return value
}

type outcome struct {
	Notes  []string
	Result result
}

// wantDigest makes a digest, and checks its titles and their order.
func (o *owner) wantDigest(args []string, titles ...string) outcome {
	o.t.Helper()
	out := decode[outcome](o.t, o.run(0, append([]string{"digest", "--json"}, args...)...))
	var got []string
	for _, item := range out.Result.Items {
		got = append(got, item.Title)
	}
	if !slices.Equal(got, titles) || out.Result.Items == nil {
		o.t.Fatalf("got %q, want %q; notes: %q", got, titles, out.Notes)
	}
	if n := out.Result.Counts; n.Items != n.Seen+n.Muted+n.Old+n.Empty+n.Merged+n.Stories {
		o.t.Errorf("the counts do not add up: %+v", n)
	}
	return out
}

func from(feeds ...string) []string {
	var args []string
	for _, address := range feeds {
		args = append(args, "--feed", address)
	}
	return args
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func wantNoText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q should not be in:\n%s", part, text)
		}
	}
}
