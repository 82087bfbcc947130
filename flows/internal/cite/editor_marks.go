package cite

import "strings"

const (
	idShape     = `\bs[0-9a-f]{6}\b`
	numberShape = `[1-9]\d{0,2}(?:\s*[-–,;]\s*[1-9]\d{0,2})*`
)

var (
	idPattern         = pattern(`(?i)` + idShape)
	numberMarkPattern = pattern(`\[\s*` + numberShape + `\s*\]`)
	bracketPattern    = pattern(`(?i)[ \t]?(?:\\?\[\[?([^\[\]\n]{1,200}?)\\?\]\]?|[【［]([^【】［］\n]{1,200})[】］]|` +
		`\(((?:sources?:? ?)?` + idShape + `(?:[,; ]+` + idShape + `)*)\)|(` + idShape + `))`)
	// Numbers, ids and their lookalikes, footnotes, "source: ..." and "Author, 2020".
	markPattern = pattern(`^\s*(?:` + numberShape + `(?:[,:]? ?(?:pp?\.|†).*)?|\^.+|(?i:.*` + idShape + `.*|s[a-z]*\d\w*(?:[,; ]+\w+)*|` +
		`(?:sources?|src|refs?|references?|cite|citation|id|note|doc)(?:[\s:#_-].*|\d.*)?)|\p{Lu}.*\b(?:19|20)\d\d[a-z]?)\s*$`)
)

func isMark(label string) bool { return markPattern().MatchString(label) }

// editMarks settles the marks that name a noted source, and removes the others.
func (e *editor) editMarks(text string) string {
	return bracketPattern().ReplaceAllStringFunc(text, func(match string) string {
		label := strings.Join(bracketPattern().FindStringSubmatch(match)[1:], "")
		if !isMark(label) {
			return match
		}
		written := strings.TrimLeft(match, " \t")
		ids := idPattern().FindAllString(strings.ToLower(label), -1)
		if strings.Trim(label, "^ ") == "1" && e.onlySource != "" {
			ids = []string{e.onlySource}
		}
		var citations []string
		for _, id := range ids {
			if e.noted[id].id != "" {
				citations = append(citations, e.hold(piece{source: id}))
			} else {
				e.marks++
			}
		}
		if len(ids) == 0 {
			e.marks++
		}
		if citations == nil {
			return ""
		}
		return strings.TrimSuffix(match, written) + strings.Join(citations, "")
	})
}

// hasOwnNumbering says whether an answer's [1] may mean something other than the
// only source that there is. A writer is never shown numbers, so a [2] or an
// unknown link gives away a list of sources of its own making.
func (e *editor) hasOwnNumbering(answer string) bool {
	own := false
	answer = replaceValues(codePattern().ReplaceAllString(answer, " "), func(string) string { return " " })
	for _, mark := range numberMarkPattern().FindAllString(answer, -1) {
		own = own || mark != "[1]"
	}
	for _, address := range addresses(answer) {
		_, known := e.sources.find(address)
		own = own || !known && !isProductName(address) && !e.quotedLinks[identity(address)]
	}
	return own
}

var codePattern = pattern("(?s)```.*?```|`[^`\n]+`")

// HasMarks says whether a finished answer cites anything.
func HasMarks(answer string) bool {
	return numberMarkPattern().MatchString(codePattern().ReplaceAllString(answer, " "))
}

var citedClaimPattern = pattern(`(?s)^([^\[]+)\[(` + idShape + `)`)

// isCitedClaim tells a statement with its citation from an entry in a list of
// sources, which starts with its mark, has an address or is only a title.
func (e *editor) isCitedClaim(b block) bool {
	for line := range strings.Lines(b.text) {
		parts := citedClaimPattern().FindStringSubmatch(itemPattern().ReplaceAllString(line, ""))
		if parts == nil || strings.Contains(line, "://") {
			continue
		}
		if from, words := e.noted[parts[2]], Fold(parts[1]); from.id != "" && words != "" && words != Fold(from.title()) {
			return true
		}
	}
	return false
}
