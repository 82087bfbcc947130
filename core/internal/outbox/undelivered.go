package outbox

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/internal/channel"
	"aiflow/core/internal/store"
)

const (
	// downAfter is how long a message may fail before the owner hears of it.
	downAfter = 5 * time.Minute
	// downState holds the lanes that the owner was told are down.
	downState = "aiflow"
)

// downKey is the start of no other lane's, since state is read by prefix.
func downKey(lane string) string { return lane + " is down" }

// heldUp words why a part is not sent.
func heldUp(part store.Part) string {
	return "a message for " + part.Chat.Label() + " is held up: " + part.Error
}

// tellElsewhere posts a notice about a part by the first way to the owner that is neither
// ruled out nor failing, or else by a failing one. It names all that is held up, since an
// earlier notice may be among that. It says whether there was a way.
func (s *Sender) tellElsewhere(tx *store.Tx, channels channel.Set, about store.Part, ruledOut func(channel.Address) bool, title, advice string) (bool, error) {
	unsent, err := tx.Unsent()
	if err != nil {
		return false, err
	}
	unsent = slices.DeleteFunc(unsent, func(p store.Part) bool { return p.Error == "" })
	ways := slices.DeleteFunc(channels.WaysToOwner(), ruledOut)
	working := slices.IndexFunc(ways, func(to channel.Address) bool {
		return !slices.ContainsFunc(unsent, func(p store.Part) bool { return p.Chat.Chat() == to && (!p.Parked || to.IsDestination()) })
	})
	if len(ways) == 0 || working < 0 && about.Batch == noticeBatch {
		return false, nil
	}
	report := delivery.Report{Title: title, Markdown: delivery.Escape(about.Error) + "\n\n" + advice}
	for _, p := range unsent {
		if note := heldUp(p); p.Chat.Chat() != about.Chat.Chat() && p.Chat.IsDestination() && !slices.Contains(report.Notes, note) {
			report.Notes = append(report.Notes, note)
		}
	}
	s.noticed.Store(true)
	return true, Outbox{channels}.Post(tx, Letter{To: ways[max(working, 0)], notice: true, Priority: store.SchedulePriority, Report: report})
}

// park sets a part aside, and tells the owner once for each chat and cause.
func (s *Sender) park(channels channel.Set, part store.Part, cause error) error {
	s.failed(part, cause)
	part.Error = cause.Error()
	refusal, refused := errors.AsType[*channel.Error](cause)
	takesNothing := refused && refusal.Fault >= channel.Forbidden || part.Batch == noticeBatch
	return s.Store.Write(func(tx *store.Tx) error {
		told, err := tx.ParkedFor(part.Chat, part.Error)
		if err := cmp.Or(err, tx.Park(part.ID, part.Error)); err != nil || told {
			return err
		}
		advice := "It is kept: /retry sends it again."
		if channels.Owner.IsDestination() || part.Chat.Chat() == channels.Owner && takesNothing {
			advice = "It is kept: fix the cause, and run `aiflow doctor --resend` on the server."
		}
		_, err = s.tellElsewhere(tx, channels, part, func(to channel.Address) bool { return takesNothing && to == part.Chat.Chat() },
			"A message for "+part.Chat.Label()+" was refused", advice)
		return err
	})
}

// reportDown tells the owner, once a week, of a lane in which a part has failed again after a long wait.
func (s *Sender) reportDown(tx *store.Tx, channels channel.Set, part store.Part, cause string) error {
	if part.Error == "" || !s.Unattended && time.Since(part.Created.Time()) < downAfter {
		return nil
	}
	lane := laneOf(part.Chat)
	if told, err := tx.State(downState, downKey(lane)); err != nil || len(told) > 0 {
		return err
	}
	part.Error = cause
	told, err := s.tellElsewhere(tx, channels, part, func(to channel.Address) bool { return laneOf(to) == lane },
		"Messages for "+part.Chat.Label()+" are not arriving", "They are kept, and aiflow goes on trying.")
	if err != nil || !told {
		return err
	}
	return tx.SetState(downState, []store.Entry{{Key: downKey(lane), Value: "true", Expires: store.At(time.Now().Add(remindEvery))}})
}

// reportUp ends what reportDown began.
func (s *Sender) reportUp(tx *store.Tx, channels channel.Set, part store.Part) error {
	if part.Error == "" {
		return nil
	}
	lane := laneOf(part.Chat)
	if told, err := tx.State(downState, downKey(lane)); err != nil || len(told) == 0 {
		return err
	}
	part.Error = ""
	_, err := s.tellElsewhere(tx, channels, part, func(to channel.Address) bool { return laneOf(to) == lane },
		"Messages for "+part.Chat.Label()+" arrive again", "")
	return cmp.Or(err, tx.SetState(downState, []store.Entry{{Key: downKey(lane)}}))
}

// withoutButtons says how the shell does what the buttons of a question or a failure would.
func (l Letter) withoutButtons() delivery.Report {
	report := l.Report
	report.Notes = slices.Clone(report.Notes)
	if l.QuestionID != "" {
		report.Notes = append(report.Notes, strings.ReplaceAll(
			"To answer, use the dashboard, or on the server: aiflow runs approve ID, aiflow runs revise ID NOTES or aiflow runs reject ID", "ID", l.RunID))
	} else if slices.ContainsFunc(report.Buttons, func(b delivery.Button) bool { return b.Flow == "/retry "+l.RunID }) {
		report.Notes = append(report.Notes, "To try again, on the server: aiflow runs resume "+l.RunID)
	}
	return report
}
