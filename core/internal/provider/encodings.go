package provider

import (
	"encoding/json"
	"fmt"
	"slices"
)

// Encodings keep a conversation's messages as they were last sent. Every request repeats the
// history, and openai-go takes longer to encode that than all the rest of a turn's call.
// The zero value is ready. It is not for concurrent use.
type Encodings struct {
	entries []encoding
	// settings are all of the last request but its history, which followed from settingsOf.
	settings   []byte
	settingsOf settingsKey
}

type settingsKey struct {
	variant
	// A conversation's tools and schema stay the same, but are not always sent.
	tools, banned, schema bool
	maxOutput             int
	effort                Effort
	format                string
}

type encoding struct {
	of      Message
	variant variant
	items   []byte
}

// A variant is all that a message's encoding depends on, beside the message.
type variant struct {
	origin string
	known  quirks
	marked bool
}

// list returns a JSON list of the items that encode makes of each message. e may be nil.
func (e *Encodings) list(history []Message, variantAt func(int) variant, encode func(Message, variant) []json.Marshaler) ([]byte, error) {
	if e == nil {
		e = &Encodings{}
	}
	e.entries = append(e.entries, make([]encoding, max(0, len(history)-len(e.entries)))...)
	size := 0
	for i, m := range history {
		entry, v := &e.entries[i], variantAt(i)
		if entry.variant != v || !entry.of.equal(m) {
			*entry = encoding{}
			var items []byte
			for _, item := range encode(m, v) {
				raw, err := item.MarshalJSON()
				if err != nil {
					return nil, err
				}
				items = append(append(items, ','), raw...)
			}
			*entry = encoding{m, v, items}
		}
		size += len(entry.items)
	}
	list := make([]byte, 0, size+2)
	for _, entry := range e.entries[:len(history)] {
		list = append(list, entry.items...)
	}
	if size == 0 {
		return []byte("[]"), nil
	}
	list[0] = '['
	return append(list, ']'), nil
}

func (m Message) equal(other Message) bool {
	return m.Role == other.Role && m.Text == other.Text && m.CallID == other.CallID &&
		slices.Equal(m.Calls, other.Calls) && slices.Equal(m.Opaque, other.Opaque)
}

// body joins a history that list has encoded with the rest of its request, which is encoded
// anew only if it may have changed. It asks for a stream, or says outright that none is
// wanted: some gateways stream unless told. e may be nil.
func (e *Encodings) body(req Request, sent wording, v variant, settings func() json.Marshaler, field string, history []byte) ([]byte, error) {
	key := settingsKey{v, sent.tools, sent.banned, req.Schema != nil, req.MaxOutput, sent.effort, sent.format}
	if e == nil {
		e = &Encodings{}
	}
	if e.settings == nil || e.settingsOf != key {
		encoded, err := settings().MarshalJSON()
		if err != nil {
			return nil, err
		}
		e.settings, e.settingsOf = fmt.Appendf(encoded[:len(encoded)-1], `,"stream":%t,%q:`, !v.known.has(noStream), field), key
	}
	return slices.Concat(e.settings, history, []byte("}")), nil
}
