package digest

import (
	"context"
	"fmt"
	"strings"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/guard"
	"aiflow/flows/digest/internal/feed"
)

// A panelJob shows the health of every digest's feeds, as their last readings left it.
type panelJob struct{ config }

func (j *panelJob) Run(ctx context.Context) (delivery.Report, error) {
	now, err := flow.Now(ctx)
	if err != nil {
		return delivery.Report{}, err
	}
	var r delivery.Report
	var total, failing int
	for _, name := range j.names() {
		feeds, err := (&selection{config: j.config, Digest: name}).list(ctx)
		if err != nil {
			return delivery.Report{}, err
		} else if len(feeds) == 0 {
			continue
		}
		broken, working := split(withDistinctTitles(feeds), func(f listed) bool { return f.Error != "" })
		total, failing = total+len(feeds), failing+len(broken)
		if len(j.names()) > 1 {
			r.Markdown += "# " + delivery.Escape(command("digest", name)) + "\n\n"
		}
		r.Markdown += healthTable(append(broken, working...), now.Location())
	}
	if r.Title = count(total, "feed"); failing > 0 {
		r.Title += fmt.Sprintf(", %d failing", failing)
	} else if total == 0 {
		r.Notes = []string{starterNote("")}
	}
	return r, nil
}

func healthTable(feeds []listed, zone *time.Location) string {
	var table strings.Builder
	table.WriteString("| Feed | Health | Last read | Items |\n|-|-|-|-:|\n")
	for _, f := range feeds {
		health, items, read := "✓ Working", fmt.Sprint(f.Items), f.Good.In(zone).Format("2\u00a0Jan\u00a02006\u00a015:04")
		if f.Good.IsZero() {
			health, items, read = "Not read yet", "–", "never"
		}
		if f.Error != "" {
			health = "**✗ Failing:** " + delivery.Escape(f.Error)
		}
		fmt.Fprintf(&table, "| %s | %s | %s | %s |\n", feedLink(f.Link), health, read, items)
	}
	return table.String() + "\n"
}

// feedLink shows the address too, since feeds of one host that were never read have one title.
func feedLink(link feed.Link) string {
	link.URL = guard.ShownAddress(link.URL)
	title, address := delivery.Escape(link.Title), delivery.Escape(link.URL)
	if feedItem(link.Title, link.URL, "").URL != "" {
		title = "[" + title + "](<" + address + ">)"
	}
	if link.Title == link.URL {
		return title
	}
	return title + " " + address
}
