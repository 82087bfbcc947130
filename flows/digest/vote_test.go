package digest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"aiflow/core/flowtest"
)

func TestVotesInChatMoveALaterDigest(t *testing.T) {
	r := withoutModel(t)
	publish := func(n int) string {
		return r.feed("a", item(fmt.Sprint("Looms ", n)), item(fmt.Sprint("Weather ", n)), item(fmt.Sprint("Glazes ", n)))
	}
	r.configure("feeds: " + publish(1))
	telegram := r.Chat()
	digest := func(titles ...string) flowtest.TelegramMessage {
		telegram.Say("/digest")
		message := telegram.Wait(titles[0])
		r.Has(message.Text, titles...)
		if !slices.IsSortedFunc(titles, func(a, b string) int { return strings.Index(message.Text, a) - strings.Index(message.Text, b) }) {
			t.Errorf("want the order %q in:\n%s", titles, message.Text)
		}
		return message
	}

	first := digest("Looms 1", "Weather 1", "Glazes 1")
	keys := slices.Concat(first.Buttons...) // 👍 and 👎 for each item
	for key, toast := range map[int]string{1: "👎 Less like this", 4: "👍 More like this"} {
		telegram.Press(flowtest.Owner, first, keys[key].Label)
		telegram.WaitUntil(toast, func() bool { return slices.Contains(telegram.Notices(), toast) })
	}
	shown := func() []flowtest.TelegramButton {
		sent := telegram.Sent()
		return slices.Concat(sent[slices.IndexFunc(sent, func(m flowtest.TelegramMessage) bool { return m.ID == first.ID })].Buttons...)
	}
	telegram.WaitUntil("the votes to be marked", func() bool { return shown()[1].Label == "1 👎 ✓" && shown()[4].Label == "3 👍 ✓" })
	telegram.Press(flowtest.Owner, first, keys[5].Label)
	telegram.WaitUntil("the mark to move", func() bool { return shown()[4].Label == "3 👍" && shown()[5].Label == "3 👎 ✓" })
	telegram.Press(flowtest.Owner, first, keys[4].Label)
	telegram.WaitUntil("the mark to move back", func() bool { return shown()[4].Label == "3 👍 ✓" })
	publish(2)
	digest("Glazes 2", "Weather 2", "Looms 2")
}
