package provider

import (
	"bytes"
	"cmp"
	"errors"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"
)

// cliEvents takes the program's output, an event to a line. Those that show the reply's
// progress are counted and dropped, since the last repeats it all.
type cliEvents struct {
	*progress
	boundedBuffer
	// line is where the unfinished line starts in data.
	line int
}

func (e *cliEvents) Write(p []byte) (int, error) {
	e.heard()
	for piece := range bytes.Lines(p) {
		if _, err := e.boundedBuffer.Write(piece); err != nil {
			return 0, err
		}
		if !bytes.HasSuffix(piece, []byte("\n")) {
			break
		}
		event := gjson.ParseBytes(e.data.Bytes()[e.line:])
		switch event.Get("type").Str {
		case "stream_event":
			e.begin()
			e.wrote(len(event.Get("event.delta.text").Str) + len(event.Get("event.delta.thinking").Str))
			e.data.Truncate(e.line)
		case "system", "assistant":
			e.data.Truncate(e.line)
		}
		e.line = e.data.Len()
	}
	return len(p), nil
}

// findResult reads the one object, or the list of events of verbose mode,
// past any lines of warning.
func findResult(stdout string) gjson.Result {
	for _, text := range append([]string{stdout}, strings.Split(stdout, "\n")...) {
		if !gjson.Valid(text) {
			continue
		}
		for _, event := range gjson.Parse(text).Array() {
			if event.Get("type").Str == "result" {
				return event
			}
		}
	}
	return gjson.Result{}
}

func decodeResult(result gjson.Result, tools []ToolSpec) (Reply, *Error) {
	reply := Reply{Usage: decodeMessagesUsage(result.Get("usage"))}
	if cost := result.Get("total_cost_usd").Num; cost > 0 {
		reply.Usage.Charged = &cost
	}
	text, stop, subtype := result.Get("result").Str, result.Get("stop_reason").Str, result.Get("subtype").Str
	failed := result.Get("is_error").Bool() || strings.HasPrefix(subtype, "error")
	switch {
	case stop == "refusal":
		return reply, &Error{Kind: Declined, Cause: cmp.Or(text, filtered)}
	case failed && strings.Contains(text, "output token maximum"):
		text, stop = "", "max_tokens"
	case failed:
		failure := cliFailure(cmp.Or(text, result.Get("errors.0").String(), subtype), int(result.Get("api_error_status").Int()))
		// A refused request used nothing, but one that broke off may have.
		reply.Usage.Missing = reply.Usage.Missing && failure.Kind == Unavailable && failure.Status == 0
		return reply, failure
	}
	reply.Truncated = stop == "max_tokens"
	reply.Message = tidy(Message{Role: Assistant, Text: text}, "", tools, reply.Truncated)
	return reply, nil
}

// cliFailure classifies what the program said. Status is the API's, or zero.
func cliFailure(text string, status int) *Error {
	said := apiError{message: text}
	failure := &Error{Kind: said.kind(cmp.Or(status, http.StatusInternalServerError)), Status: status, Cause: text}
	switch {
	case failure.Kind == Auth, said.says("not logged in", "/login"):
		failure.Kind, failure.fix = Auth, "run `claude` and log in, or set CLAUDE_CODE_OAUTH_TOKEN"
	case said.says("hit your") && said.says("limit"):
		failure.Kind, failure.fix = Quota, "wait until the plan's limit resets, or add a fallback model"
	case said.says("unknown option"):
		failure.Kind, failure.fix = Misconfigured, "update Claude Code"
	case said.says("error_max_", "maximum number of turns"):
		failure.Kind = Rejected
	case failure.Kind == NotFound:
		failure.fix = "choose a model such as claude-cli/sonnet"
	case failure.Kind == Unavailable && status == 0:
		failure.fix = "check that `claude -p hello` works"
	}
	return failure
}

// A boundedBuffer refuses what is past maxReplyBytes, which closes its pipe.
type boundedBuffer struct {
	data bytes.Buffer
	full bool
}

func (b *boundedBuffer) Write(p []byte) (int, error) {
	if b.full = b.data.Len()+len(p) > maxReplyBytes; b.full {
		return 0, errors.New("too much output")
	}
	return b.data.Write(p)
}
