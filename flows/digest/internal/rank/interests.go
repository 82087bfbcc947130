package rank

import (
	"slices"
	"strings"

	"aiflow/flows/digest/internal/terms"
)

// readInterests gives each stem of the owner's prose 1, or -1 if it follows a
// word like "no" in its sentence: "Pottery, but no auctions or fairs." A word on
// both sides counts as wanted, unless a later sentence is only "Less" and that word.
func readInterests(prose string) map[string]float64 {
	wanted := map[string]float64{}
	sentences := strings.NewReplacer(". ", ";", ".\n", ";", "\n\n", ";", "\n-", ";", "\n*", ";", "!", ";", "?", ";", "。", ";", ")", ";")
	for sentence := range strings.SplitSeq(sentences.Replace(prose), ";") {
		if topic, ok := strings.CutPrefix(strings.TrimLeft(sentence, "- \n"), "Less "); ok {
			if stems := slices.Collect(terms.Of(topic)); len(stems) == 1 {
				delete(wanted, stems[0])
			}
		}
		sign := 1.0
		for word := range terms.Words(sentence) {
			switch word = strings.ToLower(word); word {
			case "no", "not", "never", "nothing", "don", "except", "without", "avoid", "skip", "ignore", "less", "dislike", "hate",
				"kein", "keine", "keinen", "nicht", "ohne", "pas", "sans", "sin", "nada", "nao", "niente", "senza", "geen", "не", "без", "кроме":
				sign = -1
			case "but", "only", "prefer", "aber", "mais", "pero", "но":
				sign = 1
			case "anything", "care", "especially", "everything", "follow", "interest", "interested", "interests", "like", "love",
				"more", "mostly", "new", "news", "please", "read", "really", "stories", "things", "want":
				// These tell of the owner, not of a subject.
			default:
				if stem := terms.Stem(word); stem != "" && wanted[stem] <= 0 {
					wanted[stem] = sign
				}
			}
		}
	}
	return wanted
}
