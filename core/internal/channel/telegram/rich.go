package telegram

import (
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"
)

// richText returns the words of a rich message, a block to a line. It goes by the fields
// that hold text and not by type, so that a new kind of block loses nothing.
func richText(message json.RawMessage) string {
	var text strings.Builder
	writeBlock(&text, gjson.ParseBytes(message))
	return strings.TrimSpace(text.String())
}

func writeBlock(to *strings.Builder, block gjson.Result) {
	if label := block.Get("label").Str; label != "" {
		to.WriteString(label + " ")
	}
	line := func(fields ...string) {
		for _, field := range fields {
			if value := block.Get(field); value.Exists() {
				writeInline(to, value)
				to.WriteByte('\n')
			}
		}
	}
	line("summary", "text", "expression")
	for _, inner := range append(block.Get("items").Array(), block.Get("blocks").Array()...) {
		writeBlock(to, inner)
	}
	for _, row := range block.Get("cells").Array() {
		for _, cell := range row.Array() {
			to.WriteString("| ")
			writeInline(to, cell)
			to.WriteByte(' ')
		}
		to.WriteString("|\n")
	}
	line("caption", "credit")
}

func writeInline(to *strings.Builder, text gjson.Result) {
	switch {
	case text.IsArray():
		for _, piece := range text.Array() {
			writeInline(to, piece)
		}
	case text.IsObject():
		words := text.Get("[text,alternative_text,expression]")
		writeInline(to, words)
		if url := text.Get("url").Str; url != "" && url != words.Get("0").Str {
			to.WriteString(" (" + url + ")")
		}
	default:
		to.WriteString(text.Str)
	}
}
