package lang

import "strings"

// lookahead bounds, in tokens and bracketed groups, the search for the end of what
// no bracket closes. It keeps the cost of any file in step with its length.
const lookahead = 500

// pairAngles matches each < with a > in the same brackets and statement, if there is one.
func (ts tokens) pairAngles() {
	open := map[int32][]int{}
	for i, t := range ts {
		if t.kind != mark {
			continue
		}
		switch waiting := open[t.within]; {
		case t.text == "<":
			open[t.within] = append(waiting, i)
		case t.text == ">" && len(waiting) > 0:
			ts[waiting[len(waiting)-1]].angle = int32(i)
			open[t.within] = waiting[:len(waiting)-1]
		case t.text == ";":
			delete(open, t.within)
		}
	}
}

// afterAngles returns the index after the <…> at i, or i if there is none.
func (ts tokens) afterAngles(i int) int {
	if closer := ts.get(i).angle; closer > 0 {
		return int(closer) + 1
	}
	return i
}

// afterSignature returns the index after the <…>(…): Type at i, or -1.
func (ts tokens) afterSignature(i int) int {
	if i = ts.afterAngles(i); ts.text(i) != "(" {
		return -1
	}
	if i = ts.after(i); ts.text(i) == ":" {
		return ts.afterType(i + 1)
	}
	return i
}

// afterType returns the index after the TypeScript type at i.
func (ts tokens) afterType(i int) int {
	for range lookahead {
		if ts.is(i, "|", "&", "-", "keyof", "typeof", "readonly", "new", "abstract", "asserts", "infer", "unique", "import") {
			i++
			continue
		}
		i = ts.afterAngles(i)
		takesArrow := ts.text(i) == "(" && ts.areParameters(i)
		i = ts.afterAngles(ts.after(i))
		for ts.text(i) == "[" && ts[i].indent < 0 {
			i = ts.after(i)
		}
		if !ts.is(i, ".", "|", "&", "?", ":", "extends", "is") && (ts.text(i) != "=>" || !takesArrow) {
			return i
		}
		i++
	}
	return i
}

// areParameters tells the (…) of a function type from one that only groups.
func (ts tokens) areParameters(i int) bool {
	if ts.is(ts.after(i+1), ":", ",", "?", ")") {
		return ts.text(i+1) != "("
	}
	return ts.text(i+1) == ")" || ts.text(i+1) == "..."
}

// blockEnd returns the index of the brace that closes the block at i, or 0.
func (ts tokens) blockEnd(i int) int {
	if i <= 0 || ts.text(i) != "{" {
		return 0
	}
	return ts.after(i) - 1
}

// bodyAfterHeritage returns the index of the brace after a name and what it extends
// and implements, or 0.
func (ts tokens) bodyAfterHeritage(i int) int {
	for range lookahead {
		switch i = ts.afterAngles(i); {
		case ts.text(i) == "{":
			return i
		case !ts.isName(i) && !strings.ContainsAny(ts.text(i), ".,(["):
			return 0
		}
		i = ts.after(i)
	}
	return 0
}

// expressionEnd returns the index of the last token of an arrow function's body.
func (ts tokens) expressionEnd(i int) int {
	if end := ts.blockEnd(i); end > 0 {
		return end
	}
	for range lookahead {
		if i = ts.afterAngles(ts.after(i)); ts.is(i, ",", ";", ")", "]", "}", "") {
			return i - 1
		}
		if last := ts[i-1]; ts[i].indent >= 0 && ts[i].kind == word && (last.kind != mark || last.closes() || last.text == ">") {
			return i - 1
		}
	}
	return i
}

// isKey says whether a string or a […] at i may name a member of a class or an object.
func (ts tokens) isKey(i int) bool {
	if ts[i].kind != quoted && ts[i].text != "[" || ts.text(ts.within(i)) != "{" {
		return false
	}
	return ts[i].indent >= 0 || ts.is(i-1, "{", "}", ",", ";", "*", "async", "get", "set", "static", "public", "private", "protected")
}

// key returns the name of the member at i, without quotes. It has no dot, since that
// separates a name from its parent's.
func (ts tokens) key(i int) string {
	const longestKey = 8
	var name strings.Builder
	for _, t := range ts[i:min(ts.after(i), i+longestKey)] {
		name.WriteString(t.text)
	}
	return strings.Join(strings.Fields(strings.ReplaceAll(strings.Trim(name.String(), `"'`), ".", " ")), " ")
}
