package notify

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"aiflow/core/delivery"
	"aiflow/core/guard"
	"aiflow/core/internal/channel"
	"aiflow/core/internal/render"
	"aiflow/core/text/snip"
)

const (
	// maxParts is the most messages that a report's text may fill.
	maxParts = 30
	// longestWord, in bytes, is where text without spaces may be cut, and so is a title.
	longestWord = 200
)

type renderer struct{ format *format }

// Render shows no buttons, and names the files that the service cannot take.
func (r renderer) Render(report delivery.Report, footer render.Footer, _ func(delivery.Button) string) []channel.Message {
	f, onServer := cmp.Or(r.format, anyFormat), "On the server: aiflow runs show "+footer.RunID
	var files []channel.Message
	report.Notes = slices.Clone(report.Notes)
	for _, file := range report.Files {
		file.Name = cmp.Or(guard.Line(file.Name), "file")
		note := file.Name + " is not attached. " + onServer
		if len(file.Data) == 0 || len(file.Data) > f.maxFile {
			report.Notes = append(report.Notes, note)
			continue
		}
		caption := f.write(f.disarm(render.Paragraph{Spans: []render.Span{{Text: file.Name, Style: render.Code}}}), render.Box{})
		files = append(files, channel.Message{Format: f.service, Markup: caption, Plain: guard.Defang(note), File: &file})
	}
	messages := f.split(render.Document(report, footer))
	if len(messages) > maxParts {
		messages = append(messages[:maxParts-1], f.split(plain("This report is too long to send whole. "+onServer))...)
	} else if len(messages) == 0 {
		messages = f.split(plain("Done."))
	}
	return append(f.titled(messages, report.Title), files...)
}

// refit lays out a message's plain text, in which only the allowed links are still whole.
func (f *format) refit(m channel.Message) []channel.Message {
	return f.titled(f.split(plain(m.Plain)), m.Title)
}

func plain(text string) []render.Paragraph {
	var spans []render.Span
	for part, isLink := range guard.Links(guard.Clean(text)) {
		if spans = append(spans, render.Span{Text: part}); isLink && (strings.HasPrefix(part, "https://") || strings.HasPrefix(part, "http://")) {
			spans[len(spans)-1].URL = part
		}
	}
	return []render.Paragraph{{Spans: spans}}
}

func (f *format) titled(messages []channel.Message, title string) []channel.Message {
	title = f.unmention(snip.Start(guard.Defang(cmp.Or(guard.Line(title), "aiflow")), longestWord))
	for i := range messages {
		messages[i].Title, messages[i].Silent = title, i > 0
		if len(messages) > 1 {
			messages[i].Title += fmt.Sprintf(" (%d/%d)", i+1, len(messages))
		}
	}
	return messages
}

// A piece is as much of a paragraph as fits a message.
type piece struct {
	seam, markup, plain string
	size                int
}

// split fills messages with whole items where it can, and else with paragraphs or words.
func (f *format) split(doc []render.Paragraph) (messages []channel.Message) {
	var markup, text strings.Builder
	used := 0
	flush := func() {
		if used > 0 {
			messages = append(messages, channel.Message{Format: f.service, Markup: markup.String(), Plain: text.String()})
		}
		markup.Reset()
		text.Reset()
		used = 0
	}
	for len(doc) > 0 && len(messages) <= maxParts {
		n := 1
		for n < len(doc) && (doc[n].Before < render.ParagraphSeam || doc[n-1].Heading && !doc[n].Heading) {
			n++
		}
		var group []piece
		need := 0
		for _, p := range doc[:n] {
			for piece := range f.pieces(p) {
				group, need = append(group, piece), need+len(piece.seam)+piece.size
			}
		}
		if doc = doc[n:]; used+need > f.limit && need <= f.limit {
			flush()
		}
		for _, p := range group {
			if used+len(p.seam)+p.size > f.limit {
				flush()
			}
			if used == 0 {
				p.seam = ""
			}
			markup.WriteString(p.seam + p.markup)
			text.WriteString(p.seam + p.plain)
			used += len(p.seam) + p.size
		}
	}
	flush()
	return messages
}

// pieces cuts a paragraph between words, and never within a link.
func (f *format) pieces(p render.Paragraph) iter.Seq[piece] {
	return func(yield func(piece) bool) {
		seam := "\n"
		if p.Before >= render.ParagraphSeam {
			seam = "\n\n"
		}
		if lead := strings.Repeat("  ", min(p.Depth, 8)) + p.Marker; lead != "" && !p.Box.Pre {
			p.Spans = append([]render.Span{{Text: lead}}, p.Spans...)
		}
		emit := func(spans []render.Span) bool {
			if render.IsBlank(render.TextOf(spans)) {
				return true
			}
			markup := f.write(spans, p.Box)
			next := piece{seam, markup, render.Defanged(spans), f.size(markup)}
			seam = "\n"
			return yield(next)
		}
		spans := f.disarm(p)
		if f.size(f.write(spans, p.Box)) <= f.limit {
			emit(spans)
			return
		}
		// Words written one by one are no shorter than together, so their sum is a safe measure.
		// The room leaves a heading its place above the first piece.
		frame := f.size(f.write(nil, p.Box))
		room, used := f.limit*9/10, frame
		var taken []render.Span
		for word := range f.words(spans, p.Box) {
			size := f.size(f.write([]render.Span{word}, p.Box)) - frame
			if used+size > room {
				if !emit(joined(taken)) {
					return
				}
				taken, used = nil, frame
			}
			taken, used = append(taken, word), used+size
		}
		emit(joined(taken))
	}
}

// words yields each link whole, code by lines, and other text by words.
func (f *format) words(spans []render.Span, box render.Box) iter.Seq[render.Span] {
	return func(yield func(render.Span) bool) {
		ends := " \n"
		if box.Pre {
			ends = "\n"
		}
		for _, s := range spans {
			if s.URL != "" {
				if s = f.fitLink(s, box); !yield(s) {
					return
				}
				continue
			}
			for rest := s.Text; rest != ""; rest = rest[len(s.Text):] {
				s.Text = cmp.Or(snip.Head(rest, longestWord), rest[:1])
				if end := strings.IndexAny(s.Text, ends); end >= 0 {
					s.Text = s.Text[:end+1]
				}
				if !yield(s) {
					return
				}
			}
		}
	}
}

// fitLink shortens a link's label, and drops a link whose address alone is more than a message holds.
func (f *format) fitLink(s render.Span, box render.Box) render.Span {
	short := snip.Start(s.Text, longestWord)
	for _, label := range []string{s.Text, short, s.URL} {
		if s.Text = label; f.size(f.write([]render.Span{s}, box)) <= f.limit {
			return s
		}
	}
	return render.Span{Text: f.unmention(guard.Defang(short)) + " (its link is too long for " + f.service + ")"}
}

func joined(words []render.Span) (spans []render.Span) {
	for len(words) > 0 {
		s, n := words[0], 1
		if s.URL == "" {
			n = len(render.Leading(words, func(w render.Span) bool { return w.URL == "" && w.Style == s.Style }))
		}
		s.Text, words = render.TextOf(words[:n]), words[n:]
		spans = append(spans, s)
	}
	return spans
}
