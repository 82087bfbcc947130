// Package structured describes a Go type to a model and reads the model's JSON
// back into it.
//
// Reading forgives slips of form that leave the meaning plain. It never supplies
// content: what is missing, cut off or ambiguous is an error, worded so that the
// model can correct itself.
package structured

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// A Schema describes T. It is safe for concurrent use.
type Schema[T any] struct {
	root *jsonschema.Schema
	json json.RawMessage
}

// For derives the schema of T. A field is required unless it has omitempty or
// omitzero. The tag jsonschema:"..." describes a field, and enum:"a,b" lists the
// values of a string or of a list of strings.
func For[T any]() (*Schema[T], error) {
	root, err := jsonschema.For[T](&jsonschema.ForOptions{
		TypeSchemas: map[reflect.Type]*jsonschema.Schema{reflect.TypeFor[json.RawMessage](): {}},
	})
	if err != nil {
		return nil, fmt.Errorf("derive schema: %w", err)
	}
	if err := refine(root, reflect.TypeFor[T]()); err != nil {
		return nil, fmt.Errorf("derive schema of %s: %w", reflect.TypeFor[T](), err)
	}
	encoded, err := json.Marshal(root)
	if err != nil {
		return nil, fmt.Errorf("encode schema: %w", err)
	}
	return &Schema[T]{root: root, json: encoded}, nil
}

// JSON returns the compact schema, with properties in field order. The caller
// must not change it.
func (s *Schema[T]) JSON() json.RawMessage { return s.json }

// refine adds enums, and removes the forms that some servers refuse: lists of
// types, the schema "true", and objects without properties.
func refine(s *jsonschema.Schema, t reflect.Type) error {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if i := slices.IndexFunc(s.Types, func(name string) bool { return name != "null" }); i >= 0 {
		s.Type = s.Types[i]
	}
	s.Types = nil
	switch {
	case s.Type == "" && s.Description == "":
		s.Description = "Any JSON value."
	case s.Type == "array":
		return refine(s.Items, t.Elem())
	case s.Type == "object" && t.Kind() == reflect.Map:
		return refine(s.AdditionalProperties, t.Elem())
	case s.Type == "object":
		return refineFields(s, t)
	}
	return nil
}

func refineFields(s *jsonschema.Schema, t reflect.Type) error {
	if s.Properties == nil {
		s.Properties = map[string]*jsonschema.Schema{}
	}
	fields := map[string]reflect.StructField{}
	for _, field := range reflect.VisibleFields(t) {
		if tag := field.Tag.Get("json"); field.IsExported() && !field.Anonymous && tag != "-" {
			name, _, _ := strings.Cut(tag, ",")
			fields[cmp.Or(name, field.Name)] = field
		}
	}
	for _, name := range s.PropertyOrder {
		property, field := s.Properties[name], fields[name]
		if err := refine(property, field.Type); err != nil {
			return err
		}
		values, ok := field.Tag.Lookup("enum")
		if !ok {
			continue
		}
		if property.Type == "array" {
			property = property.Items
		}
		if property.Type != "string" || values == "" {
			return fmt.Errorf("field %s: enum needs values, on a string or a list of strings", field.Name)
		}
		for value := range strings.SplitSeq(values, ",") {
			property.Enum = append(property.Enum, strings.TrimSpace(value))
		}
	}
	return nil
}
