package provider

import (
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"
)

// A part is a JSON object of a reply whose texts arrive in pieces. All else in it stays
// as the server wrote it, since signed reasoning is valid only unchanged.
type part struct {
	raw   []byte
	texts []*partText
}

type partText struct {
	field string
	strings.Builder
}

func (p *part) get(field string) gjson.Result { return gjson.GetBytes(p.raw, field) }

// text returns the field's text so far, to read or to add to.
func (p *part) text(field string) *strings.Builder {
	for _, t := range p.texts {
		if t.field == field {
			return &t.Builder
		}
	}
	t := &partText{field: field}
	t.WriteString(p.get(field).Str)
	p.texts = append(p.texts, t)
	return &t.Builder
}

func (p *part) set(field, raw string) {
	p.raw, _ = sjson.SetRawBytes(p.raw, field, []byte(raw)) // the path is a plain name
}

func (p *part) json() json.RawMessage {
	for _, t := range p.texts {
		p.set(t.field, quote(t.String()))
	}
	p.texts = nil
	return p.raw
}

// A partList gathers the reasoning that a gateway passes on as a list of objects.
type partList []*part

// add takes the list in one chunk, and returns the bytes of text in it.
func (l *partList) add(pieces gjson.Result) (written int) {
	if !pieces.IsArray() {
		return 0
	}
	for _, piece := range pieces.Array() {
		if !piece.IsObject() {
			continue
		}
		field := map[string]string{"thinking": "thinking", "reasoning.text": "text", "reasoning.summary": "summary"}[piece.Get("type").Str]
		text, signature := piece.Get(field).Str, piece.Get("signature")
		last := l.continued(piece)
		if last == nil || field == "" {
			*l, written = append(*l, &part{raw: []byte(piece.Raw)}), written+max(len(text), 1)
			continue
		}
		// Some versions of LiteLLM repeat the whole text beside its signature.
		if sofar := last.text(field); signature.Str == "" || text != sofar.String() {
			sofar.WriteString(text)
			written += len(text)
		}
		if signature.Str != "" {
			last.set("signature", signature.Raw)
		}
	}
	return written
}

// continued returns the part that a piece belongs to. A signature ends its part.
func (l partList) continued(piece gjson.Result) *part {
	if len(l) == 0 {
		return nil
	}
	last := l[len(l)-1]
	if last.get("type").Str != piece.Get("type").Str || last.get("index").Raw != piece.Get("index").Raw || last.get("signature").Str != "" {
		return nil
	}
	return last
}

func (l partList) json() json.RawMessage {
	if len(l) == 0 {
		return nil
	}
	parts := make([]string, len(l))
	for i, p := range l {
		parts[i] = string(p.json())
	}
	return json.RawMessage("[" + strings.Join(parts, ",") + "]")
}
