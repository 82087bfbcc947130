package provider

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	api "github.com/openai/openai-go/v3/responses"
	"github.com/tidwall/gjson"
)

// readResponse takes the reply from a stream's last event, which holds all of it. The
// other events only show progress, and are not worth decoding.
func readResponse(x *exchange, tools []ToolSpec, origin string) (Reply, *Error) {
	whole := x.whole
	var finished []string
	for x.events != nil && whole == nil && x.next() {
		event := gjson.ParseBytes(x.events.Event().Data)
		switch kind := event.Get("type").Str; {
		case strings.HasSuffix(kind, ".delta"):
			x.wrote(len(event.Get("delta").Str))
		case kind == "response.output_item.done":
			finished = append(finished, event.Get("item").Raw)
		case kind == "response.completed", kind == "response.incomplete", kind == "response.failed":
			whole, x.ended = []byte(event.Get("response").Raw), true
		}
	}
	if x.events != nil {
		if failure := x.streamFailure(whole != nil); failure != nil {
			return Reply{}, failure
		}
	}
	var response api.Response
	if response.UnmarshalJSON(whole) != nil {
		return Reply{}, noMessage(string(whole))
	}
	reply := Reply{
		Usage:     decodeUsage(gjson.Parse(response.JSON.Usage.Raw()), "input_tokens", "output_tokens"),
		Truncated: response.Status == api.ResponseStatusIncomplete || response.IncompleteDetails.Reason == "max_output_tokens",
	}
	// Some gateways do not repeat the items at the end.
	if len(response.Output) == 0 && len(finished) > 0 {
		_ = json.Unmarshal([]byte("["+strings.Join(finished, ",")+"]"), &response.Output) // what fails leaves no message
	}
	switch {
	case response.JSON.Error.Valid():
		return reply, readAPIError(whole).failure(x.res)
	case !slices.Contains([]api.ResponseStatus{"", api.ResponseStatusCompleted, api.ResponseStatusIncomplete}, response.Status),
		len(response.Output) == 0 && !response.JSON.Output.Valid():
		return reply, noMessage(string(whole))
	}
	x.wrote(max(0, len(response.JSON.Output.Raw())-x.written))
	return decodeOutput(reply, &response, tools, origin)
}

func decodeOutput(reply Reply, response *api.Response, tools []ToolSpec, origin string) (Reply, *Error) {
	var (
		m                         = Message{Role: Assistant}
		kept                      = echo{Origin: origin}
		aside, refusal, reasoning string
		worthEcho, usable         = false, !reply.Truncated
	)
	for i := range response.Output {
		item := &response.Output[i]
		kept.Parts = append(kept.Parts, json.RawMessage(item.RawJSON()))
		switch item.Type {
		case "reasoning":
			worthEcho = true
			for _, content := range item.Content {
				reasoning += content.Text
			}
		case "function_call":
			arguments := gjson.Parse(item.JSON.Arguments.Raw())
			m.Calls = append(m.Calls, newCall(item.CallID, item.Name, arguments.String()))
			usable = usable && echoArguments(arguments.Str) == arguments.Str
		case "message":
			text := decodeContent(gjson.Parse(item.JSON.Content.Raw()))
			for _, content := range item.Content {
				refusal += content.Refusal
			}
			worthEcho = worthEcho || item.Phase != ""
			if item.Phase == "commentary" {
				aside += text
			} else {
				m.Text += text
			}
		}
	}
	m.Text = cmp.Or(m.Text, aside)
	if response.IncompleteDetails.Reason == "content_filter" || refusal != "" && m.Text == "" {
		return reply, &Error{Kind: Declined, Cause: cmp.Or(refusal, filtered)}
	}
	if worthEcho && usable && replayable(response.Output) {
		m.Opaque = kept.seal()
	}
	reply.Message = tidy(m, reasoning, tools, reply.Truncated)
	return reply, nil
}

// replayable says whether a server that stored nothing takes these items back:
// reasoning must hold its content, and be followed by what it led to.
func replayable(items []api.ResponseOutputItemUnion) bool {
	return items[len(items)-1].Type != "reasoning" && !slices.ContainsFunc(items, func(item api.ResponseOutputItemUnion) bool {
		return item.Type == "reasoning" && item.EncryptedContent == ""
	})
}
