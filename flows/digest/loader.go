package digest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"aiflow/core/web"
	"aiflow/flows/digest/internal/feed"
)

const (
	maxFeedBytes = 20 << 20
	// usualBytes is the most that a feed may bring in without waiting for its turn.
	usualBytes = 2 << 20

	largeHeld   = 3
	largeParsed = 1
	usualParsed = 4
)

// A loader bounds the memory that feeds take together. Parsing takes several
// times a document's size, and bodies pile up while they wait for it, so large
// ones take turns at both. It is safe for concurrent use.
type loader struct {
	holdingLarge, parsingLarge, parsingUsual turns
}

func newLoader() loader {
	return loader{make(turns, largeHeld), make(turns, largeParsed), make(turns, usualParsed)}
}

type turns chan struct{}

func (t turns) during(ctx context.Context, do func() error) error {
	select {
	case t <- struct{}{}:
		defer func() { <-t }()
		return do()
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// load gives parse the document at an address. One that was not known to be large,
// and turns out so, is broken off and asked for again in its turn.
func (l loader) load(ctx context.Context, address string, large bool, parse func(feed.Document) error) error {
	use := func(doc feed.Document, err error) error {
		if err != nil {
			return err
		}
		parsing := l.parsingUsual
		if len(doc.Body) > usualBytes {
			parsing = l.parsingLarge
		}
		return parsing.during(ctx, func() error { return parse(doc) })
	}
	if !large {
		if doc, err := download(ctx, address, usualBytes); !errors.Is(err, web.ErrTooLarge) {
			return use(doc, err)
		}
	}
	return l.holdingLarge.during(ctx, func() error { return use(download(ctx, address, maxFeedBytes)) })
}

func download(ctx context.Context, address string, limit int64) (feed.Document, error) {
	if isFile(address) {
		body, err := readFile(address, limit)
		if named, ok := errors.AsType[*fs.PathError](err); ok {
			err = named.Err // the caller names the file
		}
		return feed.Document{Body: body}, err
	}
	resp, err := web.Get(ctx, web.Request{
		URL:      address,
		Accept:   "application/atom+xml, application/rss+xml, application/feed+json, application/xml;q=0.9, */*;q=0.8",
		MaxBytes: limit,
		Cache:    true,
	})
	return feed.Document{Body: resp.Body, URL: resp.URL, ContentType: resp.ContentType}, err
}

func readFile(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	body, err := io.ReadAll(io.LimitReader(file, limit+1))
	if int64(len(body)) > limit {
		return nil, fmt.Errorf("%w of %d MiB", web.ErrTooLarge, limit>>20)
	}
	return body, err
}
