package provider

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"
)

var errSilent = errors.New("the server went silent")

// A progress follows one request. It ends a request whose server has gone silent, and
// knows how far one got whose server never said what it used.
type progress struct {
	ctx     context.Context
	cancel  context.CancelCauseFunc
	timer   *time.Timer
	silence time.Duration
	started time.Time
	// local says that the model runs on the owner's own hardware, whose server hides no reasoning.
	local bool

	// reached says that the model may have read the prompt, and begun that its reply had started.
	reached, begun bool
	// written counts the bytes that the model wrote, reasoning included, and firstWritten is when it began to.
	written      int
	firstWritten time.Time
}

func watch(ctx context.Context, silence time.Duration) *progress {
	p := &progress{silence: cmp.Or(silence, defaultTimeout), started: time.Now()}
	p.ctx, p.cancel = context.WithCancelCause(ctx)
	p.timer = time.AfterFunc(p.silence, func() { p.cancel(errSilent) })
	return p
}

func (p *progress) heard() { p.timer.Reset(p.silence) }

func (p *progress) allow(silence time.Duration) {
	p.silence = silence
	p.heard()
}

func (p *progress) stop() {
	p.timer.Stop()
	p.cancel(nil)
}

func (p *progress) begin() { p.reached, p.begun = true, true }

func (p *progress) wrote(bytes int) {
	if bytes > 0 && p.written == 0 {
		p.firstWritten = time.Now()
		p.begin()
	}
	p.written += bytes
}

// conclude completes the outcome of a request whose server gave no usage. If it refused or
// was out of reach, nothing was used. buffers says that it shows nothing until it is done.
func (p *progress) conclude(reply Reply, failure *Error, buffers bool) Reply {
	if reply.Usage.Input > 0 && !reply.Usage.Missing {
		return reply
	}
	reply.Usage.Missing = p.reached || failure == nil || failure.Kind == Declined && failure.Status == 0
	// Code has about three bytes to a token, and hidden reasoning shows only as time.
	const bytesPerToken, tokensPerSecond = 3, 100
	reply.written = (p.written + bytesPerToken - 1) / bytesPerToken
	if p.begun && !p.local || buffers {
		reply.written += int(cmp.Or(p.firstWritten, time.Now()).Sub(p.started).Seconds() * tokensPerSecond)
	}
	return reply
}

// transportFailure classifies a request that got no complete response.
func (p *progress) transportFailure(err error) *Error {
	// The address in a url.Error may hold credentials.
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return &Error{Kind: Rejected, Cause: fmt.Sprintf("the reply is larger than %d MiB", tooLarge.Limit>>20)}
	}
	if p.ctx.Err() != nil {
		return &Error{Kind: Timeout, Cause: fmt.Sprint("it sent nothing for ", p.silence)}
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok || errors.Is(err, http.ErrSchemeMismatch) {
		return &Error{Kind: Misconfigured, Cause: err.Error()}
	}
	return &Error{Kind: Unavailable, Cause: err.Error()}
}
