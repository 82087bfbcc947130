package digest

import (
	"context"
	"fmt"
	"html"
	"slices"
	"strings"
	"testing"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/flowtest/apptest"
)

type rig struct{ *apptest.Rig }

func withModel(t *testing.T) *rig {
	t.Parallel()
	r := &rig{apptest.New(t, Flow())}
	// With no feed a digest would go out for the starter list, so there always is one.
	r.configure("feeds: " + r.feed("empty"))
	return r
}

func withoutModel(t *testing.T) *rig {
	r := withModel(t)
	r.Unset("OPENAI_")
	return r
}

// configure sets the lines of the config's digest section.
func (r *rig) configure(lines ...string) {
	r.Config("digest:\n  " + strings.Join(lines, "\n  ") + "\n")
}

func (r *rig) feed(name string, items ...string) string {
	return r.Serve("/"+name+".xml", "application/rss+xml", rss(name, items...))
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
func (r *rig) watch() *[]delivery.Report {
	reports := new([]delivery.Report)
	r.Flows[0].New = func() flow.Job { return &watchedJob{reports: reports} }
	return reports
}

type outcome struct {
	Notes  []string
	Result result
}

// wantDigest makes a digest, and checks its titles and their order.
func (r *rig) wantDigest(args []string, titles ...string) outcome {
	r.Helper()
	var out outcome
	r.JSON(&out, 0, append([]string{"digest"}, args...)...)
	var got []string
	for _, item := range out.Result.Items {
		got = append(got, item.Title)
	}
	if !slices.Equal(got, titles) || out.Result.Items == nil {
		r.Fatalf("got %q, want %q; notes: %q", got, titles, out.Notes)
	}
	if n := out.Result.Counts; n.Items != n.Seen+n.Muted+n.Old+n.Empty+n.Merged+n.Stories {
		r.Errorf("the counts do not add up: %+v", n)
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
