package provider

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"
)

// origin identifies the model behind one API of its server, without revealing
// the address. An Opaque goes back only to its origin.
func (m *modelState) origin(path string) string {
	return fingerprint(m.server.BaseURL + "/" + path + "\n" + m.id)
}

func fingerprint(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}

// An echo is the Opaque part of a message whose server wants it back whole:
// signed reasoning is valid only unchanged, and in its place among the rest.
type echo struct {
	Origin string            `json:"origin"`
	Parts  []json.RawMessage `json:"parts"`
}

func (e echo) seal() json.RawMessage {
	sealed, _ := json.Marshal(e) // cannot fail: its parts come from valid JSON
	return sealed
}

// replay returns the parts of m as its origin wrote them, or nil for any other
// reader. Parts of callType get the ids that their calls have now, at idField.
func replay(m Message, origin, callType, idField string) []json.RawMessage {
	var kept echo
	if json.Unmarshal(m.Opaque, &kept) != nil || kept.Origin != origin {
		return nil
	}
	calls := m.Calls
	for i, part := range kept.Parts {
		if gjson.GetBytes(part, "type").Str == callType && len(calls) > 0 {
			kept.Parts[i], _ = sjson.SetBytes(part, idField, portableID(calls[0].ID)) // the path is a plain name
			calls = calls[1:]
		}
	}
	return kept.Parts
}

// withoutEchoes returns a copy of the history that holds no Opaque.
func withoutEchoes(history []Message) []Message {
	history = slices.Clone(history)
	for i := range history {
		history[i].Opaque = nil
	}
	return history
}

// portableID returns a call's id in a form that every API takes, since after a
// fallback it may be another server's, such as "functions.search:0".
func portableID(id string) string {
	const longest, allowed = 64, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
	if len(id) <= longest && strings.Trim(id, allowed) == "" {
		return id
	}
	return "call_" + fingerprint(id)
}

// echoArguments returns a JSON object, which is all that some servers take
// back, and still lets the model see what it wrote.
func echoArguments(arguments string) string {
	arguments = orEmptyObject(arguments)
	if arguments[0] == '{' && json.Valid([]byte(arguments)) {
		return arguments
	}
	return `{"malformed_arguments":` + quote(arguments) + "}"
}

func quote(s string) string { return string(gjson.AppendJSONString(nil, s)) }
