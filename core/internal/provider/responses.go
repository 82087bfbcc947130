package provider

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"slices"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/packages/param"
	api "github.com/openai/openai-go/v3/responses"
	"github.com/openai/openai-go/v3/shared"
)

const responsesPath = "responses"

// responses is the adapter for OpenAI's Responses API. The server stores
// nothing: each request has the whole history, with its reasoning encrypted.
type responses struct {
	server  *endpoint
	client  *http.Client
	learned lessons
}

func newResponses(server *endpoint, client *http.Client) *responses {
	return &responses{server: server, client: client}
}

func (r *responses) send(ctx context.Context, model string, req Request) (Reply, *Error) {
	known := r.learned.about(model)
	body, sent, err := r.encode(model, req, known)
	x := newExchange(ctx, r.client, req)
	defer x.end()
	if service := api.NewResponseService(); err == nil {
		_, err = service.New(x.ctx, api.ResponseNewParams{}, x.options(r.server, withBody(body))...)
	}
	var reply Reply
	failure := x.open(err)
	if failure == nil {
		reply, failure = readResponse(x, req.Tools, r.server.origin(responsesPath, model))
	}
	return r.learned.review(model, known, sent, x, reply, failure)
}

func (r *responses) encode(model string, asked Request, known quirks) ([]byte, wording, error) {
	req, sent := r.server.plan(responsesPath, model, asked, known, true)
	history := req.Messages
	if known.has(noEcho) {
		history = withoutEchoes(history)
	}
	// Not in instructions, where json_object does not look for the word "JSON".
	if req.System != "" {
		history = slices.Concat([]Message{{Role: system, Text: req.System}}, history)
	}
	v := variant{origin: r.server.origin(responsesPath, model), known: known}
	input, err := req.Encodings.list(history, func(int) variant { return v }, responsesItems)
	if err != nil {
		return nil, sent, err
	}
	body, err := req.Encodings.body(req, sent, v, func() json.Marshaler {
		out := responsesSettings(model, req, sent, known)
		if r.server.is(openAIName) {
			out.PromptCacheKey = openai.String(fingerprint(asked.System)) // sends one agent's calls to one cache
		}
		return out
	}, "input", input)
	return body, sent, err
}

func responsesSettings(model string, req Request, sent wording, known quirks) api.ResponseNewParams {
	out := api.ResponseNewParams{Model: model, MaxOutputTokens: openai.Int(int64(req.MaxOutput)), Store: openai.Bool(false)}
	out.Reasoning.Effort = shared.ReasoningEffort(sent.effort)
	for _, t := range req.Tools {
		// Strict is on unless it is sent, and would make every argument required.
		out.Tools = append(out.Tools, api.ToolUnionParam{OfFunction: &api.FunctionToolParam{
			Name: t.Name, Description: openai.String(t.Description), Parameters: schemaFields(t.Schema), Strict: openai.Bool(false),
		}})
	}
	if sent.banned {
		out.ToolChoice.OfToolChoiceMode = openai.Opt(api.ToolChoiceOptionsNone)
	}
	switch sent.format {
	case formatObject:
		out.Text.Format.OfJSONObject = &shared.ResponseFormatJSONObjectParam{}
	case formatSchema:
		out.Text.Format.OfJSONSchema = &api.ResponseFormatTextJSONSchemaConfigParam{
			Name: "answer", Schema: schemaFields(req.Schema), Strict: openai.Bool(strict(req.Schema)),
		}
	}
	if !known.has(noEcho) {
		out.Include = []api.ResponseIncludable{api.ResponseIncludableReasoningEncryptedContent}
	}
	return out
}

func messageItem(role Role, text string) api.ResponseInputItemUnionParam {
	item := api.ResponseInputItemParamOfMessage(cmp.Or(text, blank), api.EasyInputMessageRole(role))
	item.OfMessage.Type = api.EasyInputMessageTypeMessage
	return item
}

func responsesItems(m Message, v variant) (items []json.Marshaler) {
	if m.Role == Tool {
		result := api.ResponseInputItemParamOfFunctionCallOutput(cmp.Or(m.Text, blank))
		result.OfFunctionCallOutput.CallID = openai.String(portableID(m.CallID))
		return append(items, result)
	}
	for _, item := range replay(m, v.origin, "function_call", "call_id") {
		items = append(items, param.Override[api.ResponseInputItemUnionParam](item))
	}
	if items != nil {
		return items
	}
	if m.Text != "" || len(m.Calls) == 0 {
		items = append(items, messageItem(m.Role, m.Text))
	}
	for _, call := range m.Calls {
		items = append(items, api.ResponseInputItemParamOfFunctionCall(echoArguments(call.Arguments), portableID(call.ID), call.Name))
	}
	return items
}
