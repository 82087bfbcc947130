package kit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"aiflow/core/text/commonmark"
	"aiflow/core/text/snip"
	"aiflow/flows/internal/forge"
)

const (
	// maxBody is GitHub's 65,536 characters, less room for markers and notices. The others take more.
	maxBody = 65000
	// These leave room in any body for one finding, so that each review gets further.
	maxIntroduction, maxEntry = 10000, 45000
)

// A History is what this account has written on a pull request.
type History struct {
	// Blocking says that a request for changes by Post stands.
	Blocking bool
	// NoVerdict says that this account may not request changes, or that a person's request stands
	// under its name. A forge counts an account's last verdict, so lifting ours would lift theirs.
	NoVerdict bool

	addresses  map[mark]string
	lastReview string
}

// Add notes a text that this account wrote.
func (h *History) Add(body, address string) {
	if h.addresses == nil {
		h.addresses = map[mark]string{}
	}
	marks, _ := unmark(body)
	for _, m := range marks {
		if h.addresses[m] = address; m.kind == Review {
			h.lastReview = address
		}
	}
}

// A Plan is what is left to write of a review. Posted.Already says that nothing is.
type Plan struct {
	Review forge.Review
	Posted forge.Posted
}

// Plan leaves out what has been posted.
func (h History) Plan(pr forge.PullRequest, r forge.Review) Plan {
	if r.Event == "" || h.NoVerdict {
		r.Event = forge.EventComment
	}
	var fresh []forge.Comment
	for i, c := range r.Comments {
		if c.Fingerprint == "" && r.Key != "" {
			c.Fingerprint = fmt.Sprint(r.Key, " ", i)
		}
		c.StartLine = min(cmp.Or(c.StartLine, c.Line), c.Line)
		if !slices.ContainsFunc(append([]string{c.Fingerprint}, c.Aliases...), func(name string) bool {
			_, known := h.addresses[mark{Finding, forge.MarkOf(name)}]
			return known && name != ""
		}) {
			fresh = append(fresh, c)
		}
	}
	posted := forge.Posted{
		URL:   cmp.Or(h.addresses[mark{Review, forge.MarkOf(r.Key)}], h.lastReview, pr.URL),
		Known: len(r.Comments) - len(fresh), Event: r.Event,
		Already: len(fresh) == 0 && (r.Event != forge.EventRequestChanges || h.Blocking),
	}
	r.Comments = fresh
	return Plan{r, posted}
}

// Split returns the comments whose lines one hunk holds, and the rest.
func (p Plan) Split(hunks map[string][]forge.Span) (inline, rest []forge.Comment) {
	for _, c := range p.Review.Comments {
		if slices.ContainsFunc(hunks[c.Path], func(s forge.Span) bool { return s.First <= c.StartLine && c.Line <= s.Last }) {
			inline = append(inline, c)
		} else {
			rest = append(rest, c)
		}
	}
	return inline, rest
}

// Body returns the review's own text, with the comments that are not on their lines, and counts them all.
func (p *Plan) Body(rest []forge.Comment) string {
	var top, body strings.Builder
	top.WriteString(Review.Marker(p.Review.Key))
	body.WriteString(shorten(cmp.Or(p.Review.Body, "Reviewed by aiflow."), maxIntroduction))
	omitted := 0
	for _, c := range rest {
		marker := Finding.Marker(c.Fingerprint)
		entry := shorten(fmt.Sprintf("\n\n---\n\n**%s, line %d**\n\n%s", forge.Text(c.Path), c.StartLine, Suggest(c.Body, "")), maxEntry)
		if top.Len()+body.Len()+len(marker)+len(entry) > maxBody {
			omitted++
			continue
		}
		top.WriteString(marker)
		body.WriteString(entry)
	}
	if omitted > 0 {
		fmt.Fprintf(&body, "\n\n---\n\nFindings left out for lack of room: %d. aiflow's own report has them all.", omitted)
	}
	p.Posted.Inline, p.Posted.InBody, p.Posted.Omitted = len(p.Review.Comments)-len(rest), len(rest)-omitted, omitted
	return top.String() + "\n" + body.String()
}

// shorten never leaves half a suggestion, which could be applied.
func shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	text, _, _ = strings.Cut(snip.Head(text, limit), "\n```")
	return text + "\n\n(Cut short at the size limit of a comment.)"
}

// Suggest gives each suggestion's fence another language, or with "" makes it plain code.
func Suggest(body, language string) string {
	var out strings.Builder
	done := 0
	for _, fence := range Fences(body) {
		if fence.Info != nil && body[fence.Info.Segment.Start:fence.Info.Segment.Stop] == "suggestion" {
			out.WriteString(body[done:fence.Info.Segment.Start] + language)
			done = fence.Info.Segment.Stop
		}
	}
	return out.String() + body[done:]
}

// Fences returns the blocks of code at the top level of Markdown.
func Fences(body string) (fences []*ast.FencedCodeBlock) {
	for n := commonmark.Parse([]byte(body)).FirstChild(); n != nil; n = n.NextSibling() {
		if fence, ok := n.(*ast.FencedCodeBlock); ok {
			fences = append(fences, fence)
		}
	}
	return fences
}
