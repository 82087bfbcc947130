// Package prose writes Markdown that people will also read as plain text.
//
// It escapes less than delivery.Escape, which marks every sign: only what could start
// markup or a link.
package prose

import (
	"regexp"
	"strings"

	"aiflow/core/text/snip"
)

// Text returns one line that shows text as it is.
func Text(text string) string {
	text = strings.Join(strings.Fields(text), " ")
	// An underscore within a word, as in user_id, is no markup.
	text = regexp.MustCompile("[\\\\`*\\[\\]<&~|]|\\b_|_\\b").ReplaceAllString(text, `\$0`)
	text = strings.NewReplacer("://", `\://`, "www.", `www\.`).Replace(text)
	text = regexp.MustCompile(`^[#>+=-]`).ReplaceAllString(text, `\$0`)
	return regexp.MustCompile(`^(\d+)([.)])`).ReplaceAllString(text, `$1\$2`)
}

// Code returns one line that shows text in a fixed-width font.
func Code(text string) string { return snip.Code(strings.Join(strings.Fields(text), " ")) }

// Lines describes each of a list.
func Lines[T any](all []T, describe func(T) string) []string {
	lines := make([]string, len(all))
	for i, one := range all {
		lines[i] = describe(one)
	}
	return lines
}

// A Document leaves out its empty parts. All but headings are given as Markdown.
type Document struct{ parts []string }

// Paragraph adds a block of any kind.
func (d *Document) Paragraph(markdown string) {
	if markdown = strings.Trim(markdown, "\n"); markdown != "" {
		d.parts = append(d.parts, markdown)
	}
}

// Heading adds one of a level from 1.
func (d *Document) Heading(level int, text string) {
	d.Paragraph(strings.Repeat("#", level) + " " + Text(text))
}

// List adds a bullet for each item.
func (d *Document) List(items []string) {
	if len(items) > 0 {
		d.Paragraph("- " + strings.Join(items, "\n- "))
	}
}

// Section adds a list under a heading.
func (d *Document) Section(heading string, items []string) {
	if len(items) > 0 {
		d.Heading(2, heading)
		d.List(items)
	}
}

func (d *Document) String() string { return strings.Join(d.parts, "\n\n") + "\n" }
