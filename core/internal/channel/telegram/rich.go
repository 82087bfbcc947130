package telegram

import (
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"
)

// richSpans returns the words of a rich message, a block to a line. It goes by the fields
// that hold text and not by type, so that a new kind of block loses nothing.
func richSpans(message json.RawMessage) []span {
	var w richWriter
	w.block(gjson.ParseBytes(message))
	return w.spans
}

type richWriter struct {
	spans  []span
	quoted bool
}

func (w *richWriter) write(text string) {
	w.spans = append(w.spans, span{text: text, quoted: w.quoted})
}

func (w *richWriter) block(block gjson.Result) {
	defer func(outside bool) { w.quoted = outside }(w.quoted)
	w.quoted = w.quoted || quotes(block.Get("type").Str)
	if label := block.Get("label").Str; label != "" {
		w.write(label + " ")
	}
	line := func(fields ...string) {
		for _, field := range fields {
			if value := block.Get(field); value.Exists() {
				w.inline(value)
				w.write("\n")
			}
		}
	}
	line("summary", "text", "expression")
	for _, inner := range append(block.Get("items").Array(), block.Get("blocks").Array()...) {
		w.block(inner)
	}
	for _, row := range block.Get("cells").Array() {
		for _, cell := range row.Array() {
			w.write("| ")
			w.inline(cell)
			w.write(" ")
		}
		w.write("|\n")
	}
	line("caption", "credit")
}

func (w *richWriter) inline(text gjson.Result) {
	switch {
	case text.IsArray():
		for _, piece := range text.Array() {
			w.inline(piece)
		}
	case text.IsObject():
		start := len(w.spans)
		w.inline(text.Get("[text,alternative_text,expression]"))
		if url := text.Get("url").Str; url != "" {
			var words strings.Builder
			for _, s := range w.spans[start:] {
				words.WriteString(s.text)
			}
			w.spans = append(w.spans[:start], span{text: words.String(), url: url, quoted: w.quoted})
		}
	default:
		w.write(text.Str)
	}
}
