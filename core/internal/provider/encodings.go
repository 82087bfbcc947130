package provider

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/openai/openai-go/v3/option"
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
	items   [][]byte
}

// A variant is all that a message's encoding depends on, beside the message.
type variant struct {
	origin string
	known  quirks
	marked bool
}

// encode returns the option with which a service of openai-go sends o: its settings, and under field
// the items of each message. marked are the places of those that end a cached prefix. It asks
// for a stream, or says outright that none is wanted: some gateways stream unless told.
func (o *outgoing) encode(settings func() json.Marshaler, field string, history []Message, marked []int,
	items func(m Message, marked bool) []json.Marshaler,
) (option.RequestOption, error) {
	e, v := cmp.Or(o.Encodings, &Encodings{}), variant{origin: o.origin, known: o.known}
	if key := (settingsKey{v, len(o.Tools) > 0, o.banned, o.Schema != nil, o.MaxOutput, o.Effort, o.format}); e.settingsOf != key {
		encoded, err := settings().MarshalJSON()
		if err != nil {
			return nil, err
		}
		e.settings, e.settingsOf = fmt.Appendf(encoded[:len(encoded)-1], `,"stream":%t,%q:[`, !o.known.has(noStream), field), key
	}
	e.entries = append(e.entries, make([]encoding, max(0, len(history)-len(e.entries)))...)
	list := make([][]byte, 0, len(history))
	for i, m := range history {
		entry := &e.entries[i]
		if v.marked = slices.Contains(marked, i); entry.variant != v || !entry.of.equal(m) {
			fresh := encoding{of: m, variant: v}
			for _, item := range items(m, v.marked) {
				raw, err := item.MarshalJSON()
				if err != nil {
					return nil, err
				}
				fresh.items = append(fresh.items, raw)
			}
			*entry = fresh
		}
		list = append(list, entry.items...)
	}
	return option.WithRequestBody("application/json", slices.Concat(e.settings, bytes.Join(list, []byte(",")), []byte("]}"))), nil
}

func (m Message) equal(other Message) bool {
	return m.Role == other.Role && m.Text == other.Text && m.CallID == other.CallID &&
		slices.Equal(m.Calls, other.Calls) && slices.Equal(m.Opaque, other.Opaque) && slices.Equal(m.Images, other.Images)
}
