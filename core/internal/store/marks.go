package store

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
)

// MarkState is the name under which the state has buttons' marks, by their Data. No flow can have it.
const MarkState = "/buttons"

// A Mark is what has become of a button since it was offered.
type Mark struct {
	Chosen  bool `json:"chosen,omitempty"`
	Removed bool `json:"removed,omitempty"`
	// Outcome is Markdown, to show with the report that has the button.
	Outcome string `json:"outcome,omitempty"`
}

// Label returns a button's label as it is to be shown.
func (m Mark) Label(label string) string {
	if m.Chosen {
		return label + " ✓"
	}
	return label
}

// NewButton returns the button that starts a flow. It has the same Data wherever it is offered.
func NewButton(flow string, args []string) Button {
	encoded, _ := json.Marshal(args) // strings always marshal
	sum := sha256.Sum256(append([]byte(flow+"\x00"), encoded...))
	return Button{Data: base64.RawURLEncoding.EncodeToString(sum[:18]), Flow: flow, Args: string(encoded)}
}

// Mark returns the mark of the button with this Data, which is zero for most.
func (r Reader) Mark(data string) (mark Mark, err error) {
	entries, err := r.State(MarkState, data)
	if err != nil || len(entries) == 0 {
		return mark, err
	}
	err = json.Unmarshal([]byte(entries[0].Value), &mark)
	return mark, err
}
