package provider

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/packages/param"
	api "github.com/openai/openai-go/v3/responses"
	"github.com/openai/openai-go/v3/shared"
)

const responsesPath = "responses"

// postResponses sends to OpenAI's Responses API. The server stores nothing:
// each request has the whole history, with its reasoning encrypted.
func (o *outgoing) postResponses(x *exchange) error {
	history := o.Messages
	if o.known.has(noEcho) {
		history = withoutEchoes(history)
	}
	// Not in instructions, where json_object does not look for the word "JSON".
	if o.System != "" {
		history = slices.Concat([]Message{{Role: system, Text: o.System}}, history)
	}
	body, err := o.encode(o.responsesSettings, "input", history, nil, o.responsesItems)
	if service := api.NewResponseService(); err == nil {
		_, err = service.New(x.ctx, api.ResponseNewParams{}, x.options(body)...)
	}
	return err
}

func (o *outgoing) responsesSettings() json.Marshaler {
	out := api.ResponseNewParams{Model: o.model.id, MaxOutputTokens: openai.Int(int64(o.MaxOutput)), Store: openai.Bool(false)}
	out.Reasoning.Effort = shared.ReasoningEffort(o.Effort)
	for _, t := range o.Tools {
		// Strict is on unless it is sent, and would make every argument required.
		out.Tools = append(out.Tools, api.ToolUnionParam{OfFunction: &api.FunctionToolParam{
			Name: t.Name, Description: openai.String(t.Description), Parameters: schemaFields(t.Schema), Strict: openai.Bool(false),
		}})
	}
	if o.banned {
		out.ToolChoice.OfToolChoiceMode = openai.Opt(api.ToolChoiceOptionsNone)
	}
	switch o.format {
	case formatObject:
		out.Text.Format.OfJSONObject = &shared.ResponseFormatJSONObjectParam{}
	case formatSchema:
		out.Text.Format.OfJSONSchema = &api.ResponseFormatTextJSONSchemaConfigParam{
			Name: "answer", Schema: schemaFields(o.Schema), Strict: openai.Bool(strict(o.Schema)),
		}
	}
	if !o.known.has(noEcho) {
		out.Include = []api.ResponseIncludable{api.ResponseIncludableReasoningEncryptedContent}
	}
	if o.model.server.is(openAIName) {
		out.PromptCacheKey = openai.String(fingerprint(o.asked.System)) // sends one agent's calls to one cache
	}
	return out
}

func messageItem(role Role, text string) api.ResponseInputItemUnionParam {
	item := api.ResponseInputItemParamOfMessage(cmp.Or(text, blank), api.EasyInputMessageRole(role))
	item.OfMessage.Type = api.EasyInputMessageTypeMessage
	return item
}

func (o *outgoing) responsesItems(m Message, _ bool) (items []json.Marshaler) {
	if m.Role == Tool {
		result := api.ResponseInputItemParamOfFunctionCallOutput(cmp.Or(m.Text, blank))
		result.OfFunctionCallOutput.CallID = openai.String(portableID(m.CallID))
		return append(items, result)
	}
	if len(m.Images) > 0 {
		var parts api.ResponseInputMessageContentListParam
		for _, image := range m.Images {
			parts = append(parts, api.ResponseInputContentUnionParam{OfInputImage: &api.ResponseInputImageParam{
				ImageURL: openai.String(image.dataURL()), Detail: api.ResponseInputImageDetailAuto,
			}})
		}
		item := api.ResponseInputItemParamOfMessage(append(parts, api.ResponseInputContentParamOfInputText(cmp.Or(m.Text, blank))), api.EasyInputMessageRoleUser)
		item.OfMessage.Type = api.EasyInputMessageTypeMessage
		return append(items, item)
	}
	for _, item := range replay(m, o.origin, "function_call", "call_id") {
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
