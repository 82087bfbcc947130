package telegram

import (
	"cmp"
	"fmt"
	"slices"

	"aiflow/core/delivery"
	"aiflow/core/guard"
	"aiflow/core/internal/channel"
	"aiflow/core/internal/render"
	"aiflow/core/text/snip"
)

const (
	// maxParts is the most messages that a report's text may fill.
	maxParts = 6
	maxFile  = 50_000_000

	wholeReport = "report.txt"
	// What is shown of the notes of a report that goes as a file.
	briefNotes, briefNoteLength = 10, 300
)

// A Renderer needs no token.
type Renderer struct{}

// Render gives only the first message a sound. A report too long to read in chat becomes
// its start, its notes and footer, and a file with all of it.
func (Renderer) Render(r delivery.Report, f render.Footer, data func(delivery.Button) string) []channel.Message {
	files, unsent := attachable(r.Files)
	r.Notes = slices.Concat(unsent, r.Notes)

	parts := firstParts(render.Document(r, f), maxParts+1)
	if len(parts) > maxParts {
		whole, unsent := attachable([]delivery.File{{Name: wholeReport, Data: []byte(render.Text(r, f, 0, false))}})
		files = append(whole, files...)
		closing := delivery.Report{
			Markdown: delivery.Escape("This report is too long for chat. All of it is in " + wholeReport + "."),
			Notes:    brief(slices.Concat(unsent, r.Notes)), Checks: r.Checks, Links: render.Allowed(r),
		}
		parts = append(parts[:1], firstParts(render.Document(closing, f), maxParts-1)...)
	}
	if len(parts) == 0 && (len(files) == 0 || len(r.Buttons) > 0) {
		parts = []part{{{Span: render.Span{Text: "Done."}}}}
	}

	var messages []channel.Message
	for i, p := range parts {
		rows := itemRows(p, data)
		if i == len(parts)-1 {
			rows = append(rows, reportRows(r.Buttons, data)...)
		}
		message := channel.Message{Markup: p.html(), Plain: render.Defanged(p.spans())}
		messages = append(messages, withKeys(message, rows)...)
	}
	for _, file := range files {
		messages = append(messages, channel.Message{File: &file})
	}
	for i := range messages {
		messages[i].Silent = i > 0
	}
	return messages
}

func firstParts(doc []render.Paragraph, n int) []part {
	var parts []part
	for p := range split(doc) {
		if parts = append(parts, p); len(parts) == n {
			break
		}
	}
	return parts
}

// attachable returns the files that Telegram takes, and a note for each other one.
func attachable(files []delivery.File) (kept []delivery.File, notes []string) {
	for _, file := range files {
		file.Name = cmp.Or(guard.Line(file.Name), "file")
		switch {
		case len(file.Data) == 0:
			notes = append(notes, file.Name+" is empty, so it is not attached.")
		case len(file.Data) > maxFile:
			notes = append(notes, file.Name+" is over Telegram's limit of 50 MB, so it is not attached. Get it on the server.")
		default:
			kept = append(kept, file)
		}
	}
	return kept, notes
}

// brief cuts notes down to what fits a message.
func brief(notes []string) []string {
	var out []string
	for _, note := range notes[:min(len(notes), briefNotes)] {
		out = append(out, snip.Chars(note, briefNoteLength))
	}
	if more := len(notes) - len(out); more > 0 {
		out = append(out, fmt.Sprintf("and %d more", more))
	}
	return out
}
