package dashboard

import (
	"crypto/rand"
	"path"
	"slices"
	"strings"

	"aiflow/core/delivery"
	"aiflow/core/internal/history"
	"aiflow/core/internal/store"
)

// A page shows this much of one text, and this many files. The rest is a link away.
const mostTextShown, mostFilesShown = 200 << 10, 30

// A reportView is a report, or a question with all that it shows.
type reportView struct {
	delivery.Report
	RunID   string
	Entries []entry
	Actions []action
	Shown   []fileView
	// Key tells a second click on a button from a second wish.
	Key string

	// Question is the id of the one that is open, if the report is one.
	Question string
	Answers  []delivery.Button
	// Typed are notes that could not be taken.
	Typed string
}

type entry struct {
	delivery.Item
	Actions []action
}

type action struct {
	Label  string
	Number int
	Chosen bool
}

// numberButtons returns the report with a number for each button, and the buttons by their
// numbers. One that has been removed keeps its number, for a page that still shows it.
func (s *site) numberButtons(report delivery.Report) (*reportView, []delivery.Button) {
	view := &reportView{Report: report}
	var all []delivery.Button
	number := func(buttons []delivery.Button) (actions []action) {
		for _, button := range buttons {
			if mark := history.MarkOf(s.db.Reader, button); !mark.Removed {
				actions = append(actions, action{mark.Label(button.Label), len(all), mark.Chosen})
			}
			all = append(all, button)
		}
		return actions
	}
	view.Actions = number(report.Buttons)
	for _, item := range report.Items {
		view.Entries = append(view.Entries, entry{item, number(item.Buttons)})
	}
	return view, all
}

func (s *site) viewRun(run store.Run, question string) *reportView {
	view, _ := s.numberButtons(history.CurrentReport(s.db.Reader, run))
	view.RunID, view.Question, view.Key = run.ID, question, rand.Text()
	if question != "" {
		if view.Answers, view.Actions = view.Buttons, nil; len(view.Answers) == 0 {
			view.Answers = []delivery.Button{
				{Label: "Approve", Flow: string(store.Approve)}, {Label: "Revise", Flow: string(store.Revise)}, {Label: "Reject", Flow: string(store.Reject)},
			}
		}
	}
	for i, file := range view.Files {
		shown := fileView{fileLink: linkTo(run.ID, file.Name)}
		if i < mostFilesShown {
			s.preview(&shown, run.ID)
		}
		shown.Open = question != "" || shown.Picture || shown.Diff != nil && len(view.Actions) > 0
		view.Shown = append(view.Shown, shown)
	}
	return view
}

// A fileView with no Picture, Diff, Markdown or Text is only a link.
type fileView struct {
	fileLink
	Picture   bool
	Diff      []fileDiff
	Markdown  *delivery.Report
	Text      string
	Open, Cut bool
	Problem   string
}

func (s *site) preview(f *fileView, run string) {
	kind := strings.ToLower(path.Ext(f.Name))
	if f.Picture = slices.Contains([]string{".png", ".jpg", ".jpeg", ".gif", ".webp"}, kind); f.Picture || kind == ".zip" {
		return
	}
	data, err := s.db.Output(run, f.Name)
	if err != nil {
		f.Problem = s.config().Mask(err.Error())
		return
	}
	data = s.config().Secrets().File(data) // a patch is kept as it is
	if kind == ".patch" || kind == ".diff" {
		if f.Diff, f.Cut = readDiff(data); f.Diff != nil {
			return
		}
	}
	if harmlessType(data) != plainText {
		return
	}
	if f.Text, f.Cut = shorten(string(data)); kind == ".md" {
		f.Markdown, f.Text = &delivery.Report{Markdown: f.Text}, ""
	}
}

func shorten(text string) (_ string, cut bool) {
	return unmask(text[:min(len(text), mostTextShown)]), len(text) > mostTextShown
}
