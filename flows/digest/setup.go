package digest

import (
	"context"

	"aiflow/core/delivery"
	"aiflow/flows/digest/internal/feed"
)

// A setupJob is the digest's part of `aiflow init`.
type setupJob struct {
	Interests string     `flag:"interests" help:"what you care about, in a sentence or two" ask:"What do you want to read about"`
	Feed      []location `flag:"feed" env:"AIFLOW_FEEDS" help:"a feed, site or OPML list" ask:"Feeds, sites or an OPML file, with spaces between (Enter for a starter list)"`
}

// Run lists an OPML file's feeds one by one, since the daemon's user may not be
// able to read the file.
func (j *setupJob) Run(ctx context.Context) (delivery.Report, error) {
	section := struct {
		Interests string   `yaml:"interests"`
		Feeds     []string `yaml:"feeds"`
	}{Interests: j.Interests}
	if len(j.Feed) == 0 {
		return delivery.Report{Title: starterNote(""), Result: section}, nil
	}
	statuses, _, err := readAll(ctx, linksAt(j.Feed), nil, nil, func(status, feed.Feed) struct{} { return struct{}{} })
	if err != nil {
		return delivery.Report{}, err
	}
	for _, s := range statuses {
		section.Feeds = append(section.Feeds, s.url)
	}
	failed := failures(statuses)
	r := delivery.Report{Title: tally(len(statuses)-len(failed), len(statuses)) + ".", Result: section, Missed: len(failed) == len(statuses)}
	for _, s := range failed {
		r.Notes = append(r.Notes, s.trouble())
	}
	return r, nil
}
