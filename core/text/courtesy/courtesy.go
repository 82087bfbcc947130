// Package courtesy knows the messages that only thank or acknowledge, so that no model is paid to
// read them. Its list is a short cut and need not be whole: a model takes whatever it misses.
package courtesy

import (
	"slices"
	"strings"
	"unicode"
)

// Answer returns the reply to a message that needs no model. A bare "ok" needs one, since it may answer a question.
func Answer(text string) (reply string, ok bool) {
	switch strings.Trim(strings.ToLower(text), " .!¡\n\uFE0F🏻🏼🏽🏾🏿") {
	case "👎":
		return "What should be different?", true
	case "ok", "okay", "vale", "alles klar":
		return "", false
	}
	return "👍", Is(text)
}

const (
	signs   = "👍👌🙏❤♥💙💚👏🙌🔥🎉😊🙂😀😁🤝💯"
	phrases = "thanks|thank you|thanks a lot|thank you very much|thanks so much|many thanks|thx|ty|cheers|ok|okay|great|nice|cool|perfect|got it|" +
		"danke|danke schön|dankeschön|danke dir|vielen dank|super|prima|alles klar|gracias|muchas gracias|vale|genial|perfecto|" +
		"merci|merci beaucoup|grazie|obrigado|obrigada|bedankt|dzięki|dziękuję|спасибо|дякую|谢谢|ありがとう|ありがとうございます"
)

// Is says whether text has nothing but such phrases and signs.
func Is(text string) bool {
	const longest = 80
	if len(text) > longest {
		return false
	}
	parts := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		isSkinTone := '\U0001F3FB' <= r && r <= '\U0001F3FF'
		return strings.ContainsRune(signs+".,!¡。！\n\uFE0F", r) || isSkinTone
	})
	known, found := strings.Split(phrases, "|"), strings.ContainsAny(text, signs)
	for _, part := range parts {
		if part = strings.TrimFunc(part, unicode.IsSpace); slices.Contains(known, part) {
			found = true
		} else if first, rest, _ := strings.Cut(part, " "); slices.Contains(known, first) && slices.Contains(known, rest) {
			found = true
		} else if part != "" {
			return false
		}
	}
	return found
}
