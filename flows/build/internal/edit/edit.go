// Package edit turns what a model wrote into a file's new content, or refuses it.
//
// A model sees every file with LF line ends and no byte order mark. An edit gives
// the file back the ones that it had. Errors are worded for the model.
package edit

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"regexp"
	"strings"
	"unicode/utf8"
)

const bom = "\ufeff"

// Text returns a file as a model sees it.
func Text(data []byte) string {
	return strings.ReplaceAll(strings.TrimPrefix(string(data), bom), "\r\n", "\n")
}

// Lines splits text, and counts no line after the last line end.
func Lines(text string) []string {
	if text == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(text, "\n"), "\n")
}

// Whole returns content as the new state of a file. old is nil for a new one.
func Whole(name string, old []byte, content string) ([]byte, error) {
	content = unfence(name, Text([]byte(content)))
	if err := complete(Text(old), content); err != nil {
		return nil, err
	}
	if content != "" && !strings.HasSuffix(content, "\n") {
		content += "\n"
	}
	return AsWritten(old, content), nil
}

// AsWritten gives text the byte order mark and the line ends that old has.
func AsWritten(old []byte, text string) []byte {
	if bytes.HasPrefix(old, []byte(bom)) {
		text = bom + text
	}
	return append([]byte{}, endLinesAs(old, text)...)
}

// Span returns old with its lines first to last, counted from 1, replaced by content.
func Span(name string, old []byte, first, last int, content string) ([]byte, error) {
	content = unfence(name, Text([]byte(content)))
	if err := complete(Text(old), content); err != nil {
		return nil, err
	}
	return splice(old, first-1, last, Lines(content)), nil
}

// splice leaves every other line byte for byte, whatever its line end.
func splice(old []byte, from, to int, lines []string) []byte {
	rest, marked := strings.CutPrefix(string(old), bom)
	kept := strings.SplitAfter(rest, "\n")
	middle := ""
	if len(lines) > 0 {
		middle = endLinesAs(old, strings.Join(lines, "\n")+"\n")
	}
	text := strings.Join(kept[:from], "") + middle + strings.Join(kept[to:], "")
	if marked {
		text = bom + text
	}
	return append([]byte{}, text...)
}

func endLinesAs(old []byte, text string) string {
	if 2*bytes.Count(old, []byte("\r\n")) > bytes.Count(old, []byte("\n")) {
		return strings.ReplaceAll(text, "\n", "\r\n")
	}
	return text
}

// unfence strips a fence around all of the text. A Markdown file may begin and end
// with code of its own, so there it strips only one that is marked as Markdown.
func unfence(name, text string) string {
	lines := Lines(strings.TrimSpace(text))
	if len(lines) < 2 {
		return text
	}
	fence, tag := openingFence(lines[0])
	if fence == "" || strings.TrimSpace(lines[len(lines)-1]) != fence || isMarkdown(name) && tag != "md" && tag != "markdown" {
		return text
	}
	return joinLines(lines[1 : len(lines)-1])
}

func joinLines(lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return strings.Join(lines, "\n") + "\n"
}

func openingFence(line string) (fence, tag string) {
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return "", ""
	}
	if tag = strings.TrimLeft(line, line[:1]); strings.Contains(tag, "`") {
		return "", ""
	}
	return strings.TrimSuffix(line, tag), strings.ToLower(strings.TrimSpace(tag))
}

func isMarkdown(name string) bool {
	return strings.EqualFold(path.Ext(name), ".md") || strings.EqualFold(path.Ext(name), ".mdx")
}

// InReply finds the file in a plain reply, which may talk around it: that is its
// longest fenced block, or all of it if it has none.
func InReply(name, reply string) (string, error) {
	if isMarkdown(name) {
		return reply, nil
	}
	var longest, block []string
	fence, found := "", false
	for _, line := range Lines(Text([]byte(reply))) {
		switch {
		case fence == "":
			fence, _ = openingFence(strings.TrimSpace(line))
			block = nil
		case strings.TrimRight(line, " ") == fence:
			if fence, found = "", true; len(block) >= len(longest) {
				longest = block
			}
		default:
			block = append(block, line)
		}
	}
	if !found && fence != "" {
		return "", errors.New("the code block is never closed")
	}
	if !found {
		return reply, nil
	}
	return joinLines(longest), nil
}

// complete refuses text that stands for something which it leaves out. A line that
// the file had before is the file's own.
func complete(old, text string) error {
	own := map[string]bool{}
	for _, line := range Lines(old) {
		own[strings.TrimSpace(line)] = true
	}
	const subject = `(code|file|functions?|methods?|class(es)?|tests?|imports|implementation|content|logic|lines|module|routes|component)`
	placeholder := regexp.MustCompile(`(?i)^(//|#|/\*|\{/\*|<!--|--|\.\.\.|…|\(|\[)[\s.…(\[]*(` +
		`(keep |the )*(rest|remainder) of (the |your )?(\w+ )?` + subject + `\W*((is|are|remains?|stays?|goes|as) ?)*((the )?same|unchanged|here|omitted|before)?|` +
		`(keep |your |all )*(existing|previous|remaining|other|original|unchanged) (\w+ )?` + subject + `\W*((is|are|remains?|stays?|goes|as) ?)*(\.\.\.|…|(the )?same|unchanged|here|omitted|before)|` +
		`(existing|previous|unchanged) code|.*omitted for brevity)\W*$`)
	notice := regexp.MustCompile(`\[(lines \d+-\d+ of \d+[^\]]*|cut off here|secrets are hidden[^\]]*|masked by aiflow)\]`)
	number := regexp.MustCompile(`^ *\d+\t`)
	numbered, lines := 0, Lines(text)
	for i, line := range lines {
		bare := strings.TrimSpace(line)
		switch {
		case own[bare]:
		case placeholder.MatchString(bare):
			return fmt.Errorf("line %d, %q, stands for code that would be lost: write all of it, or change only a part", i+1, bare)
		case notice.MatchString(bare):
			return fmt.Errorf("line %d holds %q, which is a notice to you and no part of the file: leave that part of the file alone", i+1, notice.FindString(bare))
		case !utf8.ValidString(old) && strings.ContainsRune(bare, utf8.RuneError):
			return fmt.Errorf("line %d stands for bytes that are not UTF-8, which would be lost: change only the lines around it", i+1)
		case number.MatchString(line) && own[strings.TrimSpace(number.ReplaceAllString(line, ""))]:
			numbered++
		}
	}
	if numbered > 0 && 2*numbered >= len(lines) {
		return errors.New("the lines carry the numbers that were shown to you: leave them out")
	}
	return nil
}
