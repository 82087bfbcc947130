package structured

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"aiflow/core/text/snip"
)

// maxQuoted bounds how much of the model's own text an error repeats.
const maxQuoted = 40

// conform returns value in the form that s asks for, or says what is wrong at
// path. It stands in for the library's validator, which neither converts nor
// words its errors for a model.
func conform(s *jsonschema.Schema, value any, path string) (any, error) {
	if text, ok := value.(string); ok && s.Type != "string" && s.Type != "" {
		if decoded, err := decode(text); err == nil && decoded != nil {
			value = decoded
		}
	}
	switch s.Type {
	case "object":
		return conformObject(s, value, path)
	case "array":
		return conformList(s, value, path)
	case "string":
		return conformString(s, value, path)
	case "integer", "number":
		return conformNumber(s, value, path)
	case "boolean":
		if _, ok := value.(bool); !ok {
			return nil, mismatch(path, "true or false", value)
		}
	}
	return value, nil
}

func conformObject(s *jsonschema.Schema, value any, path string) (any, error) {
	given, ok := value.(map[string]any)
	if !ok {
		return nil, mismatch(path, "an object", value)
	}
	names, isMap := s.PropertyOrder, s.Properties == nil
	if isMap {
		names = slices.Sorted(maps.Keys(given))
	}
	out := make(map[string]any, len(names))
	for _, name := range names {
		property, required := s.Properties[name], slices.Contains(s.Required, name)
		field, present := lookUp(given, name)
		at := strings.TrimPrefix(path+"."+snip.Start(name, maxQuoted), ".")
		switch {
		case isMap:
			property = s.AdditionalProperties
		case required && !present:
			return nil, fmt.Errorf("field %q is missing", at)
		case !required && field == nil,
			!required && field == "" && (property.Type != "string" || property.Enum != nil):
			continue // the model's way to leave it out
		}
		var err error
		if out[name], err = conform(property, field, at); err != nil {
			return nil, err
		}
	}
	return out, nil
}

// lookUp finds a key, in another case if that is unambiguous.
func lookUp(object map[string]any, name string) (any, bool) {
	if value, ok := object[name]; ok {
		return value, true
	}
	var found []any
	for key, value := range object {
		if strings.EqualFold(key, name) {
			found = append(found, value)
		}
	}
	if len(found) != 1 {
		return nil, false
	}
	return found[0], true
}

func conformList(s *jsonschema.Schema, value any, path string) (any, error) {
	given, ok := value.([]any)
	if !ok && value != nil {
		return nil, mismatch(path, "a list", value)
	}
	if s.MinItems != nil && len(given) != *s.MinItems { // a Go array
		return nil, fmt.Errorf("%s must have %d items, not %d", subject(path), *s.MinItems, len(given))
	}
	out := make([]any, len(given))
	for i, item := range given {
		var err error
		if out[i], err = conform(s.Items, item, path+"["+strconv.Itoa(i)+"]"); err != nil {
			return nil, err
		}
	}
	return out, nil
}

func conformString(s *jsonschema.Schema, value any, path string) (any, error) {
	if number, ok := value.(json.Number); ok {
		value = number.String()
	}
	text, ok := value.(string)
	if !ok {
		return nil, mismatch(path, "a string", value)
	}
	if s.Enum == nil || slices.Contains(s.Enum, value) {
		return text, nil
	}
	allowed := make([]string, len(s.Enum))
	for i, option := range s.Enum {
		if allowed[i] = fmt.Sprint(option); strings.EqualFold(allowed[i], strings.TrimSpace(text)) {
			return option, nil
		}
	}
	return nil, mismatch(path, "one of "+strings.Join(allowed, ", "), value)
}

func conformNumber(s *jsonschema.Schema, value any, path string) (any, error) {
	number, _ := value.(json.Number)
	n, err := number.Float64()
	switch {
	case err != nil:
		return nil, mismatch(path, "a number", value)
	case s.Minimum != nil && n < *s.Minimum:
		return nil, mismatch(path, fmt.Sprintf("at least %.0f", *s.Minimum), value)
	case s.Maximum != nil && n > *s.Maximum:
		return nil, mismatch(path, fmt.Sprintf("at most %.0f", *s.Maximum), value)
	case s.Type == "number" || !strings.ContainsAny(number.String(), ".eE"):
		return number, nil
	case n != math.Trunc(n) || math.Abs(n) >= 1<<53:
		return nil, mismatch(path, "a whole number", value)
	}
	return int64(n), nil
}

func mismatch(path, want string, got any) error {
	var shown string
	switch got := got.(type) {
	case nil:
		shown = "null"
	case map[string]any:
		shown = "an object"
	case []any:
		shown = "a list"
	case string:
		shown = strconv.Quote(snip.Start(got, maxQuoted))
	default:
		shown = snip.Start(fmt.Sprint(got), maxQuoted)
	}
	return fmt.Errorf("%s must be %s, not %s", subject(path), want, shown)
}

func subject(path string) string {
	if path == "" {
		return "the JSON"
	}
	return "field " + strconv.Quote(path)
}
