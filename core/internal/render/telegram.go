package render

import (
	"cmp"
	"fmt"
	"slices"

	"aiflow/core/delivery"
	"aiflow/core/guard"
	"aiflow/core/internal/telegram"
)

const (
	// maxParts is the most messages that a report's text may fill.
	maxParts = 6
	maxFile  = 50_000_000

	wholeReport = "report.txt"
	// What is shown of the notes of a report that goes as a file.
	briefNotes, briefNoteLength = 10, 300
)

// Telegram returns a report as messages that Telegram accepts: at least one,
// and only the first with a sound. A report too long to read in chat becomes
// its start, its notes and footer, and a file with all of it.
//
// data returns the callback data, 1 to 64 bytes, for a button. It is called
// once for each button that is shown. With nil, none is.
func Telegram(r delivery.Report, f Footer, data func(delivery.Button) string) []telegram.Message {
	files, unsent := attachable(r.Files)
	r.Notes = slices.Concat(unsent, r.Notes)

	parts := firstParts(document(r, f), maxParts+1)
	if len(parts) > maxParts {
		whole, unsent := attachable([]delivery.File{{Name: wholeReport, Data: []byte(Text(r, f, 0, false))}})
		files = append(whole, files...)
		closing := slices.Concat(
			aside("This report is too long for chat. All of it is in "+wholeReport+"."),
			notes(brief(slices.Concat(unsent, r.Notes))),
			footer(r.Checks, f),
		)
		parts = append(parts[:1], firstParts(allowedIn(r).apply(closing), maxParts-1)...)
	}
	if len(parts) == 0 && (len(files) == 0 || len(r.Buttons) > 0) {
		parts = firstParts(aside("Done."), 1)
	}

	var messages []telegram.Message
	for i, p := range parts {
		rows := itemRows(p, data)
		if i == len(parts)-1 {
			rows = append(rows, reportRows(r.Buttons, data)...)
		}
		message := telegram.Message{HTML: p.html(), Plain: defanged(p.spans())}
		messages = append(messages, withKeys(message, rows)...)
	}
	for _, file := range files {
		messages = append(messages, telegram.Message{File: &file})
	}
	for i := range messages {
		messages[i].Silent = i > 0
	}
	return messages
}

func firstParts(doc []paragraph, n int) []part {
	var parts []part
	for p := range split(doc) {
		if parts = append(parts, p); len(parts) == n {
			break
		}
	}
	return parts
}

func aside(text string) []paragraph { return []paragraph{{spans: []span{{text: text}}}} }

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
		if cut := fmt.Sprintf("%.*s", briefNoteLength, note); cut != note {
			note = cut + "…"
		}
		out = append(out, note)
	}
	if more := len(notes) - len(out); more > 0 {
		out = append(out, fmt.Sprintf("and %d more", more))
	}
	return out
}
