package provider

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// dropReasoning removes the thinking that some models put before their answer.
// A tag that the answer merely mentions stays.
func dropReasoning(text string, truncated bool) string {
	text = strings.TrimSpace(text)
	for _, name := range []string{"think", "thinking", "thought"} {
		opening, closing := "<"+name+">", "</"+name+">"
		before, after, closed := strings.Cut(text, closing)
		switch opened := strings.HasPrefix(text, opening); {
		case opened && closed:
			return strings.TrimSpace(after)
		case opened && (truncated || !continuesSentence(text[len(opening):])):
			return ""
		case closed && !strings.Contains(before, opening) && endsReasoning(before, after):
			// The chat template wrote the opening tag into the prompt.
			return strings.TrimSpace(after)
		}
	}
	return text
}

// endsReasoning judges a lone closing tag by the text around it. A mention is
// quoted, in code, or stands in a sentence like a word.
func endsReasoning(before, after string) bool {
	line := before[strings.LastIndexByte(before, '\n')+1:]
	quoted := (strings.Count(line, `"`)-strings.Count(line, `\"`))%2 == 1 || strings.Count(line, "`")%2 == 1
	// No quotation spans a blank line, and reasoning may hold a stray mark.
	quoted = quoted && !strings.HasPrefix(after, "\n\n")
	if quoted || strings.Count(before, "```")%2 == 1 || continuesSentence(after) {
		return false
	}
	words := strings.TrimRight(line, " \t")
	last, _ := utf8.DecodeLastRuneInString(words)
	switch {
	case words == "":
		return true
	case strings.ContainsRune("'‘“«(*_", last):
		return false
	case strings.ContainsRune(".!?。", last), strings.HasPrefix(strings.TrimSpace(after), "{"):
		return true
	}
	return words == line && after != ""
}

// continuesSentence reports whether text reads as the rest of a sentence.
func continuesSentence(text string) bool {
	rest, spaced := strings.CutPrefix(text, " ")
	first, _ := utf8.DecodeRuneInString(rest)
	return spaced && unicode.IsLower(first) || strings.ContainsRune(".,;:)'’”»", first)
}
