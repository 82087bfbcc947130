// Package web searches, and reads documents and articles, for a run.
//
// Addresses that are not public are refused, redirects included, unless the
// owner's config names the host. A request has 20 seconds and 10 redirects, and
// at most four run at once against one host. Cookies last for one call. No error
// shows the address, which may hold a password; one that may pass has a Temporary
// method that says so.
//
// Nothing here is journalled: call it inside a flow.Step.
package web

import (
	"cmp"
	"context"

	"aiflow/core/internal/fetch"
	"aiflow/core/internal/scope"
)

const maxPageBytes = 5 << 20

var (
	// ErrOffline is the error of every request in a replay, which has only the run's own steps.
	ErrOffline = scope.ErrReplay
	// ErrTooLarge says that a body is past its limit. Test for it inside the step,
	// since the journal keeps only its text.
	ErrTooLarge = fetch.ErrTooLarge
)

// A Request asks for one document.
type Request struct {
	// URL is an http or https address.
	URL string
	// Accept lists the media types that are wanted. Empty means any.
	Accept string
	// MaxBytes refuses a body that is larger after decompression. Zero means
	// 5 MiB.
	MaxBytes int64
	// Cache suits an address that is read again and again: a copy is kept, and
	// the server is asked only whether it has changed. The Response is the same
	// either way.
	Cache bool
}

// A Response is a whole document.
type Response struct {
	// URL is the address after redirects, without user and password.
	URL string
	// ContentType is the header as the server sent it.
	ContentType string
	// Body is decompressed, and otherwise as the server sent it.
	Body []byte
}

// Get returns the document that req names. Any status but success is an error,
// and so is a challenge page.
func Get(ctx context.Context, req Request) (Response, error) {
	if scope.From(ctx).Replay != nil {
		return Response{}, ErrOffline
	}
	req.MaxBytes = cmp.Or(req.MaxBytes, maxPageBytes)
	resp, err := scope.From(ctx).Web.Get(ctx, fetch.Request(req))
	return Response{URL: resp.URL, ContentType: resp.ContentType, Body: resp.Body}, err
}
