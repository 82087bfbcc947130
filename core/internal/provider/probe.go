package provider

import (
	"context"
	"errors"
	"net"
	"time"
)

const (
	probeTimeout = 3 * time.Second
	// A server may be restarted with other settings, or give its port to another.
	probeLifetime = 5 * time.Minute
	// A server that is too slow to answer a probe should not delay every request.
	slowServerPause = 30 * time.Second
)

// A probeResult is what a server says of one of its models.
type probeResult struct {
	// server is empty unless the model runs locally.
	server   string
	context  int
	sampling sampling
	// partial says that the model is not there or not loaded yet, so a later probe may learn more.
	partial bool
	// measured says that Ollama has been asked for the context.
	measured bool
}

// probe finds out whether a model is local, and how large its context is.
func (m *modelState) probe(ctx context.Context) *Error {
	if failure := m.identify(ctx); failure != nil {
		return failure
	}
	m.ifDue(ctx, func() bool { return m.found.server == ollamaServer && !m.found.measured && !m.found.partial }, func() {
		tokens := m.server.measureOllama(ctx, m.id)
		m.mu.Lock()
		defer m.mu.Unlock()
		if m.found.measured = ctx.Err() == nil; tokens > 0 {
			m.found.context = tokens
		}
	})
	return nil
}

// identify is the quick part of probe. A server that does not answer keeps what was known
// of it, and is asked again. Only an Ollama that cannot be reached is a failure: its model
// would be reserved at a guessed price, and a cap might then be blamed for the outage.
func (m *modelState) identify(ctx context.Context) (failure *Error) {
	m.ifDue(ctx, func() bool { return !m.server.hosted && !time.Now().Before(m.recheck) }, func() { failure = m.refresh(ctx) })
	return failure
}

func (m *modelState) refresh(ctx context.Context) *Error {
	limited, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	found, err := m.server.inspect(limited, m.id)

	m.mu.Lock()
	defer m.mu.Unlock()
	dial, _ := errors.AsType[*net.OpError](err)
	switch {
	case ctx.Err() != nil:
	case err == nil:
		if found.server == ollamaServer && m.found.server == ollamaServer {
			found.context = m.found.context // until it is measured again
		}
		if m.found = found; !found.partial {
			m.recheck = time.Now().Add(probeLifetime)
		}
		if found.server != "" {
			m.server.local.Store(true)
		}
	case limited.Err() != nil:
		m.recheck = time.Now().Add(slowServerPause)
	case m.server.is(Ollama) && dial != nil && dial.Op == "dial":
		return &Error{Kind: Unavailable, Cause: dial.Error()}
	}
	return nil
}

// ifDue runs one probe at a time, and none that another has just made needless. It calls due with mu held.
func (m *modelState) ifDue(ctx context.Context, due func() bool, probe func()) {
	isDue := func() bool {
		m.mu.Lock()
		defer m.mu.Unlock()
		return due()
	}
	if !isDue() {
		return
	}
	select {
	case m.probing <- struct{}{}:
		defer func() { <-m.probing }()
		if isDue() {
			probe()
		}
	case <-ctx.Done():
	}
}
