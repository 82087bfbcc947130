package dashboard

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"aiflow/core/internal/history"
	"aiflow/core/internal/runner"
	"aiflow/core/internal/scope"
	"aiflow/core/internal/store"
)

const progressShown = 200

type runPage struct {
	frame
	Run runRow
	// Report is nil unless the run is done or waits.
	Report  *reportView
	Options scope.Options
	// Typed is a form of this page that could not be taken.
	Typed    url.Values
	Timeline timeline
	// Progress is the latest lines, newest first.
	Progress []store.Progress
	Audit    []store.Event
	// Pressed is the instant run that a button on this page has started.
	Pressed *runRow
	// Queued are the runs that this one has started.
	Queued []runRow
}

func (s *site) runPage(w http.ResponseWriter, r *http.Request) error {
	return s.showRun(w, r, http.StatusOK, "")
}

func (s *site) showRun(w http.ResponseWriter, r *http.Request, status int, problem string) error {
	run, err := namedRun(s.db.Reader, r)
	if err != nil {
		return err
	}
	run, question, err := withQuestion(s.db.Reader, run)
	waiting, waitingErr := s.db.CountWaiting()
	if err := cmp.Or(err, waitingErr); err != nil {
		return err
	}
	row := s.row(run)
	p := &runPage{
		frame: frame{Title: run.Flow + ": " + string(row.State), Section: "/", Live: "/runs/" + run.ID, Every: 1, Problem: problem},
		Run:   row, Options: history.Options(run), Typed: r.PostForm,
	}
	if !run.Status.Active() {
		// A button may have been pressed elsewhere.
		marked, _ := s.numberButtons(history.CurrentReport(s.db.Reader, run))
		p.Every, p.Seen = 3, order{Args: []string{fmt.Sprint(run.Status, run.Epoch, waiting, marked.Markdown, marked.Actions, marked.Entries)}}.fingerprint()
	}
	if unchanged(w, r, p.Seen) {
		return nil
	}
	if run.Status == store.Done && !run.Pruned || question != "" {
		p.Report = s.viewRun(run, question)
		p.Report.Typed = r.PostForm.Get("notes")
	}
	if pressed, err := s.db.Run(r.URL.Query().Get("pressed")); err == nil {
		p.Pressed = new(s.row(pressed))
	}
	if err := s.addJournal(p, run); err != nil {
		return err
	}
	return s.show(w, status, "run", p)
}

func (s *site) addJournal(p *runPage, run store.Run) error {
	trace, traceErr := history.LoadTrace(s.db.Reader, run)
	progress, progressErr := s.db.Progress(run.ID, 0)
	audit, auditErr := s.db.Events(run.ID)
	slices.Reverse(progress)
	p.Timeline, p.Progress = newTimeline(run.Flow, trace.Attempts()), progress[:min(len(progress), progressShown)]
	p.Audit = slices.DeleteFunc(audit, func(e store.Event) bool { return e.Action == "spent" })
	for _, e := range p.Audit {
		if e.Action != runner.QueuedRun {
			continue
		}
		queued, err := s.db.Run(e.Detail)
		p.Queued, auditErr = append(p.Queued, s.row(queued)), cmp.Or(auditErr, err)
	}
	if run.Status == store.Running {
		// The row gets its time only when the run stops.
		p.Run.ElapsedMS = max(run.ElapsedMS, p.Timeline.Busy.Milliseconds())
	}
	return cmp.Or(traceErr, progressErr, auditErr)
}

// actOnRun shows the run again if it cannot do as it is asked, with the reason and what was typed.
func (s *site) actOnRun(w http.ResponseWriter, r *http.Request) error {
	err := badRequest(r.ParseForm())
	if err != nil {
		return err
	}
	form, onward := r.PostForm, "/runs/"+r.PathValue("id")
	switch r.PathValue("action") {
	case "cancel":
		err = s.cancel(r)
	case "resume":
		err = s.resume(r, typedFlags(form))
	case "restart":
		var started store.Run
		started, err = s.restart(r)
		onward = "/runs/" + started.ID
	case "answer":
		err = s.answerForm(r)
	case "press":
		onward, err = s.press(r)
	default:
		return problemf(http.StatusNotFound, "there is nothing at %s", r.URL.Path)
	}
	if err != nil {
		status, message := s.explain(r, err)
		return s.showRun(w, r, status, message)
	}
	return seeOther(w, r, onward)
}

// answerForm takes a form that was sent with no button, as by Ctrl+Enter, for a revision.
func (s *site) answerForm(r *http.Request) error {
	decision, choice, _ := strings.Cut(cmp.Or(r.PostForm.Get("decision"), string(store.Revise)), " ")
	a := answer{QuestionID: r.PostForm.Get("question"), Decision: store.Decision(decision), Choice: choice, Notes: typedText(r.PostForm.Get("notes"))}
	if a.Decision == store.Approve && strings.TrimSpace(a.Notes) != "" {
		return badRequest(errors.New("nothing was approved, since you have typed notes: send them with the button beside them, or delete them"))
	}
	return s.answer(r, a)
}

// press starts what a button of a finished run offers, and returns where to go next.
// The client names only the button: its arguments are the stored ones.
func (s *site) press(r *http.Request) (string, error) {
	run, err := namedRun(s.db.Reader, r)
	if err != nil {
		return "", err
	}
	_, buttons := s.numberButtons(history.Report(run))
	n, err := strconv.Atoi(r.PostForm.Get("button"))
	if err != nil || n < 0 || n >= len(buttons) || run.Status != store.Done {
		return "", problemf(http.StatusConflict, "that button has expired")
	}
	cmd, err := s.command(buttons[n].Flow)
	if err != nil {
		return "", err
	}
	in, err := cmd.Parse(s.config(), buttons[n].Args)
	if err != nil {
		return "", badRequest(err)
	}
	o := order{Flow: cmd.Name, Args: buttons[n].Args}
	started, _, err := s.queue(r, in, formKey(r, o.fingerprint()), o)
	if err != nil || !started.Instant {
		return "/runs/" + started.ID, err
	}
	// A vote is over in a moment, and should not take the reader away from the digest.
	for deadline := time.Now().Add(2 * time.Second); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if now, err := s.db.Run(started.ID); err == nil && now.Status.Ended() {
			return fmt.Sprintf("/runs/%s?pressed=%s#button-%d", run.ID, started.ID, n), nil
		} else if now.Status == store.Waiting {
			break
		}
	}
	return "/runs/" + started.ID, nil
}

type stepPage struct {
	frame
	RunID string
	Step  stepObject
	Parts []stepPart
}

type stepPart struct {
	Title, Text string
	Open, Cut   bool
}

func (s *site) stepPage(w http.ResponseWriter, r *http.Request) error {
	step, err := s.step(r)
	if err != nil {
		return err
	}
	p := &stepPage{frame: frame{Title: step.Name, Section: "/"}, RunID: r.PathValue("id"), Step: step}
	if step.InFlight {
		p.Live, p.Every = r.URL.Path, 1
	}
	for i, section := range step.Sections {
		var indented bytes.Buffer
		if len(section.Text) < mostTextShown && json.Indent(&indented, []byte(section.Text), "", "  ") == nil {
			section.Text = indented.String()
		}
		text, cut := shorten(section.Text)
		p.Parts = append(p.Parts, stepPart{Title: section.Title, Text: text, Cut: cut, Open: i >= len(step.Sections)-2})
	}
	return s.show(w, http.StatusOK, "step", p)
}
