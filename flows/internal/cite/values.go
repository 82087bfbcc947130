package cite

import (
	"slices"
	"strconv"
	"strings"
)

var (
	valuePattern = pattern(`\[\[\d[\d, ]*\](?:, ?\[\d[\d, ]*\])+\]|(\b[A-Za-z_]\w*)?((?:\[` + numberShape + `\])+)`)
	// A citation may stick to any word, so only what looks like a variable is indexed.
	variablePattern = pattern(`^(?:[a-zA-Z]|\w+_\w+|[a-z]{2,}[A-Z][a-z]\w*|xs|arr|array|args|argv|buf|nums|vec|dp|row|list|items|parts|values)$`)
	// No claim ends in these words, so no citation follows them.
	beforeListPattern = pattern(`(?i)(?:\b(?:is|are|was|be|of|to|into|like|becomes?|gives?|returns?|yields?|prints?|equals?|get|sort(?:s|ing)?|` +
		`(?:the|an?) (?:\w+ )?(?:list|array|range|interval|vector|slice|input|output)):?|[=→∈(]|^)\s*$`)
	betweenListsPattern = pattern(`^,? (?:and |or |with )?$`)
)

// replaceValues replaces the numbers in brackets that are data and no citation:
// an index, and a list where a sentence needs one or that is out of order.
func replaceValues(text string, replace func(value string) string) string {
	var out strings.Builder
	done := 0
	for _, at := range valuePattern().FindAllStringSubmatchIndex(text, -1) {
		from, to := at[0], at[1]
		var isValue bool
		switch value := text[from:to]; {
		case strings.HasPrefix(text[to:], "("): // a link
		case at[4] < 0: // a list of lists
			isValue = true
		case at[2] >= 0:
			isValue = variablePattern().MatchString(text[at[2]:at[3]]) && (from == 0 || text[from-1] != '\'') || strings.HasPrefix(text[to:], " = ")
		case strings.Contains(value, ",") && strings.Count(value, "[") == 1:
			isValue = !ascends(value) || beforeListPattern().MatchString(tail(text[:from])) || done > 0 && betweenListsPattern().MatchString(text[done:from])
		}
		if isValue {
			out.WriteString(text[done:from] + replace(text[from:to]))
			done = to
		}
	}
	return out.String() + text[done:]
}

func ascends(list string) bool {
	var numbers []int
	for _, digits := range strings.FieldsFunc(list, func(r rune) bool { return r < '0' || r > '9' }) {
		n, _ := strconv.Atoi(digits) // it has three digits at most
		numbers = append(numbers, n)
	}
	return len(numbers) < 3 || slices.IsSorted(numbers)
}
