package testrun

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

type tapPoint struct {
	reportCase
	indent int
	// suite says that the point stands for others.
	suite bool
	notes strings.Builder
}

// parseTAP reads the Test Anything Protocol, with indented subtests, and several streams in a row.
// It is complete if the plans match the tests and nothing bailed out.
func parseTAP(data []byte) report {
	pointLine := regexp.MustCompile(`^(not )?ok(?:\s+(\d+))?(?:\s+-)?(?:\s+((?:\\.|[^\\]|\\$)*?))??(?:\s*#\s*((?i:skip|todo)).*|\s+# time=.*)?$`)
	var points []*tapPoint
	planned, seen, hasPlan, bailed := 0, 0, false, false
	// block is the indent of the open YAML block, or -1.
	block := -1
	for line := range strings.Lines(string(data)) {
		text := strings.TrimSpace(line)
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		switch match := pointLine.FindStringSubmatch(text); {
		case block >= 0 && text == "..." && indent == block:
			block = -1
		case block >= 0:
			last := points[len(points)-1]
			last.suite = last.suite || text == "type: 'suite'" && indent == block
			last.notes.WriteString(line)
		case text == "---" && len(points) > 0 && indent > 0:
			block = indent
		case text == "ok" && hasPlan && planned == seen:
			// prove's own word after a file's stream.
		case match != nil:
			points = append(points, newPoint(match, indent, points))
			if indent == 0 {
				seen++
			}
		case strings.HasPrefix(line, "1.."):
			count, _, _ := strings.Cut(text[len("1.."):], " ")
			n, err := strconv.Atoi(count)
			planned, hasPlan = planned+n, hasPlan || err == nil
		case strings.HasPrefix(text, "Bail out!"):
			bailed = true
		case strings.HasPrefix(text, "#") && !strings.HasPrefix(text, "# Subtest") && len(points) > 0:
			points[len(points)-1].notes.WriteString(line)
		}
	}
	r := report{Complete: hasPlan && planned == seen && !bailed}
	for _, p := range points {
		if p.Status == Failed {
			p.Message = p.notes.String()
		}
		if !p.suite {
			r.add(p.reportCase)
		}
	}
	return r
}

// newPoint gives the point's title to its subtests, which come before it. A point with
// subtests is a suite, unless it failed and none of them did.
func newPoint(match []string, indent int, before []*tapPoint) *tapPoint {
	title := cmp.Or(strings.NewReplacer(`\#`, "#", `\\`, `\`).Replace(match[3]), "test "+match[2])
	p := &tapPoint{indent: indent, reportCase: reportCase{Titles: []string{title}, Status: Passed}}
	if match[4] != "" {
		p.Status = Skipped
	} else if match[1] != "" {
		p.Status = Failed
	}
	for _, child := range slices.Backward(before) {
		if child.indent <= indent {
			break
		}
		p.suite = p.suite || p.Status != Failed || child.Status == Failed
		if isFile(title) {
			child.Where = title
		} else {
			child.Titles = slices.Insert(child.Titles, 0, title)
		}
	}
	return p
}
