package digest

import (
	"context"
	"fmt"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/flows/digest/internal/feed"
)

// probe reads feeds for their health, and leaves every digest's memory alone.
func probe[T any](ctx context.Context, links []feed.Link, reduce func(status, feed.Feed) T) ([]status, []T, error) {
	now, err := flow.Now(ctx)
	if err != nil {
		return nil, nil, err
	}
	statuses, values, err := readAll(ctx, links, reduce)
	if err != nil {
		return nil, nil, err
	}
	return statuses, values, saveHealth(ctx, statuses, now)
}

func tally(statuses []status) string {
	return fmt.Sprintf("%d of %s can be read", len(statuses)-len(failures(statuses)), count(len(statuses), "feed"))
}

type checkJob struct {
	selection
	Args []flow.Location `arg:"FEED,optional" help:"the same as --feed"`
}

type checked struct {
	feed.Link
	Error  string      `json:"error"`
	Damage string      `json:"damage,omitempty"`
	Items  []feed.Link `json:"items"`
}

func (j *checkJob) Run(ctx context.Context) (delivery.Report, error) {
	j.Feed = append(j.Feed, j.Args...)
	links, err := j.sources(ctx)
	if err != nil {
		return delivery.Report{}, err
	}
	statuses, items, err := probe(ctx, links, func(_ status, parsed feed.Feed) (items []feed.Link) {
		for _, item := range parsed.Items {
			items = append(items, feed.Link{Title: item.Title, URL: item.URL})
		}
		return items
	})
	if err != nil {
		return delivery.Report{}, err
	}
	r := delivery.Report{Title: tally(statuses)}
	feeds := []checked{}
	for i, s := range statuses {
		c := checked{Link: feed.Link{URL: s.url, Title: s.name}, Damage: s.damage, Items: append([]feed.Link{}, items[i]...)}
		item := feedItem(s.name, s.url, count(s.items, "item"))
		if s.err != nil {
			c.Error, item.Summary, r.Missed = s.err.Error(), "Failing: "+s.err.Error(), true
		}
		item.Remark = s.damage
		feeds, r.Items = append(feeds, c), append(r.Items, item)
	}
	if len(feeds) == 0 {
		r.Notes = []string{starterNote}
	}
	r.Result = feeds
	return r, nil
}

// A doctorJob checks the feeds of every digest.
type doctorJob struct {
	config
	Feed []flow.Location `env:"AIFLOW_FEEDS"`
}

func (j *doctorJob) Run(ctx context.Context) (delivery.Report, error) {
	if err := j.validate(); err != nil {
		return delivery.Report{}, err
	}
	var links []feed.Link
	for _, name := range j.names() {
		own, err := (&selection{config: j.config, Digest: name, Feed: j.Feed}).sources(ctx)
		if err != nil {
			return delivery.Report{}, err
		}
		links = append(links, own...)
	}
	if len(links) == 0 {
		return delivery.Report{Title: "none set up, so the digest reads a starter list; add yours with `aiflow feeds add URL`"}, nil
	}
	statuses, _, err := probe(ctx, links, func(status, feed.Feed) struct{} { return struct{}{} })
	if err != nil {
		return delivery.Report{}, err
	}
	r := delivery.Report{Title: tally(statuses)}
	for _, s := range failures(statuses) {
		fix := "Correct its address, or take it out of the config or with `aiflow feeds remove`."
		if s.temporary() {
			fix = "This may pass: try `aiflow feeds check` later, and remove the feed if it lasts."
		}
		r.Notes, r.Missed = append(r.Notes, s.trouble()+". "+fix), true
	}
	return r, nil
}
