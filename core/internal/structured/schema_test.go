package structured

import (
	"strings"
	"testing"
)

func schemaOf[T any](t testing.TB) *Schema[T] {
	t.Helper()
	s, err := For[T]()
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestSchemaIsPlainAndInFieldOrder(t *testing.T) {
	type shared struct {
		Zone string `json:"zone" jsonschema:"Where."`
	}
	type sample struct {
		shared
		Tags   []string `json:"tags" enum:"a, b"`
		Count  *int     `json:"count,omitempty"`
		Extra  any      `json:"extra,omitzero"`
		Hidden string   `json:"-"`
	}
	want := `{"type":"object","properties":{"zone":{"type":"string","description":"Where."},` +
		`"tags":{"type":"array","items":{"type":"string","enum":["a","b"]}},"count":{"type":"integer"},` +
		`"extra":{"description":"Any JSON value."}},"required":["zone","tags"],"additionalProperties":false}`
	if got := string(schemaOf[sample](t).JSON()); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if got := string(schemaOf[struct{}](t).JSON()); !strings.Contains(got, `"properties":{}`) {
		t.Errorf("a struct without fields gave %s", got)
	}
}

func TestRefusesWhatItCannotDescribe(t *testing.T) {
	type tree struct{ Children []tree }
	if _, err := For[tree](); err == nil {
		t.Error("accepted a recursive type")
	}
	type rated struct {
		Stars int `enum:"1,2"`
	}
	if _, err := For[rated](); err == nil || !strings.Contains(err.Error(), "Stars") {
		t.Errorf("an enum on a number gave %v", err)
	}
}
