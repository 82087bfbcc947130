package provider

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// splitReasoning takes apart the thinking that some models put before their answer.
// A tag that the answer merely mentions stays.
func splitReasoning(text string, truncated bool) (reasoning, answer string) {
	text = strings.TrimSpace(text)
	if reasoning, answer, ok := splitChannels(text); ok {
		return reasoning, answer
	}
	for _, tags := range [][2]string{
		{"<think>", "</think>"}, {"<thinking>", "</thinking>"}, {"<thought>", "</thought>"},
		{"[THINK]", "[/THINK]"},             // Mistral
		{"<|channel>thought", "<channel|>"}, // Gemma
	} {
		opening, closing := tags[0], tags[1]
		before, after, closed := strings.Cut(text, closing)
		before, opened := strings.CutPrefix(before, opening)
		switch {
		case opened && closed:
			return before, strings.TrimSpace(after)
		case opened && (truncated || !continuesSentence(before)):
			return before, ""
		case closed && !strings.Contains(before, opening) && endsReasoning(before, after):
			// The chat template wrote the opening tag into the prompt.
			return before, strings.TrimSpace(after)
		}
	}
	return "", text
}

// splitChannels reads gpt-oss's Harmony format, which a server without a parser for it
// passes on. A message to a tool stays in the answer, with its header.
func splitChannels(text string) (reasoning, answer string, ok bool) {
	const start, channel, message = "<|start|>", "<|channel|>", "<|message|>"
	if !strings.HasPrefix(text, channel) && !strings.HasPrefix(text, start) && !strings.HasPrefix(text, "to=functions.") {
		// Without its special tokens, only the channels' names are left.
		if rest, analysed := strings.CutPrefix(text, "analysis"); analysed {
			if reasoning, answer, ok = strings.Cut(rest, "assistantfinal"); !ok {
				reasoning, answer, ok = strings.Cut(rest, "assistantcommentary ")
			}
		}
		return reasoning, strings.TrimSpace(answer), ok
	}
	ends := strings.NewReplacer("<|call|>", "<|end|>", "<|return|>", "<|end|>")
	for part := range strings.SplitSeq(ends.Replace(text), "<|end|>") {
		switch header, body, _ := strings.Cut(part, message); {
		case strings.Contains(header, "to="):
			_, call, _ := strings.Cut(part, "to=")
			answer += "\nto=" + call + "<|call|>"
		case strings.Contains(header, "analysis"):
			reasoning += body
		case strings.Contains(header, "final"):
			answer = body
		default:
			answer += body
		}
	}
	return reasoning, strings.TrimSpace(answer), true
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
