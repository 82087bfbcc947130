package provider

import (
	"errors"
	"net/http"
	"strings"
	"testing"
)

func asError(t *testing.T, err error) *Error {
	t.Helper()
	failure, ok := errors.AsType[*Error](err)
	if !ok {
		t.Fatalf("got %v, want an *Error", err)
	}
	return failure
}

func TestFailuresNameTheirCause(t *testing.T) {
	raw := func(status int, body string) response { return response{status: status, body: body} }
	for _, c := range []struct {
		res    response
		kind   Kind
		says   string
		billed bool
	}{
		{refusal(401, "Incorrect API key: "+testKey), Auth, "key: [key]); check OPENAI_API_KEY", false},
		{raw(400, `[{"error":{"code":400,"message":"API key not valid."}}]`), Auth, "(HTTP 400: API key not valid)", false},
		{raw(404, `{"error":"model 'm' not found"}`), NotFound, "'m' not found); set AIFLOW_MODEL", false},
		{refusal(400, "Invalid model name passed in model=m"), NotFound, "AIFLOW_MODEL", false},
		{refusal(404, "This model is only supported in v1/responses and not in v1/chat/completions."), Rejected, "try another model", false},
		{raw(502, "<html><head><title>Bad &amp; gone</title></head></html>"), Unavailable, "(HTTP 502: Bad & gone)", false},
		{raw(503, ""), Unavailable, "Service Unavailable", false},
		{raw(504, "upstream\n\x1b timed out"), Unavailable, "upstream timed out", false},
		{raw(422, `{"detail":"bad field"}`), Rejected, "(HTTP 422: bad field)", false},
		{refusal(400, strings.Repeat("é", 9000)), Rejected, "é…", false},
		{raw(429, `{"error":{"message":"Slow down.","code":"rate_limit_exceeded"}}`), RateLimit, "Slow down", false},
		{raw(429, `{"error":{"message":"No.","type":"insufficient_quota"}}`), Quota, "add credit", false},
		{raw(429, `{"error":{"message":"No.","code":"credit_balance_exhausted"}}`), Quota, "", false},
		{raw(429, `{"error":{"message":"No.","code":"project_spend_limit_exceeded"}}`), Quota, "", false},
		{raw(400, `{"error":{"message":"Budget has been exceeded!","type":"budget_exceeded"}}`), Quota, "", false},
		{refusal(402, "Insufficient credits"), Quota, "", false},
		{raw(402, `{"error":{"code":402,"message":"Retry soon.","metadata":{"reason":"in_flight_budget_exhausted"}}}`), RateLimit, "Retry soon", false},
		{raw(402, `{"error":{"code":"in_flight_budget_exhausted","message":"Retry soon."}}`), RateLimit, "Retry soon", false},
		{refusal(403, "Budget limit exceeded (monthly limit)"), Quota, "add credit", false},
		{raw(429, `{"type":"error","error":{"type":"rate_limit_error","message":"No.","details":{"error_code":"enforced_spend_limit_reached"}}}`), Quota, "add credit", false},
		{refusal(400, "prompt too long; exceeded max context length by 900 tokens"), Overflow, "", false},
		{refusal(403, "Your chosen model requires moderation and your input was flagged"), Declined, "flagged", false},
		{refusal(413, "Request too large for model m on tokens per minute (TPM)"), Overflow, "less to read", false},
		{refusal(400, "This model's maximum context length is 8192 tokens; max_tokens is not allowed to pass it"), Overflow, "", false},
		{refusal(400, "Your input exceeds the context window"), Overflow, "", false},
		{refusal(400, "Please reduce the length of the messages"), Overflow, "", false},
		{refusal(500, "the request exceeds the available context size"), Overflow, "", false},
		{refusal(400, "The input exceeds the maximum number of tokens allowed"), Overflow, "", false},
		{refusal(400, "Prompt is too long"), Overflow, "", false},
		{refusal(500, "error parsing tool call: raw='{'"), Garbled, "", true},
		{raw(400, `{"error":{"message":"Failed.","code":"tool_use_failed","failed_generation":"<function=nothing>{}"}}`), Garbled, "", true},
		{raw(200, `{"error":{"code":502,"message":"Provider returned error","metadata":{"raw":"overloaded"}}}`), Unavailable, "overloaded", false},
		{raw(200, `{"error":{"code":402,"message":"No credit"}}`), Quota, "No credit", false},
		{raw(200, `{"choices":[{"finish_reason":"error","message":{"content":"Half"},"error":{"message":"Lost"}}]}`), Unavailable, "(Lost)", true},
		{raw(200, `{"choices":[]}`), Unavailable, "no message", false},
		{raw(200, `{"choices":[{"message":{"content":"Ha`), Unavailable, "breaks off", true},
		{raw(200, `<html><title>Sign in</title>`), Misconfigured, "Sign in); check OPENAI_BASE_URL", false},
		{raw(200, `{"choices":[{"message":{"content":null,"refusal":"I will not."}}]}`), Declined, "I will not", true},
		{raw(200, `{"choices":[{"finish_reason":"content_filter","message":{}}]}`), Declined, "filter", true},
		{response{307, "", http.Header{"Location": {"/elsewhere"}}}, Misconfigured, "HTTP 307", false},
	} {
		t.Run(string(c.kind), func(t *testing.T) {
			tr := inTurn(t, c.res)
			r := newRig(t, tr.server("openai"))
			_, err := r.try(t.Context(), withTools())
			failure, text := asError(t, err), err.Error()
			if failure.Kind != c.kind || !strings.HasPrefix(text, "model m ") || !strings.Contains(text, c.says) || len(text) > 800 {
				t.Errorf("got %s: %s\nwant %s with %q", failure.Kind, text, c.kind, c.says)
			}
			requests := 1
			if c.kind == RateLimit || c.kind == Unavailable || c.kind == Garbled {
				requests = 4
			}
			same(t, "requests", len(tr.sent()), requests)
			same(t, "temporary", failure.Temporary(), requests > 1)
			same(t, "usage", r.settled[0], Usage{Missing: c.billed})
		})
	}
}
