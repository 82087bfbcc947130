package digest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"aiflow/core/flow"
	"aiflow/core/guard"
	"aiflow/core/text/snip"
	"aiflow/flows/digest/internal/feed"
	"aiflow/flows/digest/internal/story"
)

const (
	atOnce        = 32
	atOncePerHost = 4
	// readingTime keeps a host that hangs, with many feeds, from costing the rest.
	readingTime = 3 * time.Minute
)

// A status says how the reading of one feed went.
type status struct {
	key  string
	name string
	// url is as the owner gave it, password and all.
	url string
	// list is the key of the OPML list that named the feed, if one did.
	list   string
	items  int
	large  bool
	damage string
	err    error
	// cut counts the new items whose links were changed or lost to the feed's login.
	cut int
}

func newStatus(link feed.Link, found source, err error) status {
	return status{
		key:    story.Key(link.URL),
		name:   snip.Line(cmp.Or(link.Title, found.feed.Title, host(link.URL), filepath.Base(guard.ShownAddress(link.URL))), 80),
		url:    link.URL,
		items:  len(found.feed.Items),
		large:  found.large,
		damage: found.feed.Damage,
		err:    err,
	}
}

// readAll reads feeds in parallel, with the feeds of a list in the list's place, less the dropped.
// Only what reduce makes of a feed is kept, so memory holds few whole documents.
// The two slices run in step, and a feed that failed has the zero T.
func readAll[T any](ctx context.Context, links []feed.Link, dropped flow.Stored, before map[string]health, reduce func(status, feed.Feed) T) ([]status, []T, error) {
	timed, cancel := context.WithTimeoutCause(ctx, readingTime, tooSlow{})
	defer cancel()
	type reading struct {
		status status
		value  T
		list   []feed.Link
	}
	loader := newLoader()
	read := func(link feed.Link) reading {
		last := before[story.Key(link.URL)]
		found, err := loader.open(timed, link.URL, last.Large)
		if err != nil {
			link.Title = cmp.Or(link.Title, last.Title)
		}
		r := reading{list: found.list, status: newStatus(link, found, err)}
		if err == nil && found.list == nil {
			r.value = reduce(r.status, found.feed)
		}
		return r
	}

	known := map[string]bool{}
	var statuses []status
	var values []T
	for _, given := range inParallel(unique(links, known), read) {
		readings := []reading{given}
		if given.list != nil {
			readings = inParallel(unique(without(dropped, given.list), known), read)
		}
		for _, r := range readings {
			if given.list != nil {
				r.status.list = given.status.key
			}
			if r.list != nil {
				r.status.err = errors.New("an OPML list inside another is not read")
			}
			statuses, values = append(statuses, r.status), append(values, r.value)
		}
	}
	return withDistinctFailures(statuses), values, context.Cause(ctx)
}

// withDistinctFailures renames no feed that was read, since its name is stored.
func withDistinctFailures(statuses []status) []status {
	links := make([]feed.Link, len(statuses))
	for i, s := range statuses {
		links[i] = feed.Link{Title: s.name, URL: s.url}
	}
	for i, title := range distinctTitles(links) {
		if statuses[i].err != nil {
			statuses[i].name = title
		}
	}
	return statuses
}

// inParallel queues links by host, so that those which wait for a slow host take
// no place from the others.
func inParallel[T any](links []feed.Link, do func(feed.Link) T) []T {
	byHost := map[string][]int{}
	for i, link := range links {
		byHost[host(link.URL)] = append(byHost[host(link.URL)], i)
	}
	results := make([]T, len(links))
	running := make(chan struct{}, atOnce)
	var lanes sync.WaitGroup
	for _, queue := range byHost {
		for lane := range min(len(queue), atOncePerHost) {
			lanes.Go(func() {
				for at := lane; at < len(queue); at += atOncePerHost {
					running <- struct{}{}
					results[queue[at]] = do(links[queue[at]])
					<-running
				}
			})
		}
	}
	lanes.Wait()
	return results
}

type tooSlow struct{}

func (tooSlow) Error() string {
	return fmt.Sprintf("timed out: all feeds together have a time limit of %s", readingTime)
}
func (tooSlow) Temporary() bool { return true }

func (s status) temporary() bool {
	var fault interface{ Temporary() bool }
	return errors.As(s.err, &fault) && fault.Temporary()
}

// trouble is empty for a feed that was read whole.
func (s status) trouble() string {
	shown := guard.ShownAddress(s.url)
	if shown != s.url && s.name != host(s.url) && !isFile(s.url) {
		shown = s.name + ", " + shown // what is hidden may be all that tells it from others
	}
	switch {
	case errors.Is(s.err, fs.ErrNotExist):
		return shown + ": no such file (an address starts with https://)"
	case s.err != nil:
		return shown + ": " + s.err.Error()
	case s.remark() != "":
		return shown + ": " + s.remark()
	}
	return ""
}

// remark says what was lost of a feed that could be read.
func (s status) remark() string {
	if s.damage != "" && s.cut > 0 {
		return s.damage + "; " + cutLinksNote(s.cut)
	}
	return s.damage + cutLinksNote(s.cut)
}

// troubles names at most limit feeds, and counts the rest.
func troubles(statuses []status, limit int) []string {
	var lines []string
	for _, s := range statuses {
		if line := s.trouble(); line != "" {
			lines = append(lines, line)
		}
	}
	if more := len(lines) - limit; more > 0 {
		lines = append(lines[:limit], fmt.Sprintf("and %d more, which `aiflow feeds check` lists", more))
	}
	return lines
}

func failures(statuses []status) []status {
	return slices.DeleteFunc(slices.Clone(statuses), func(s status) bool { return s.err == nil })
}

// allFailed is the error of a digest that could read no feed.
type allFailed []status

func (e allFailed) Error() string {
	if len(e) > 1 && !slices.ContainsFunc(e, func(s status) bool { return s.err.Error() != e[0].err.Error() }) {
		return fmt.Sprintf("no feed could be read, and all %d fail as this one does: %s", len(e), e[0].trouble())
	}
	return "no feed could be read: " + strings.Join(troubles(e, 5), "; ")
}

// Temporary says that a retry is worth making if one feed may come back.
func (e allFailed) Temporary() bool { return slices.ContainsFunc(e, status.temporary) }

func (e allFailed) Unwrap() []error {
	var causes []error
	for _, s := range e {
		causes = append(causes, s.err)
	}
	return causes
}
