package digest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"aiflow/core/agent"
	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/guard"
	"aiflow/core/text/snip"
	"aiflow/core/web"
	"aiflow/flows/digest/internal/feed"
	"aiflow/flows/digest/internal/story"
)

// articleBytes is how much of an article the curator gets: some 1,200 tokens.
const articleBytes = 5000

// A library lets the curator read the stories of the shortlist, and nothing else.
type library struct {
	plan      plan
	loader    loader
	shortlist shortlist
	lists     map[string]string
	read      sync.Map // the articles that were read, by the ID of their story
}

type articleArgs struct {
	ID string `json:"id" jsonschema:"An id from the shortlist."`
}

func (l *library) tool() agent.Tool {
	tool := agent.NewTool("fetch_article", "Read the article behind an item of the shortlist, as plain text.", l.fetch)
	tool.Verb, tool.Noun = "reading", "article"
	return tool
}

func (l *library) fetch(ctx context.Context, in articleArgs) (string, error) {
	i, err := l.shortlist.index(in.ID)
	if err != nil {
		return "", err
	}
	item := l.shortlist[i][0]
	text, err := flow.Step(ctx, "article", l.shortlist[i].ID(), func(ctx context.Context) (string, error) {
		text, err := l.articleText(ctx, item)
		return snip.Within(flow.Mask(ctx, text), articleBytes, "\n\n[The rest of the article is left out.]"), err
	})
	if err != nil {
		return "", fmt.Errorf("read %s: %w; write from its summary", in.ID, err)
	}
	l.read.Store(l.shortlist[i].ID(), text)
	return text, nil
}

func (l *library) count() (n int) {
	for range l.read.Range {
		n++
	}
	return n
}

// articleText prefers the feed's text if that is whole, then the page, then
// whatever the feed has beyond the summary.
func (l *library) articleText(ctx context.Context, item story.Item) (string, error) {
	noPage := item.URL == "" || isExample(host(item.URL))
	if item.Length == story.Whole || noPage {
		if text := l.feedText(ctx, item); text != "" {
			return text, nil
		}
	}
	if noPage {
		if item.Summary == "" {
			return "", errors.New("the item has no page and no text")
		}
		return item.Summary, nil
	}
	article, err := web.Read(ctx, item.URL)
	if err != nil && item.Length == story.Excerpt {
		if text := l.feedText(ctx, item); text != "" {
			return fmt.Sprintf("[The page could not be read: %v. This is the feed's text.]\n\n%s", err, text), nil
		}
	}
	return article.Text, err
}

// feedText goes back to the feed, which is cheaper than holding the text of every
// item for the few that are read. It returns nothing if it finds no more there.
func (l *library) feedText(ctx context.Context, item story.Item) string {
	if item.Length == story.Brief {
		return ""
	}
	found, err := l.plan.reopen(ctx, l.loader, origin{Feed: item.Feed, List: l.lists[item.Feed]})
	if err != nil {
		return ""
	}
	i := slices.IndexFunc(newItems(status{key: item.Feed}, found.feed, time.Time{}), func(other story.Item) bool {
		return other.Keys[0] == item.Keys[0]
	})
	if i < 0 {
		return ""
	}
	return found.login.Hide(feed.Text(cmp.Or(found.feed.Items[i].Content, found.feed.Items[i].Summary), 2*articleBytes))
}

// isExample knows the names that RFC 2606 keeps for samples. No article is there.
func isExample(host string) bool {
	return slices.ContainsFunc([]string{".example.com", ".example.net", ".example.org", ".example", ".invalid"}, func(reserved string) bool {
		return strings.HasSuffix("."+host, reserved)
	})
}

type readJob struct {
	URL string `arg:"URL" help:"the address of a web page or a text file"`
}

func (j *readJob) Validate() error {
	if isFile(j.URL) {
		return fmt.Errorf("%q is not an address: start it with https://", guard.ShownAddress(j.URL))
	}
	return nil
}

func (j *readJob) Run(ctx context.Context) (delivery.Report, error) {
	article, err := flow.Step(ctx, "article", guard.Address(j.URL), func(ctx context.Context) (web.Article, error) {
		return web.Read(ctx, j.URL)
	})
	if err != nil {
		return delivery.Report{}, fmt.Errorf("read %s: %w", guard.ShownAddress(j.URL), err)
	}
	var markdown strings.Builder
	for line := range strings.Lines(article.Text) {
		markdown.WriteString(delivery.Escape(line) + "\n")
	}
	return delivery.Report{Title: article.Title, Markdown: markdown.String(), Raw: []byte(guard.ForLog(guard.Clean(article.Text)) + "\n"), Result: article}, nil
}
