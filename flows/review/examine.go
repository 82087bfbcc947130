package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"aiflow/core/agent"
	"aiflow/core/flow"
	"aiflow/flows/review/internal/change"
)

// An examination is what the panels made of all the batches.
type examination struct {
	standing []finding
	refuted  []refuted
	// unread gives the reason for each file that some specialist did not see whole.
	unread map[string]string
	// tried holds those of them that failed for a cause which may be their own.
	tried map[string]bool
	notes []string

	// consulted counts the specialists that finished.
	consulted int
	// unreachable is why a specialist's model could not be asked at all.
	unreachable error

	// room, unless zero, says that the batches must be planned again, this small.
	room int

	dropped []dropped
	moved   int

	// summaries has one for each batch.
	summaries []string
	earlier   earlier
	// fixed has the ids of the earlier findings that the chair has refuted.
	fixed []string
}

// A refuted finding is kept in the result, so that the chair's word can be checked.
type refuted struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Title  string `json:"title"`
	Reason string `json:"reason"`
}

// examine takes one batch after another, so that a budget which runs out leaves
// some files fully reviewed and not all of them half.
func examine(ctx context.Context, c change.Change, p plan, m memory) (_ examination, err error) {
	e := examination{unread: map[string]string{}, tried: map[string]bool{}}
	if e.earlier, err = findEarlier(ctx, c, m); err != nil {
		return e, err
	}
	const mostFailures = 3
	stopped, failedInARow := "", 0
	for i, b := range p.Batches {
		if stopped != "" {
			e.leave(b, stopped)
			continue
		}
		flow.Progress(ctx, fmt.Sprintf("batch %d of %d", i+1, len(p.Batches)))
		panel, before := newPanel(c, p, b), e.consulted
		panel.reasons = m.Reasons
		e.earlier.assign(panel, i == 0)
		reasons, chairErr := panel.run(ctx)
		if ctx.Err() != nil {
			return e, context.Cause(ctx)
		}
		if errors.Is(chairErr, agent.ErrNoModel) || errors.Is(panel.seats[0].failure, agent.ErrNoModel) {
			return e, agent.ErrNoModel
		}
		if room, err := smallerRoom(ctx, c, p, panel, chairErr); room > 0 || err != nil {
			return examination{room: room}, err
		}
		for _, s := range panel.seats {
			e.take(s, b, reasons)
			if errors.Is(s.failure, agent.ErrBudget) {
				stopped = change.UnreadBudget
			}
		}
		e.takeChairs(panel, reasons, chairErr)
		if failedInARow++; e.consulted > before {
			failedInARow = 0
		} else if failedInARow == mostFailures {
			stopped = "the model kept failing"
		} else if !slices.ContainsFunc(panel.seats, func(s *seat) bool { return !errors.Is(s.failure, agent.ErrDenied) }) {
			stopped = "the model cannot be used"
		}
	}
	// A rebase or a dropped commit can fix a finding and leave nothing to read.
	if len(p.Batches) == 0 && m.Pull != nil && m.Pull.Draft.PR.Head != c.HeadCommit {
		panel := newPanel(c, p, batch{Text: "It has no new line to read, but its history has changed. Look at the files as they are now.\n"})
		if e.earlier.assign(panel, true); len(panel.earlier.Findings) > 0 {
			reasons, chairErr := panel.judge(ctx)
			e.takeChairs(panel, reasons, chairErr)
		}
	}
	return e, cmp.Or(context.Cause(ctx), markThereBefore(ctx, c, p, e.standing))
}

func (e *examination) takeChairs(p *panel, reasons map[string]string, failure error) {
	for i, f := range p.earlier.Findings {
		if reasons[p.earlier.id(i)] != "" {
			e.fixed = append(e.fixed, f.ID)
		}
	}
	if failure != nil {
		e.note("some findings were not checked a second time, because the chair failed: " + failure.Error())
	}
	if p.change.PR != nil && recoverable(failure) {
		e.unreachable = cmp.Or(e.unreachable, failure)
	}
}

func (e *examination) take(s *seat, b batch, reasons map[string]string) {
	switch {
	case errors.Is(s.failure, agent.ErrBudget):
		e.leave(b, change.UnreadBudget)
		if !slices.ContainsFunc(e.notes, func(note string) bool { return strings.Contains(note, agent.ErrBudget.Error()) }) {
			e.note(s.failure.Error())
		}
	case s.failure != nil:
		e.leave(b, "the "+s.specialty+" specialist failed")
		e.noteFailure(s)
		if recoverable(s.failure) {
			e.unreachable = cmp.Or(e.unreachable, s.cause())
		}
	default:
		e.consulted++
	}
	if s.failure != nil && !recoverable(s.failure) && (e.consulted > 0 || !errors.Is(s.failure, agent.ErrSharedBudget)) {
		for _, path := range b.Files {
			e.tried[path] = true
		}
	}
	for _, d := range s.dropped {
		if d.about = b.Files; slices.Contains(b.Files, d.File) {
			d.about = []string{d.File}
		}
		e.dropped = append(e.dropped, d)
	}
	if e.moved += s.Moved; s.specialty == correctness && s.summary != "" {
		e.summaries = append(e.summaries, prose(s.summary, longestSummary))
	}
	for i, f := range s.Findings {
		if reason, fell := reasons[s.id(i)]; fell {
			e.refuted = append(e.refuted, refuted{f.File, f.Line, f.Title, prose(reason, longestProse)})
		} else {
			e.standing = append(e.standing, f)
		}
	}
}

// recoverable says whether time, or a change of settings, may let the same review succeed.
func recoverable(err error) bool {
	var outage interface{ Temporary() bool }
	return errors.As(err, &outage) && outage.Temporary() || errors.Is(err, agent.ErrOutage) || errors.Is(err, agent.ErrDenied)
}

func (e *examination) leave(b batch, reason string) {
	for _, path := range b.Files {
		e.unread[path] = cmp.Or(e.unread[path], reason)
	}
}

// noteFailure gives a cause once, however many specialists it has stopped.
func (e *examination) noteFailure(s *seat) {
	cause := s.cause()
	if i := slices.IndexFunc(e.notes, func(note string) bool { return strings.HasSuffix(note, cause.Error()) }); i >= 0 {
		e.notes[i] = cause.Error()
	} else {
		e.note(s.failure.Error())
	}
}

func (e *examination) note(text string) {
	if !slices.Contains(e.notes, text) {
		e.notes = append(e.notes, text)
	}
}
