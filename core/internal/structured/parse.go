package structured

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"aiflow/core/text/snip"
)

var (
	errNoJSON = errors.New("no JSON found; send only JSON that matches the schema")
	errCutOff = errors.New("the JSON is cut off, or a quote or bracket is not closed; send it again in full, shorter if need be")
)

// Parse reads a T from a model's text: bare JSON, or JSON in fences or prose.
// Its error is short, names the field, and is meant for the model. It takes
// time linear in the text.
func (s *Schema[T]) Parse(text string) (T, error) {
	var result, zero T
	value, err := read(s.root, text)
	if err != nil {
		return zero, err
	}
	clean, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(clean, &result)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return zero, fmt.Errorf("field %q cannot hold %s", snip.Start(mismatch.Field, maxQuoted), snip.Start(mismatch.Value, maxQuoted))
	}
	if err != nil {
		return zero, fmt.Errorf("a value has the wrong format: %.200s", err.Error())
	}
	return result, nil
}

// read returns the value in text that conforms to s.
func read(s *jsonschema.Schema, text string) (any, error) {
	text = strings.TrimSpace(strings.TrimPrefix(text, "\ufeff"))
	if s.Type != "object" && s.Type != "array" {
		return readScalar(s, text)
	}
	var encoded string
	if bare := unfence(text); strings.HasPrefix(bare, `"`) && json.Unmarshal(repair(bare), &encoded) == nil {
		text = encoded
	}
	if (text == "" || text == "null") && s.Properties != nil && len(s.Properties) == 0 {
		text = "{}"
	}

	spans, cutOff := findSpans(text)
	if cutOff {
		return nil, errCutOff
	}
	// The last fit wins, as a model's drafts and echoes of the schema come
	// first. With no fit, the longest span is the likeliest attempt.
	failure, longest := errNoJSON, 0
	for _, span := range slices.Backward(spans) {
		if !span.alone && span.text[0] == '[' && s.Type == "object" {
			continue // a citation mark, say
		}
		value, err := decode(span.text)
		if err == nil {
			if value, err = conformRoot(s, value); err == nil {
				return value, nil
			}
		}
		if len(span.text) > longest {
			failure, longest = err, len(span.text)
		}
	}
	return nil, failure
}

// readScalar also takes bare words, which is how models write a lone string.
func readScalar(s *jsonschema.Schema, text string) (any, error) {
	if text == "" {
		return nil, errNoJSON
	}
	value, err := decode(unfence(text))
	if _, quoted := value.(string); err != nil || s.Type == "string" && !quoted {
		value = text
	}
	return conformRoot(s, value)
}

// conformRoot is conform, but sees through a wrapper that was added or left out.
func conformRoot(s *jsonschema.Schema, value any) (any, error) {
	if list, ok := value.([]any); ok && len(s.Properties) == 1 {
		if name := s.PropertyOrder[0]; s.Properties[name].Type == "array" {
			value = map[string]any{name: list}
		}
	}
	result, err := conform(s, value, "")
	wrapper, _ := value.(map[string]any)
	if len(wrapper) != 1 {
		return result, err
	}
	for key, inner := range wrapper {
		isField := slices.ContainsFunc(s.PropertyOrder, func(name string) bool { return strings.EqualFold(name, key) })
		if inner == nil || err == nil && (isField || s.Properties == nil) {
			break
		}
		_, isObject := inner.(map[string]any)
		unwrapped, innerErr := conform(s, inner, "")
		switch {
		case isField && (innerErr != nil || len(s.Required) == 0):
			// With nothing required any object fits, so a fit proves nothing.
		case innerErr == nil || isObject:
			return unwrapped, innerErr
		}
	}
	return result, err
}

// decode reads exactly one JSON value, keeping the digits of its numbers.
func decode(text string) (any, error) {
	repaired := repair(text)
	decoder := json.NewDecoder(bytes.NewReader(repaired))
	decoder.UseNumber()
	var value any
	err := decoder.Decode(&value)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		near := repaired[max(0, syntax.Offset-maxQuoted):min(int(syntax.Offset), len(repaired))]
		return nil, fmt.Errorf("invalid JSON at the end of `%s`: %w", bytes.ToValidUTF8(near, nil), err)
	}
	if err != nil {
		return nil, errCutOff
	}
	if len(bytes.TrimSpace(repaired[decoder.InputOffset():])) > 0 {
		return nil, errNoJSON
	}
	return value, nil
}
