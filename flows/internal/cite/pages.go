package cite

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"aiflow/core/flow"
	"aiflow/core/text/snip"
	"aiflow/core/web"
	"aiflow/flows/internal/figure"
)

// Later runs find pages in the journal by these names.
const (
	readStep    = "page"
	inheritStep = "inherited pages"
)

// A Page is the text that a source gave, as the journal stores it.
type Page struct {
	// URL is the address that was asked for, without user and password. A file has none.
	URL   string `json:"url"`
	Title string `json:"title"`
	Text  string `json:"text"`
}

// ID returns the id of the page's source.
func (p Page) ID() string { return ID(cmp.Or(p.URL, "file:"+p.Title)) }

// Name returns the page's title, or else its address.
func (p Page) Name() string { return cmp.Or(p.Title, p.URL) }

type page struct {
	Page
	folded  func() folded
	figures func() *figure.Known
}

func comparePages(a, b *page) int {
	return cmp.Or(strings.Compare(a.Text, b.Text), strings.Compare(a.Title, b.Title))
}

func (s source) with(p Page) source {
	s.pages = []*page{{Page: p, folded: sync.OnceValue(func() folded { return fold(p.Text) }), figures: figuresOf(p)}}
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
		return from, fmt.Errorf("could not read %s: %w", from.url, err)
	}
	from = from.with(p)
	s.add(from)
	return from, nil
}

// Open reads the page at an address that the owner gave. It is a step.
func (s *Sources) Open(ctx context.Context, address string) (Page, error) {
	from, ok := newSource(address, "")
	if from.owners = true; !ok {
		return Page{}, flow.Misuse(fmt.Errorf("%q is not a web address", WithoutPasswords(address)))
	}
	from, err := s.load(ctx, from)
	if err != nil {
		return Page{}, err
	}
	return from.pages[0].Page, nil
}

// OpenFile makes a source of the text of a file, whose content read gives. It is a step, so
// that neither a resumed run nor a follow-up needs the file. The source has the file's base
// name and no address, so nothing can link to it or fetch it.
func (s *Sources) OpenFile(ctx context.Context, path string, read func() ([]byte, error)) (Page, error) {
	p, err := flow.Step(ctx, readStep, path, func(ctx context.Context) (Page, error) {
		data, err := read()
		if err != nil {
			return Page{}, err
		}
		text, err := web.FileText(ctx, path, data)
		if err != nil {
			return Page{}, err
		}
		// A resumed run need not know these secrets, since it has only the masked text.
		err = flow.HideSecretsOf(ctx, func(visit func(string, []byte) error) error { return visit(path, []byte(text)) })
		text, _ = flow.MaskReversibly(ctx, path, text)
		return Page{Title: snip.Line(flow.Mask(ctx, filepath.Base(path)), maxTitleBytes), Text: flow.Mask(ctx, text)}, err
	})
	if err != nil {
		return Page{}, fmt.Errorf("could not read %s: %w", path, err)
	}
	s.Store([]Page{p})
	return p, nil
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
		if p.URL == "" {
			s.add(source{id: p.ID()}.with(p))
		} else if stored, ok := newSource(p.URL, ""); ok {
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
