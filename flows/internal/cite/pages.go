package cite

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"aiflow/core/flow"
	"aiflow/core/text/snip"
	"aiflow/core/web"
)

// Later runs find pages in the journal by these names.
const (
	readStep    = "page"
	inheritStep = "inherited pages"
)

// A Page is the text that a source gave, as the journal stores it.
type Page struct {
	// URL is the address that was asked for, without user and password.
	URL   string `json:"url"`
	Title string `json:"title"`
	Text  string `json:"text"`
}

type page struct {
	Page
	folded func() folded
}

func comparePages(a, b *page) int {
	return cmp.Or(strings.Compare(a.Text, b.Text), strings.Compare(a.Title, b.Title))
}

func (s source) with(p Page) source {
	s.pages = []*page{{Page: p, folded: sync.OnceValue(func() folded { return fold(p.Text) })}}
	return s
}

// load returns the source with its page, which it fetches unless it has one. The page is
// masked as a model will see it, so that its quotes are found.
func (s *Sources) load(ctx context.Context, from source) (source, error) {
	if len(from.pages) > 0 {
		return from, nil
	}
	p, err := flow.Step(ctx, readStep, from.url, func(ctx context.Context) (Page, error) {
		article, err := web.Read(ctx, from.address)
		return Page{URL: from.url, Title: snip.Line(cmp.Or(article.Title, from.offered), maxTitleBytes), Text: flow.Mask(ctx, article.Text)}, err
	})
	if err != nil {
		return from, err
	}
	from = from.with(p)
	s.add(from)
	return from, nil
}

// Pages returns what has been read, in the order of the ids.
func (s *Sources) Pages() []Page {
	var pages []Page
	for _, read := range s.all() {
		for _, p := range read.pages {
			pages = append(pages, p.Page)
		}
	}
	return pages
}

// Store takes pages from before as read.
func (s *Sources) Store(pages []Page) {
	for _, p := range pages {
		if stored, ok := newSource(p.URL, ""); ok {
			s.add(stored.with(p))
		}
	}
}

// Holds says whether any page that has been read has the quote.
func (s *Sources) Holds(quote string) bool {
	wanted := fold(quote)
	return slices.ContainsFunc(s.all(), func(read source) bool {
		_, found := read.quoted(wanted)
		return found
	})
}

// Inherit takes over the pages that an earlier run read or inherited, as far as
// its journal still has them, and stores them for the runs that follow this one.
func (s *Sources) Inherit(ctx context.Context, run string) error {
	read, err := flow.Recall[Page](ctx, run, readStep)
	if err != nil {
		return err
	}
	inherited, err := flow.Recall[[]Page](ctx, run, inheritStep)
	if err != nil {
		return err
	}
	s.Store(slices.Concat(append(inherited, read)...))
	_, err = flow.Step(ctx, inheritStep, run, func(context.Context) ([]Page, error) { return s.Pages(), nil })
	return err
}
