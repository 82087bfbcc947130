// Package delivery holds the Report that every flow returns.
//
// A flow says what it found, once. The runtime renders that for a terminal, a
// pipe, JSON or Telegram, and adds the footer with time and cost. Only
// Report.Markdown is markup: every other string is shown exactly as it is, but
// for what package guard hides.
package delivery

import "strings"

// A Report is the outcome of a run. Its parts are shown in the order of the
// fields, and empty ones are left out.
type Report struct {
	// Title heads the report.
	Title string `json:"title,omitempty"`
	// Markdown is the body. Pass outside text through Escape. HTML in it is
	// shown as text, and only http and https links are followed. A link that a
	// model wrote is shown as code, unless it is an item's, a source's or in Links.
	Markdown string `json:"markdown,omitempty"`
	// Items are numbered from 1.
	Items []Item `json:"items,omitempty"`
	// Sources are numbered from 1, so that Markdown can cite them as [1].
	Sources []Source `json:"sources,omitempty"`
	// Links are further addresses that the flow vouches for. Any other address in
	// a title, an item or a note is shown as code, so that chat makes no link of it.
	Links []string `json:"links,omitempty"`
	// Notes tell the owner what did not go to plan, such as a dead feed.
	Notes []string `json:"notes,omitempty"`
	// Checks are short counts for the footer of what was checked or dropped,
	// such as "12 duplicates merged".
	Checks []string `json:"checks,omitempty"`
	// Files are attached in chat, and written to the run's folder.
	Files []File `json:"files,omitempty"`
	// Buttons appear under the report in chat.
	Buttons []Button `json:"buttons,omitempty"`

	// Result is what --json prints as "result". It must marshal to JSON.
	Result any `json:"-"`
	// Raw, when set, is all that the shell prints, byte for byte: for formats
	// that another program reads. Chat shows the other fields.
	Raw []byte `json:"raw,omitempty"`
	// Quiet says that there is nothing new. A scheduled run then sends no
	// message, and a button shows Title as a passing notice.
	Quiet bool `json:"quiet,omitempty"`
	// Transient keeps the report out of what `aiflow search` finds, as for a listing or a confirmation.
	Transient bool `json:"transient,omitempty"`
	// Missed says that there is a result, but a gate was missed: the shell
	// exits with 1.
	Missed bool `json:"missed,omitempty"`
}

// An Item is one entry of a list, such as a story in a digest.
type Item struct {
	// ID is not shown. It is the same wherever the same thing is reported, for flow.Vote.
	ID string `json:"id,omitempty"`
	// Title heads the item.
	Title string `json:"title"`
	// URL makes the title a link.
	URL string `json:"url,omitempty"`
	// Source names where the item comes from.
	Source string `json:"source,omitempty"`
	// Code is shown above the summary, in a fixed-width font.
	Code string `json:"code,omitempty"`
	// Summary is the item's body.
	Summary string `json:"summary,omitempty"`
	// Remark is set apart under the summary, such as why the item matters.
	Remark string `json:"remark,omitempty"`
	// Also lists other places that carry the same item.
	Also []Source `json:"also,omitempty"`
	// Comments link to where the item is discussed. Each Title is a label, such as "comments".
	Comments []Source `json:"comments,omitempty"`
	// Buttons are labelled with the item's number, and packed several items
	// to a row. Keep their labels to a sign or a word.
	Buttons []Button `json:"buttons,omitempty"`
}

// A Source is a page that a report draws on.
type Source struct {
	// Title is shown as a link to URL.
	Title string `json:"title"`
	URL   string `json:"url"`
}

// A File travels with a report.
type File struct {
	// Name is a bare file name, with no folder.
	Name string `json:"name"`
	// Data is the whole content.
	Data []byte `json:"data"`
	// NoSend keeps the file to the run's folder.
	NoSend bool `json:"no_send,omitempty"`
	// Verbatim is for a file that only works byte for byte, such as a patch. The run's
	// folder then keeps the secrets that it may hold, and only chat's copy is masked.
	Verbatim bool `json:"verbatim,omitempty"`
}

// A Button starts a flow when the owner presses it. It is stored, so it works
// after a restart, and the run that offered it does not wait for it.
type Button struct {
	// Label is the button's text.
	Label string `json:"label"`
	// Flow is the name of the flow or command to start, such as "feeds add".
	Flow string `json:"flow"`
	// Args are its arguments, as they would be typed in chat.
	Args []string `json:"args,omitempty"`
}

// Escape returns Markdown that shows text as it is, on one line.
func Escape(text string) string {
	var out strings.Builder
	for _, r := range strings.Join(strings.Fields(text), " ") {
		if strings.ContainsRune("\\`*_{}[]()<>#+-=.!|~&:@", r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}
