package cite

import (
	"iter"
	"slices"
	"strconv"
	"strings"
)

var (
	numberPattern  = pattern(`-?\p{Nd}+(?:[.,]\p{Nd}+)*(?:\^-?\d+)?`)
	groupedPattern = pattern(`^-?\d{1,3}(?:,\d{3})+(?:\.\d+)?$`)
)

// missingFigures returns the figures of a claim that its quote lacks.
func missingFigures(claim, quote string) []string {
	given := map[string]bool{}
	for _, value := range figures(quote) {
		given[value] = true
	}
	var missing []string
	for written, value := range figures(claim) {
		// "One" is too often a pronoun to be held against a claim.
		if !given[value] && written != "one" && !slices.Contains(missing, written) {
			missing = append(missing, written)
		}
	}
	return missing
}

// figures yields each figure as it is written and in a form for comparing, in
// which 1,000 is 1000, 1,5 is 1.5 and three is 3.
func figures(text string) iter.Seq2[string, string] {
	small := []string{"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"}
	scales := []string{"hundred", "thousand", "million", "billion", "trillion"}
	return func(yield func(string, string) bool) {
		for from, to := range spans(text) {
			word := string(appendFolded(nil, text[from:to]))
			if n := slices.Index(small, word); n >= 0 && !yield(word, strconv.Itoa(n)) {
				return
			}
			if scale := strings.TrimSuffix(word, "s"); slices.Contains(scales, scale) && !yield(word, scale) {
				return
			}
			for _, number := range numberPattern().FindAllString(word, -1) {
				comma := "."
				if groupedPattern().MatchString(number) {
					comma = ""
				}
				if !yield(number, strings.ReplaceAll(number, ",", comma)) {
					return
				}
			}
		}
	}
}
