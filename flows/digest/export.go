package digest

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/guard"
	"aiflow/flows/digest/internal/feed"
)

type exportJob struct {
	selection
	Out flow.Path `flag:"out" help:"write to this new file, with the logins of private feeds"`
}

// Run leaves logins out of its result, since that is stored and may go to a chat.
func (j *exportJob) Run(ctx context.Context) (delivery.Report, error) {
	feeds, err := j.list(ctx)
	if err != nil {
		return delivery.Report{}, err
	}
	r := delivery.Report{Title: count(len(feeds), "feed"), Result: linksOf(feeds)}
	if j.Out != "" {
		r.Title += " written to " + string(j.Out)
		_, err := flow.Effect(ctx, "write", j.Out, func(ctx context.Context) (bool, error) { return true, j.write(ctx) })
		return r, err
	}
	for _, f := range feeds {
		if strings.Contains(f.URL, guard.AddressMark) {
			r.Notes = append(r.Notes, fmt.Sprintf("The login of %s is left out.", guard.ShownAddress(f.URL)))
		}
	}
	if len(r.Notes) > 0 {
		r.Notes = append(r.Notes, "On the server, `aiflow feeds export --out FILE` writes the full addresses.")
	}
	r.Raw, err = j.format(feeds)
	r.Files = []delivery.File{{Name: "feeds.opml", Data: r.Raw}}
	return r, err
}

// write puts the whole addresses in a file that only its owner may read, and nowhere else.
func (j *exportJob) write(ctx context.Context) error {
	feeds, err := j.expand(ctx)
	if err != nil {
		return err
	}
	list, err := j.format(feeds)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(string(j.Out), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return flow.Misuse(fmt.Errorf("%s exists: remove it first, or give --out another name", j.Out))
	} else if err != nil {
		return err
	}
	_, err = file.Write(list)
	return errors.Join(err, file.Close())
}

func (j *exportJob) format(feeds []listed) ([]byte, error) {
	return feed.FormatOPML(command("aiflow feeds", j.Digest), linksOf(feeds))
}

func linksOf(feeds []listed) []feed.Link {
	links := []feed.Link{}
	for _, f := range feeds {
		links = append(links, f.Link)
	}
	return links
}
