package digest

import (
	"context"
	"fmt"
	"maps"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/flows/digest/internal/feed"
)

// probe reads feeds for their health, and leaves every digest's memory alone. Call it
// inside a step.
func probe[T any](ctx context.Context, links []feed.Link, dropped flow.Stored, reduce func(status, feed.Feed) T) ([]status, []T, error) {
	before, err := flow.Load[health](ctx, healthPrefix)
	if err != nil {
		return nil, nil, err
	}
	statuses, values, err := readAll(ctx, links, dropped, before, reduce)
	if err != nil {
		return nil, nil, err
	}
	return statuses, values, saveHealth(ctx, before, statuses, time.Now())
}

func tally(good, all int) string {
	return fmt.Sprintf("%d of %s can be read", good, count(all, "feed"))
}

type checkJob struct {
	selection
	Args []location `arg:"FEED,optional" help:"a feed, site or OPML list, in place of --feed"`
}

type checked struct {
	feed.Link
	Error  string      `json:"error"`
	Damage string      `json:"damage,omitempty"`
	Items  []feed.Link `json:"items"`
}

func (j *checkJob) Run(ctx context.Context) (delivery.Report, error) {
	if len(j.Args) > 0 {
		j.Feed = j.Args
	}
	feeds, err := flow.Step(ctx, "check", nil, j.check)
	if err != nil {
		return delivery.Report{}, err
	}
	r, good := delivery.Report{Result: feeds}, len(feeds)
	for _, f := range feeds {
		item := feedItem(f.Title, f.URL, count(len(f.Items), "item"))
		if item.Remark = f.Damage; f.Error != "" {
			item.Summary = "Failing: " + f.Error
			good--
		}
		r.Items = append(r.Items, item)
	}
	r.Title, r.Missed = tally(good, len(feeds)), good < len(feeds)
	if len(feeds) == 0 {
		r.Notes = []string{starterNote(j.Digest)}
	}
	return r, nil
}

func (j *checkJob) check(ctx context.Context) ([]checked, error) {
	p, links, err := j.sources(ctx)
	if err != nil {
		return nil, err
	}
	type reading struct {
		items []feed.Link
		cut   int
	}
	statuses, read, err := probe(ctx, links, p.dropped, func(from status, parsed feed.Feed) (r reading) {
		private, isCut := loginOf(from.url, parsed.URL), cutLinks(from.url, parsed.URL)
		for _, item := range parsed.Items {
			r.items = append(r.items, feed.Link{Title: private.Hide(item.Title), URL: private.PublicLink(item.URL)})
			if isCut(item.URL) {
				r.cut++
			}
		}
		return r
	})
	feeds := make([]checked, len(statuses))
	for i, s := range statuses {
		s.cut = read[i].cut
		feeds[i] = checked{Link: feed.Link{URL: withoutLogin(s.url), Title: s.name}, Damage: s.remark(), Items: append([]feed.Link{}, read[i].items...)}
		if s.err != nil {
			feeds[i].Error = s.err.Error()
		}
	}
	return feeds, err
}

// A doctorJob checks the feeds of every digest.
type doctorJob struct{ config }

func (j *doctorJob) Run(ctx context.Context) (delivery.Report, error) {
	return flow.Step(ctx, "examine", nil, j.examine)
}

func (j *doctorJob) examine(ctx context.Context) (delivery.Report, error) {
	if err := j.validate(); err != nil {
		return delivery.Report{}, err
	}
	var links []feed.Link
	dropped := flow.Stored{}
	for _, name := range j.names() {
		p, own, err := (&selection{config: j.config, Digest: name}).sources(ctx)
		if err != nil {
			return delivery.Report{}, err
		}
		links = append(links, own...)
		maps.Copy(dropped, p.dropped)
	}
	if len(links) == 0 {
		return delivery.Report{Title: "none set up, so the digest reads a starter list; add yours with `aiflow feeds add URL`"}, nil
	}
	statuses, _, err := probe(ctx, links, dropped, func(status, feed.Feed) struct{} { return struct{}{} })
	if err != nil {
		return delivery.Report{}, err
	}
	failed := failures(statuses)
	r := delivery.Report{Title: tally(len(statuses)-len(failed), len(statuses))}
	for _, s := range failed {
		fix := "Correct its address, or take it out of the config or with `aiflow feeds remove`."
		if s.temporary() {
			fix = "This may be temporary: try `aiflow feeds check` later, and remove the feed if it keeps failing."
		}
		r.Notes, r.Missed = append(r.Notes, s.trouble()+". "+fix), true
	}
	return r, nil
}
