package fetch

import (
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// ErrTooLarge is matched by the error for a body past its limit, which goes on to name that.
var ErrTooLarge = errors.New("larger than the limit")

// An Error says why a document could not be read. It leaves the address, which
// may hold a password, for the caller to name.
type Error struct {
	cause     error
	temporary bool
}

func (e *Error) Error() string { return e.cause.Error() }
func (e *Error) Unwrap() error { return e.cause }

// Temporary reports whether the same request may well succeed later.
func (e *Error) Temporary() bool { return e.temporary }

func permanent(format string, args ...any) *Error {
	return &Error{cause: fmt.Errorf(format, args...)}
}

func temporary(format string, args ...any) *Error {
	return &Error{cause: fmt.Errorf(format, args...), temporary: true}
}

func tooLarge(limit int64) *Error {
	if limit%(1<<20) != 0 {
		return permanent("%w of %d bytes", ErrTooLarge, limit)
	}
	return permanent("%w of %d MiB", ErrTooLarge, limit>>20)
}

// explain turns what went wrong in a request into an Error.
func explain(err error) *Error {
	if known, ok := errors.AsType[*Error](err); ok {
		return known
	}
	if quoting, ok := errors.AsType[*url.Error](err); ok {
		err = quoting.Err
	}
	if dial, ok := errors.AsType[*net.OpError](err); ok && dial.Op == "dial" {
		err = unreachable{dial}
	}
	_, badCertificate := errors.AsType[*tls.CertificateVerificationError](err)
	return &Error{cause: err, temporary: !badCertificate}
}

// unreachable words a connection that never opened. It names no host, so a
// network that is down reads the same for every address.
type unreachable struct{ dial *net.OpError }

func (u unreachable) Error() string {
	cause := u.dial.Err.Error()
	if lookup, ok := errors.AsType[*net.DNSError](u.dial); ok {
		cause = lookup.Err
	}
	return "cannot connect (" + strings.TrimPrefix(cause, "connect: ") + "): check the address and the network"
}

func (u unreachable) Unwrap() error { return u.dial }

// refusal explains an answer that is not the document.
func refusal(in *http.Response, body []byte) *Error {
	code := in.StatusCode
	status := strings.TrimSpace(fmt.Sprintf("HTTP %d %s", code, http.StatusText(code)))
	switch {
	case isChallenge(in.Header, body):
		return permanent("blocked by a challenge page that only a browser can pass (%s)", status)
	case code == http.StatusTooManyRequests:
		if seconds, err := strconv.Atoi(in.Header.Get("Retry-After")); err == nil {
			return temporary("%s: the site asks for a wait of %d s", status, seconds)
		}
		return temporary("%s: the site asks for fewer requests", status)
	case code == http.StatusGone:
		return permanent("%s: the site has removed it for good", status)
	case code >= 500, code == http.StatusRequestTimeout:
		return temporary("%s", status)
	}
	return permanent("%s", status)
}

// challengeBytes is how far into a page its title is looked for.
const challengeBytes = 8 << 10

// isChallenge knows the bot checks of the common shields by their headers and
// their titles. The whole title must match: an article may be about them.
func isChallenge(header http.Header, body []byte) bool {
	if header.Get("Cf-Mitigated") == "challenge" || header.Get("X-Amzn-Waf-Action") != "" {
		return true
	}
	if !strings.Contains(header.Get("Content-Type"), "text/html") {
		return false
	}
	_, title, _ := strings.Cut(strings.ToLower(string(body[:min(len(body), challengeBytes)])), "<title>")
	title, _, _ = strings.Cut(title, "</title>")
	return slices.Contains([]string{
		"just a moment", "attention required! | cloudflare", "checking your browser", "ddos-guard",
		"making sure you're not a bot", "making sure you&#39;re not a bot", "vercel security checkpoint",
		"client challenge", "one moment, please", "are you a robot", "verify you are human",
	}, strings.Trim(title, " \t\r\n.…!?"))
}
