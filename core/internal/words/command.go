package words

import "strings"

const nameCharacters = "abcdefghijklmnopqrstuvwxyz0123456789_-"

// Command reads a chat message such as "/Digest@bot x" as the command "digest"
// and the rest "x". It reports false for a message that is no command, or that
// names a bot other than this one.
func Command(text, bot string) (name, rest string, ok bool) {
	token, rest := cutAtSpace(trimLeft(text))
	token, isCommand := strings.CutPrefix(token, "/")
	name, addressee, addressed := strings.Cut(strings.ToLower(token), "@")
	if !isCommand || !isName(name) || (addressed && !strings.EqualFold(addressee, strings.TrimPrefix(bot, "@"))) {
		return "", "", false
	}
	return name, strings.TrimSpace(rest), true
}

func isName(text string) bool { return text != "" && strings.Trim(text, nameCharacters) == "" }
