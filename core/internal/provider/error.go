package provider

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"aiflow/core/text/snip"
)

// A Kind is a class of failure that has one remedy.
type Kind string

// The ways in which a model fails.
const (
	Auth          Kind = "auth"          // the key is missing, wrong or not allowed
	Quota         Kind = "quota"         // the account has no credit left
	NotFound      Kind = "not-found"     // no such model at this address
	Overflow      Kind = "overflow"      // the request is too large; only a smaller one helps
	RateLimit     Kind = "rate-limit"    // too many requests for now
	Unavailable   Kind = "unavailable"   // the server is down, overloaded or out of reach
	Timeout       Kind = "timeout"       // the server was silent for too long
	Garbled       Kind = "garbled"       // the server could not read its model's output
	Declined      Kind = "declined"      // the model or a content filter would not answer
	Rejected      Kind = "rejected"      // the server refuses the request for another reason
	Misconfigured Kind = "misconfigured" // the address does not lead to a model server
)

const maxCauseRunes = 300

// ErrDenied says that each model of a call failed for a cause that only the owner can fix.
var ErrDenied = errors.New("the model is denied")

// A denial marks an error as ErrDenied, and keeps its text.
type denial struct{ error }

func (d denial) Unwrap() []error { return []error{d.error, ErrDenied} }

// An Error is the failure of one model. Its text holds no key.
type Error struct {
	Model string
	Kind  Kind
	// Status is the HTTP status, or zero when there was no response.
	Status int
	// Cause is one bounded line, in the server's words where it gave any.
	Cause string
	// RetryAfter is the wait that the server asked for, or zero.
	RetryAfter time.Duration

	// key and address name the server's settings.
	key, address string
	// fix replaces the usual advice for the Kind.
	fix string
	// said is the server's own error, whole. It may hold the key.
	said apiError
	// needsBan says that the model called a retired tool that was sent with no ban.
	needsBan bool
	// adapted says that the adapter learned from this refusal, and will send
	// the request differently next time. It can do so only finitely often.
	adapted bool
}

// Error names the model, the cause and the next step.
func (e *Error) Error() string {
	return fmt.Sprintf("%s (%s); %s", e.summary(), e.Cause, e.advice())
}

// Temporary reports whether the same request may succeed later.
func (e *Error) Temporary() bool {
	return e.Kind == RateLimit || e.Kind == Unavailable || e.Kind == Timeout || e.Kind == Garbled
}

// denies reports whether any other request would fail as well.
func (e *Error) denies() bool {
	return e.Kind == Auth || e.Kind == Quota || e.Kind == NotFound || e.Kind == Misconfigured
}

func (e *Error) summary() string {
	return "model " + e.Model + " " + map[Kind]string{
		Auth:          "denied access",
		Quota:         "is out of credit",
		NotFound:      "was not found",
		Overflow:      "cannot take a request this large",
		RateLimit:     "is rate-limited",
		Unavailable:   "is unavailable",
		Timeout:       "timed out",
		Garbled:       "wrote a malformed reply",
		Declined:      "declined to answer",
		Rejected:      "refused the request",
		Misconfigured: "has no usable server",
	}[e.Kind]
}

func (e *Error) advice() string {
	key, address := e.key, e.address
	switch {
	case e.fix != "":
		return e.fix
	case e.Kind == Auth:
		return "check " + key
	case e.Kind == Quota:
		return "add credit or raise the account's limit"
	case e.Kind == NotFound:
		return "set AIFLOW_MODEL, FAST_MODEL or whichever flag or setting names it to a model that the server offers, or check " + address
	case e.Kind == Overflow:
		return "give it less to read, or choose a model with a larger limit"
	case e.Kind == Timeout:
		return "check that the server is up; if it is only slow, raise limits.call_timeout"
	case e.Kind == Misconfigured:
		return "check " + address + ", which usually ends in /v1"
	case e.Kind == Unavailable && e.Status == 0:
		return "check that the server is running and that " + address + " is right"
	case e.Temporary() && e.RetryAfter >= time.Second:
		return fmt.Sprintf("try again in %s, or add a fallback model", e.RetryAfter.Round(time.Second))
	case e.Kind == RateLimit || e.Kind == Unavailable:
		return "try again later, or add a fallback model"
	}
	return "try another model"
}

// annotate completes an adapter's failure and makes its cause fit to show.
func (e *endpoint) annotate(model string, failure *Error) *Error {
	cause := failure.Cause
	// A shorter key is a placeholder, and masking it would shred the text.
	if len(e.APIKey) >= 4 {
		cause = strings.ReplaceAll(cause, e.APIKey, "[key]")
	}
	cause = strings.TrimSuffix(snip.Line(cause, maxCauseRunes), ".")
	if failure.Status >= 300 {
		cause = fmt.Sprintf("HTTP %d: %s", failure.Status, cause)
	}
	failure.Model, failure.Cause = model, cause
	failure.key = cmp.Or(e.KeyEnv, "providers."+e.Name+".api_key")
	failure.address = cmp.Or(PresetFor(e.Name).AddressEnv, "providers."+e.Name+".base_url")
	if failure.Kind == Misconfigured && (e.API == Anthropic || e.is(Ollama)) {
		failure.fix = "check " + failure.address
	}
	return failure
}
