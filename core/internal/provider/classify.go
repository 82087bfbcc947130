package provider

import (
	"bytes"
	"cmp"
	"encoding/json"
	"html"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// An apiError is what an error body says, whatever its shape.
type apiError struct {
	message string
	// labels are the machine-readable code, type and parameter.
	labels string
	// status is the code that some servers put in the body, or zero.
	status int
	// generation is the model's output, where the server failed to parse it.
	generation string
	// wait is what Gemini asks for in place of Retry-After, or zero.
	wait time.Duration
}

func readAPIError(body []byte) apiError {
	if !json.Valid(body) {
		if _, rest, ok := bytes.Cut(body, []byte("<title>")); ok {
			title, _, _ := bytes.Cut(rest, []byte("</title>"))
			return apiError{message: html.UnescapeString(string(title))}
		}
		return apiError{message: strings.TrimSpace(string(body))}
	}
	found := gjson.ParseBytes(body)
	if found.IsArray() {
		found = found.Get("0")
	}
	for _, path := range []string{"error", "choices.0.error", "detail"} {
		if inner := found.Get(path); inner.Type != gjson.Null {
			found = inner
			break
		}
	}
	wait, _ := time.ParseDuration(found.Get("details.#(retryDelay).retryDelay").Str) // mostly absent
	var labels []string
	for _, label := range found.Get("[code,type,param,error_code,details.error_code,metadata.code,metadata.reason,metadata.error_type]").Array() {
		labels = append(labels, label.Str)
	}
	return apiError{
		wait: max(wait, 0),
		// OpenRouter keeps the words of the host behind it in metadata.raw.
		message:    strings.TrimSpace(cmp.Or(found.Get("message").Str, found.String()) + " " + found.Get("metadata.raw").Str),
		labels:     strings.Join(labels, " "),
		status:     int(found.Get("code").Int()),
		generation: found.Get("failed_generation").Str,
	}
}

// says reports whether the error holds any of the lower-case phrases.
func (e apiError) says(phrases ...string) bool {
	text := strings.ToLower(e.message + " " + e.labels)
	return slices.ContainsFunc(phrases, func(p string) bool { return strings.Contains(text, p) })
}

// failure classifies an error that came with res.
func (e apiError) failure(res *http.Response) *Error {
	status := res.StatusCode
	if status < 300 {
		status = http.StatusBadGateway
		if e.status >= 400 && e.status < 600 {
			status = e.status
		}
	}
	return &Error{
		Kind:       e.kind(status),
		Status:     res.StatusCode,
		Cause:      cmp.Or(e.message, http.StatusText(status), "no reason given"),
		RetryAfter: cmp.Or(retryAfter(res.Header, time.Now()), e.wait),
		said:       e,
	}
}

// kind trusts words over the status: servers send one fault under several.
func (e apiError) kind(status int) Kind {
	switch {
	case status < 400:
		return Misconfigured
	case e.says("tool_use_failed", "tool call validation failed", "json_validate_failed", "error parsing tool call"):
		return Garbled // first, since these quote the model, which may have written any of the words below
	case e.says("in_flight_budget_exhausted"):
		return RateLimit // OpenRouter's credit is only held by other requests
	case status == http.StatusPaymentRequired,
		e.says("insufficient_quota", "credit_balance_exhausted", "spend_limit_exceeded", "spend_limit_reached", "budget limit exceeded",
			"budget_exceeded", "budget has been exceeded", "credit balance is too low", "specified api usage limits"):
		return Quota
	case status == http.StatusRequestEntityTooLarge,
		e.says("context_length_exceeded", "maximum context length is", "exceeds the context window",
			"reduce the length of the messages", "exceeds the available context size",
			"exceeds the maximum number of tokens", "prompt is too long", "request too large for", "exceeded max context length"):
		return Overflow
	case status == http.StatusTooManyRequests, e.says("rate_limit_e"):
		return RateLimit
	case e.says("moderation", "content_filter", "content_policy"):
		return Declined
	case status == http.StatusUnauthorized, e.says("invalid_api_key", "api key not valid", "pass a valid api key"):
		return Auth
	case e.wantsResponses():
		return Rejected
	case status == http.StatusNotFound,
		e.says("model_not_found", "model not found", "model not exist", "invalid model", "not a valid model", "unknown model"):
		return NotFound
	case status == http.StatusForbidden:
		return Auth
	case status == http.StatusMethodNotAllowed, status == http.StatusNotImplemented:
		return Misconfigured
	case status == http.StatusRequestTimeout, status == http.StatusConflict, status >= 500:
		return Unavailable
	}
	return Rejected
}

// retryAfter reads the wait that a response asks for. Zero means none.
func retryAfter(h http.Header, now time.Time) time.Duration {
	const longest = 365 * 24 * time.Hour // keeps the conversion from overflowing
	if ms, err := strconv.ParseFloat(h.Get("Retry-After-Ms"), 64); err == nil && ms > 0 {
		return time.Duration(min(ms*float64(time.Millisecond), float64(longest)))
	}
	if s, err := strconv.ParseFloat(h.Get("Retry-After"), 64); err == nil && s > 0 {
		return time.Duration(min(s*float64(time.Second), float64(longest)))
	}
	if at, err := http.ParseTime(h.Get("Retry-After")); err == nil {
		return max(at.Sub(now), 0)
	}
	return 0
}
