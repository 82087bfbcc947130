package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"aiflow/core/internal/fetch"
	"aiflow/core/internal/scope"
	"aiflow/core/web/internal/htmltext"
)

// maxDocuments bounds what one Read fetches through refreshes and frames.
const maxDocuments = 10

var errTooManyDocuments = fmt.Errorf("the page leads on to more than the limit of %d others", maxDocuments)

// Read returns all the main text of a web page, without its menus and adverts, or the
// whole text of a PDF or a plain text file. A thread keeps every post; a news story
// loses its readers' comments.
//
// It follows refreshes and frames as a browser without JavaScript would. A page that
// needs a script, a challenge page, any other type of document, and one over 5 MiB,
// 200,000 tags or 2,000 pages are errors.
func Read(ctx context.Context, url string) (Article, error) {
	if scope.From(ctx).Replay != nil {
		return Article{}, ErrOffline
	}
	return read(ctx, scope.From(ctx).Web, url)
}

func read(ctx context.Context, client *fetch.Client, address string) (Article, error) {
	r := reader{visit: client.Visit()}
	page, address, err := r.open(ctx, address)
	if err != nil {
		return Article{}, err
	}
	return Article{URL: address, Title: page.Title, Text: page.Text}, nil
}

type reader struct {
	visit     *fetch.Visit
	documents int
}

// open returns a page with text, and the address at which it was found.
func (r *reader) open(ctx context.Context, address string) (htmltext.Page, string, error) {
	if r.documents++; r.documents > maxDocuments {
		return htmltext.Page{}, "", errTooManyDocuments
	}
	resp, err := r.visit.Get(ctx, fetch.Request{
		URL: address, MaxBytes: maxPageBytes,
		Accept: "text/html, application/xhtml+xml, text/plain;q=0.9, application/pdf;q=0.8, */*;q=0.1",
	})
	if err != nil {
		return htmltext.Page{}, "", err
	}
	page, err := extract(ctx, resp)
	switch {
	case err != nil:
	case page.Redirect != "":
		return r.open(ctx, page.Redirect)
	case page.Frames != nil:
		page, err = r.joinFrames(ctx, page)
	}
	return page, resp.URL, err
}

// joinFrames gives page the text of its frames. Menus count only if there is nothing else.
func (r *reader) joinFrames(ctx context.Context, page htmltext.Page) (htmltext.Page, error) {
	var texts, menus []string
	var failure error
	for _, address := range page.Frames {
		frame, _, err := r.open(ctx, address)
		switch {
		case errors.Is(err, htmltext.ErrNoText): // a logo or a spacer
		case err != nil:
			failure = cmp.Or(failure, err)
		case frame.Menu:
			menus = append(menus, frame.Text)
		default:
			texts, page.Title = append(texts, frame.Text), cmp.Or(page.Title, frame.Title)
		}
	}
	switch {
	case failure != nil && texts == nil:
		return page, fmt.Errorf("the page's text is in a frame: %w", failure)
	case failure != nil:
		texts = append(texts, fmt.Sprintf("[a frame of this page could not be read: %v]", failure))
	case texts == nil && menus == nil:
		return page, htmltext.ErrNoText
	case texts == nil:
		texts, page.Menu = menus, true
	}
	if page.Text = strings.Join(texts, "\n\n"); len(page.Text) > maxPageBytes {
		return page, fmt.Errorf("the text of the page's frames is %w of %d MiB", ErrTooLarge, maxPageBytes>>20)
	}
	return page, nil
}
