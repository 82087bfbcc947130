package edit

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// KeepsUnseen refuses a new content that lacks a line of the old one which the model has not
// seen, since it cannot have meant to drop or change that. seen has its conversation, in which
// what it wrote itself stands as JSON.
func KeepsUnseen(old, content []byte, seen []string) error {
	kept := map[string]bool{"": true}
	for _, line := range Lines(Text(content)) {
		kept[strings.TrimSpace(line)] = true
	}
	conversation := slices.Clone(seen)
	for _, text := range seen {
		var written struct{ Content, New, Command string }
		if json.Unmarshal([]byte(text), &written) == nil {
			conversation = append(conversation, written.Content, written.New, written.Command)
		}
	}
	shown, lines := strings.Join(conversation, "\n"), Lines(Text(old))
	for i, line := range lines {
		line = strings.TrimSpace(line)
		if !kept[line] && !strings.Contains(shown, strings.ToValidUTF8(line, "")) {
			return fmt.Errorf("line %d of %d would be lost, and you have not seen it: change only a part with replace, or first read from that line on", i+1, len(lines))
		}
		kept[line] = true
	}
	return nil
}
