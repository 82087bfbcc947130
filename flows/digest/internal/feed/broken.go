package feed

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"

	"github.com/mmcdole/gofeed"
)

// maxRootBytes bounds the root tag, which parseBroken reads again for every item.
const maxRootBytes = 2048

// parseBroken reads a document that is not XML one item at a time, each in a root
// of its own, and says what it could not save.
func parseBroken(root string, text []byte) (parsed *gofeed.Feed, damage string) {
	// XML forbids control characters even by number.
	text = regexp.MustCompile(`&#(0*([12]?\d|3[01])|[xX]0*1?[[:xdigit:]]);`).ReplaceAll(text, []byte(" "))
	tag := "item"
	if root == "feed" {
		tag = "entry"
	}
	open := text[:bytes.IndexByte(text, '>')+1]
	if len(open) > maxRootBytes || len(open) == 0 {
		return &gofeed.Feed{}, ""
	}
	name := bytes.Fields(open[1 : len(open)-1])[0]
	end := slices.Concat([]byte("</"), name, []byte(">"))
	if root == "rss" {
		open, end = slices.Concat(open, []byte("<channel>")), slices.Concat([]byte("</channel>"), end)
	}
	fields := regexp.MustCompile(`(?s)(<(?:title|description|summary)\b[^<>]*>)(.*?)(</(?:title|description|summary)>)`)
	escape := func(field []byte) []byte {
		parts := fields.FindSubmatch(field)
		if bytes.Contains(parts[2], []byte("<![CDATA[")) {
			return field
		}
		inner := bytes.ReplaceAll(bytes.ReplaceAll(parts[2], []byte("<"), []byte("&lt;")), []byte(">"), []byte("&gt;"))
		return slices.Concat(parts[1], inner, parts[3])
	}

	starts := regexp.MustCompile(`<`+tag+`[\s>]`).FindAllIndex(text, -1)
	if len(starts) == 0 {
		return &gofeed.Feed{}, ""
	}
	// The parser closes whatever the head leaves open when it meets the end tag.
	parsed, err := parseXML(root, slices.Concat(fields.ReplaceAllFunc(text[:starts[0][0]], escape), end))
	if err != nil {
		parsed = &gofeed.Feed{}
	}
	lost := 0
	for i, start := range starts {
		piece := text[start[0]:]
		if i+1 < len(starts) {
			piece = text[start[0]:starts[i+1][0]]
		}
		piece, _, whole := bytes.Cut(piece, []byte("</"+tag+">"))
		piece = slices.Concat(open, piece, []byte("</"+tag+">"), end)
		one, err := parseXML(root, piece)
		if err != nil {
			one, err = parseXML(root, fields.ReplaceAllFunc(piece, escape))
		}
		// A last item that was cut short would pass for whole, with half a link.
		if err != nil || !whole && i+1 == len(starts) {
			lost++
			continue
		}
		parsed.Items = append(parsed.Items, one.Items...)
	}
	if lost > 0 {
		damage = fmt.Sprintf("%d of its %d items could not be read: the XML is broken", lost, len(starts))
	}
	return parsed, damage
}
