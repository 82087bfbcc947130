package cite

import (
	"slices"
	"strings"
)

const (
	publication = `(?:pages?|site|website|articles?|sources?|paper|report|study|documentation|docs|manual|blog|post|wikipedia)`
	saying      = `(?:says?|said|states?|stated|reads?|writes?|wrote|notes?|noted|reports?|reported|claims?|explains?|puts it|adds?|warns?|concludes?|found)`
	speaking    = `(?:says|said|told|tells|writes|wrote|state[sd]|note[sd]|argue[sd]|explain(?:s|ed)|warn(?:s|ed)|observe[sd]|report(?:s|ed)|conclude[sd]|puts? it)`
	properWord  = `\p{Lu}[\pL.'’-]*`
	fullName    = properWord + `(?: ` + properWord + `)+`

	// nearBytes is how far from a quotation the words that introduce it are sought.
	nearBytes = 120
)

var (
	attributionPattern = pattern(`(?i)\baccording to\b|\bin the words of\b|\b(?:sources?|quote[ds]? from):|` +
		`\b(?:from|in|on|per) (?:the|this|that|its|their) (?:\w+ ){0,2}` + publication + `\b|` +
		`\b` + publication + `\b[^.\n"“]{0,40}\b` + saying + `\b`)
	// A full name or an acronym that speaks or is told, "as Roe put it", a
	// signature, and "(Roe, 2021)".
	namedSourcePattern = pattern(`(?:` + fullName + `|\b\p{Lu}{3,})(?:,[^,"“\n]{1,60},| (?:of|at|from) [^,"“\n]{1,40}?)? (?:\w+ly |once |has )?` + speaking + `\b|` +
		`\b` + speaking + ` (?:the )?(?:` + fullName + `|\p{Lu}{3,}|Reuters|reporters)|` +
		`\b[Aa]s ` + properWord + ` (?:once )?` + speaking + `\b|` + properWord + ` (?:once said|wrote|writes|argue[sd]|state[sd])\b|` +
		`(?m:(?:^[> \t]*|["”] ?)(?:[—–―]|--) ?(?:` + fullName + `(?:,.*)?|` + properWord + `,.*\d{4}\)?)[*_]?$)|\(\p{Lu}[^()\n]{1,60}\b(?:19|20)\d\d\)`)
	// Capitals that make no full name: a sentence's first word, or a character's title.
	notANamePattern = pattern(`\b(?:Then|And|But|So|When|Now|Later|Finally|Suddenly|The|Old|Little|Mrs?|Ms|Miss|Aunt|Uncle|Grandma|Grandpa|Captain|King|Queen|Princess|Prince|Sir|Lady|Lord)\.? (\p{Lu})`)
	speechPattern   = pattern(`(?i)\b(?:` + saying + `|` + speaking + `|quot(?:e[sd]?|ing)|call(?:s|ed) it|describe[sd])\b|(?m:^[> \t]*[—–―])`)

	announcingPattern = pattern(`(?i)(?:\b(?:says?|said|states|stated|wrote|puts it|quotes?|quoted|words|verbatim)|` +
		`\b` + publication + `\b[^.\n]{0,40}\b` + saying + `|\baccording to [^.:\n]{1,60}[:,])(?: this| the following)?(?:[\s:,*_]|\[[^\[\]]*\])*$`)
	saidAfterPattern = pattern(`(?i)^(?:[\s,]|\[[^\[\]]*\])*(?:(?:says|said|states|writes|wrote) the ` + publication + `|the ` + publication + ` ` + saying + `\s*[.\[])`)
)

// attributes says whether a paragraph cites, links or speaks for a page or a
// named source, even one that does not exist. Once the web was open to the
// agents, any speaker counts.
func (e *editor) attributes(text string) bool {
	text = replaceValues(codeSpanPattern().ReplaceAllString(text, " "), func(string) string { return " " })
	found := attributionPattern().MatchString(text) || strings.Contains(text, "](") ||
		namedSourcePattern().MatchString(notANamePattern().ReplaceAllString(text, "$1")) ||
		e.rules.Researched && speechPattern().MatchString(text)
	for _, parts := range bracketPattern().FindAllStringSubmatch(text, -1) {
		found = found || isMark(strings.Join(parts[1:], ""))
	}
	return found || slices.ContainsFunc(addresses(text), func(address string) bool { return !isProductName(address) })
}

// announces says whether text ends in words such as "The page says:".
func announces(text string) bool { return announcingPattern().MatchString(tail(text)) }

func tail(text string) string { return text[max(0, len(text)-nearBytes):] }
