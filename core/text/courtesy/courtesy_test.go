package courtesy

import "testing"

func TestOnlyThanksAreTakenForThanks(t *testing.T) {
	for _, text := range []string{"👍", "👍🏽👍🏽", "❤️", "Thanks!", "ok thanks", "Great, thank you 🙏", "Vielen Dank.", "¡Gracias!"} {
		if !Is(text) {
			t.Errorf("%q is thanks", text)
		}
	}
	for _, text := range []string{"", "...", "yes", "no", "👎", "ok?", "no thanks", "thanks, and what about MySQL?", "👍 more of this", "ok 3"} {
		if Is(text) {
			t.Errorf("%q asks or says something", text)
		}
	}
}

func TestAThumbNeedsNoModelAndABareOKDoes(t *testing.T) {
	for text, want := range map[string]bool{"👎🏽": true, "👍": true, "ok thanks": true, "OK!": false} {
		if reply, ok := Answer(text); ok != want || ok && reply == "" {
			t.Errorf("%s: got %q, %t", text, reply, ok)
		}
	}
}
