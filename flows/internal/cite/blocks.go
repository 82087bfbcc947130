package cite

import (
	"slices"
	"strings"
)

type blockKind int

const (
	paragraph blockKind = iota
	listItem
	heading
	table
	blockQuote
	codeBlock
)

// A block is a part of a Markdown text that is judged by itself.
type block struct {
	kind blockKind
	text string
	// tight says that no empty line comes before it.
	tight bool
}

var (
	fencePattern   = pattern("^\\s*(?:(```+)[^`]*|(~~~+).*)$")
	itemPattern    = pattern(`^\s*(?:[-*+•]|\d{1,9}[.)])\s+`)
	quotePattern   = pattern(`(?m)^[ \t]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+)*>[> \t]*`)
	headingPattern = pattern(`^\s*(?:#{1,6}\s.*|\*\*[^*.]{1,60}\*\*:?|[-*_=\s]{3,})\s*$`)
	// A model's own list of sources gives way to the one that code renders.
	bibliographyPattern = pattern(`(?i)^[#*_\s]*(?:sources?|references?|citations?|bibliography)[*_:\s]*(?:$|\n)`)
	wrappedPattern      = pattern("(?s)^```(?:markdown|md)\n(.*)\n```$")
)

func split(text string) []block {
	lines := strings.Split(wrappedPattern().ReplaceAllString(text, "$1"), "\n")
	var blocks []block
	for i, tight := 0, false; i < len(lines); {
		if strings.TrimSpace(lines[i]) == "" {
			i, tight = i+1, false
			continue
		}
		kind := kindOf(lines[i])
		size := blockLines(kind, lines[i:])
		blocks = append(blocks, block{kind: kind, text: strings.Join(lines[i:i+size], "\n"), tight: tight})
		i, tight = i+size, true
	}
	return blocks
}

func kindOf(line string) blockKind {
	switch {
	case fencePattern().MatchString(line):
		return codeBlock
	case quotePattern().MatchString(line):
		return blockQuote
	case headingPattern().MatchString(line):
		return heading
	case itemPattern().MatchString(line):
		return listItem
	case strings.HasPrefix(strings.TrimSpace(line), "|"):
		return table
	}
	return paragraph
}

// blockLines counts the lines of the block that starts at the first.
func blockLines(kind blockKind, lines []string) int {
	switch kind {
	case heading:
		return 1
	case codeBlock:
		return fencedLines(lines)
	}
	for n := 1; n < len(lines); n++ {
		next := kindOf(lines[n])
		if strings.TrimSpace(lines[n]) == "" || next != paragraph && (next != kind || kind == listItem) {
			return n
		}
	}
	return len(lines)
}

// fencedLines ends the code at its closing fence, or with the list item that holds it.
func fencedLines(lines []string) int {
	opening := fencePattern().FindStringSubmatch(lines[0])
	fence := opening[1] + opening[2]
	indented := strings.HasPrefix(lines[0], "  ")
	for n := 1; n < len(lines); n++ {
		line := strings.TrimSpace(lines[n])
		if strings.HasPrefix(line, fence) && strings.Trim(line, fence[:1]) == "" {
			return n + 1
		}
		if indented && line != "" && strings.HasPrefix(lines[n], line) {
			return n
		}
	}
	return len(lines)
}

// withoutBibliography drops each heading such as "Sources" with its list, unless
// that makes a claim, as a section on the sources of a vitamin does.
func withoutBibliography(blocks []block, claims func(block) bool) (kept []block, dropped int) {
	for i := 0; i < len(blocks); {
		b, end := blocks[i], i+1
		titled := b.kind != codeBlock && bibliographyPattern().MatchString(b.text)
		for titled && end < len(blocks) && isEntry(blocks[end]) {
			end++
		}
		_, entries, _ := strings.Cut(b.text, "\n")
		if titled && (end > i+1 || isEntry(block{text: entries})) && !slices.ContainsFunc(blocks[i:end], claims) {
			dropped++
		} else {
			kept = append(kept, blocks[i:end]...)
		}
		i = end
	}
	return kept, dropped
}

func isEntry(b block) bool {
	return b.kind == listItem || b.kind == paragraph && (strings.HasPrefix(b.text, "[") || strings.HasPrefix(b.text, "http"))
}

func join(blocks []block) string {
	var out strings.Builder
	for _, b := range blocks {
		if !b.tight {
			out.WriteString("\n")
		}
		out.WriteString(b.text + "\n")
	}
	return strings.TrimSpace(out.String())
}
