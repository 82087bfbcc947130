package provider

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

const (
	formatSchema = "json_schema"
	formatObject = "json_object"
)

func (req Request) takesAnswer(tool ToolSpec) bool { return bytes.Equal(tool.Schema, req.Schema) }

// forbidden returns the retired tools, apart from the one that takes the answer.
func (req Request) forbidden() []ToolSpec {
	return slices.DeleteFunc(slices.Clone(req.Retired), req.takesAnswer)
}

func isClaude(model string) bool { return strings.Contains(strings.ToLower(model), "claude") }

// showsFormat says whether a model reads the schema of its response format. The servers of open
// models only hold the output to it, so their models would never see a field's description.
func (e *endpoint) showsFormat(model string) bool {
	name := strings.ToLower(model[strings.LastIndexByte(model, '/')+1:])
	closed := isClaude(name) || strings.HasPrefix(name, "gemini-") || strings.HasPrefix(name, "gpt-") && !strings.HasPrefix(name, "gpt-oss")
	return !e.local.Load() && (closed || e.hostsOpenAI())
}

// withSchema states the schema in a prompt. json_object demands the word "JSON" there.
func withSchema(prompt string, schema json.RawMessage) string {
	if schema == nil {
		return prompt
	}
	return strings.TrimSpace(prompt + "\n\nReply with JSON only, matching this schema:\n" + string(schema))
}

func formatFor(api string, schema json.RawMessage, known quirks) string {
	switch {
	case gjson.GetBytes(schema, "type").Str != "object" || known.has(noJSONObject): // both formats need an object
		return ""
	case api == messagesPath && (known.has(noJSONSchema) || !strict(schema)): // it has no lenient mode
		return ""
	case known.has(noJSONSchema):
		return formatObject
	}
	return formatSchema
}

func strict(schema json.RawMessage) bool { return fitsStrictMode(gjson.ParseBytes(schema)) }

// schemaFields gives a schema in the form that openai-go takes. Its values stay raw, because
// a model writes an object's properties in their order, and a map would sort them.
func schemaFields(schema json.RawMessage) extension {
	fields := extension{}
	gjson.ParseBytes(schema).ForEach(func(key, value gjson.Result) bool {
		fields[key.Str] = json.RawMessage(value.Raw)
		return true
	})
	return fields
}

// fitsStrictMode reports whether OpenAI takes the schema with strict set: every
// object is closed and requires all its properties, and no keyword is unusual.
func fitsStrictMode(schema gjson.Result) bool {
	keywords := schema.Map()
	for keyword := range keywords {
		switch keyword {
		case "type", "description", "enum", "items", "properties", "required", "additionalProperties":
		default:
			return false
		}
	}
	switch keywords["type"].Str {
	case "string", "number", "integer", "boolean":
		return true
	case "array":
		return fitsStrictMode(keywords["items"])
	case "object":
		properties := keywords["properties"].Map()
		for _, property := range properties {
			if !fitsStrictMode(property) {
				return false
			}
		}
		return keywords["additionalProperties"].Type == gjson.False && len(keywords["required"].Array()) == len(properties)
	}
	return false
}
