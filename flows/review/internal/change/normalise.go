package change

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"strconv"
	"strings"
)

// A normaliser rewrites a diff that somebody else made into what git writes by
// default. It also catches what the parser would pass over as commentary: files
// that are only mentioned, and lines beyond a hunk's count.
type normaliser struct {
	// line is the current one, with the number at, and rest is the text after it.
	line, rest string
	at         int
	out        strings.Builder
	unshown    []File
	// inGitHeader holds from "diff --git" to the first hunk, and named once that
	// header has settled the file's names.
	inGitHeader, named bool
}

func normalise(text string) (patch string, unshown []File, err error) {
	if strings.HasPrefix(text, "\x1b[") || strings.Contains(text, "\n\x1b[") {
		text = regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(text, "")
	}
	mention := regexp.MustCompile(`^(?:Binary files (.+) and (.+) differ|Only in (.+?): (.+)|Submodule (.+) [0-9a-f]+\.\.\.?[0-9a-f]+.*)$`)
	n := normaliser{rest: text}
	n.out.Grow(len(text) + len(text)/16)
	for err == nil && n.advance() {
		line := header(n.line)
		counts, isHunk := parseHunkHeader(line)
		switch mentioned := mention.FindStringSubmatch(line); {
		case len(n.unshown) > mostFiles:
			err = errTooManyFiles
		case isHunk:
			err = n.hunk(counts)
		case mentioned != nil && (!n.inGitHeader || mentioned[1] == ""):
			n.mention(mentioned)
		case strings.HasPrefix(line, "diff --cc "), strings.HasPrefix(line, "diff --combined "):
			err = errors.New("it is the combined diff of a merge")
		case strings.HasPrefix(line, "@@"):
			err = fmt.Errorf("the hunk at line %d has no line numbers", n.at)
		case strings.HasPrefix(line, "diff --git "):
			n.gitHeader(strings.TrimPrefix(line, "diff --git "))
		case strings.HasPrefix(line, "--- ") && strings.HasPrefix(header(n.next()), "+++ "):
			n.names()
		default:
			n.named = n.named || n.inGitHeader && (strings.HasPrefix(line, "rename to ") || strings.HasPrefix(line, "copy to "))
			n.write(line)
		}
	}
	return n.out.String(), n.unshown, err
}

func (n *normaliser) advance() bool {
	if n.rest == "" {
		return false
	}
	n.line, n.rest, _ = strings.Cut(n.rest, "\n")
	n.at++
	return true
}

func (n *normaliser) next() string {
	line, _, _ := strings.Cut(n.rest, "\n")
	return line
}

// header drops the spaces that a copy from a terminal adds.
func header(line string) string { return strings.TrimRight(line, " ") }

func (n *normaliser) write(lines ...string) {
	for _, line := range lines {
		n.out.WriteString(line)
		n.out.WriteByte('\n')
	}
}

// gitHeader puts back the a/ and b/ that diff.noprefix leaves out.
func (n *normaliser) gitHeader(names string) {
	half := len(names) / 2
	n.inGitHeader, n.named = true, half > 0 && names[:half] == names[half+1:]
	if n.named {
		name := unquote(names[:half])
		names = strconv.Quote("a/"+name) + " " + strconv.Quote("b/"+name)
	}
	n.write("diff --git " + names)
}

func (n *normaliser) names() {
	before, after := header(n.line), header(n.next())
	n.advance()
	switch {
	case !n.inGitHeader:
		from, fromTime, _ := strings.Cut(before[4:], "\t")
		to, toTime, _ := strings.Cut(after[4:], "\t")
		from, to = dropRoots(unquote(strings.TrimSpace(from)), unquote(strings.TrimSpace(to)))
		n.write("--- "+strconv.Quote(from)+"\t"+fromTime, "+++ "+strconv.Quote(to)+"\t"+toTime)
	case !n.named:
		n.write(before, after)
	}
}

// dropRoots removes the two folders that were compared, such as a/ and b/.
func dropRoots(from, to string) (string, string) {
	const nothing = "/dev/null"
	from, to = path.Clean(from), path.Clean(to)
	fromRoot, fromRest, _ := strings.Cut(from, "/")
	toRoot, toRest, _ := strings.Cut(to, "/")
	switch {
	case from == nothing:
		return from, strings.TrimPrefix(to, "b/")
	case to == nothing:
		return strings.TrimPrefix(from, "a/"), to
	case fromRest != "" && fromRest == toRest && fromRoot != toRoot, fromRoot == "a" && toRoot == "b" && fromRest != "" && toRest != "":
		return fromRest, toRest
	}
	return from, to
}

func unquote(name string) string {
	if plain, err := strconv.Unquote(name); err == nil && name[0] == '"' {
		return plain
	}
	return name
}

func (n *normaliser) mention(m []string) {
	f := File{Path: m[5], Status: modified, Skip: skipSubmodule}
	if m[1] != "" {
		_, f.Path = dropRoots(m[1], m[2])
		f.Skip, f.Unread = whyBinary(f.Path)
	} else if m[3] != "" {
		f = File{Path: path.Join(m[3], m[4]), Status: modified, Unread: "the diff only names it: make the diff with `diff -ruN`"}
	}
	n.unshown = append(n.unshown, f)
}

func (n *normaliser) hunk(h hunkHeader) error {
	start, body := n.at, n.rest
	miscounted := func() error {
		return fmt.Errorf("the hunk at line %d has more or fewer lines than its header says", start)
	}
	var gotOld, gotNew int
	for n.rest != "" && (gotOld < h.olds || gotNew < h.news || n.rest[0] == '\\') {
		switch n.rest[0] {
		case ' ', '\n':
			gotOld, gotNew = gotOld+1, gotNew+1
		case '-':
			gotOld++
		case '+':
			gotNew++
		case '\\':
		default:
			return miscounted()
		}
		n.advance()
	}
	// Chat trims a message, and with it any blank context at the very end.
	trimmed := h.olds - gotOld
	pastContext := n.rest
	for strings.HasPrefix(pastContext, " ") {
		_, pastContext, _ = strings.Cut(pastContext, "\n")
	}
	overruns := strings.HasPrefix(pastContext, "+") || strings.HasPrefix(n.rest, "-") && !strings.HasPrefix(n.rest, "--")
	if overruns || trimmed != h.news-gotNew || trimmed < 0 || trimmed > 3 || gotOld+gotNew == 0 {
		return miscounted()
	}
	n.inGitHeader = false
	n.write(fmt.Sprintf("@@ -%d,%d +%d,%d @@", h.old, gotOld, h.new, gotNew), strings.TrimSuffix(body[:len(body)-len(n.rest)], "\n"))
	return nil
}
