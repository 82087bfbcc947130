package crash

import (
	"slices"
	"strings"

	"aiflow/core/flowtest"
	"aiflow/deploy/internal/rig"
)

// isStatus knows a run's status message, which is a courtesy and promises nothing.
func isStatus(m flowtest.TelegramMessage) bool { return strings.HasPrefix(m.Text, "digest: ") }

// parts returns what Telegram got, without status messages and without the parts
// that a kill made the next process send again.
func (s *siege) parts() []flowtest.TelegramMessage {
	var parts []flowtest.TelegramMessage
	sent, first := s.Bot.Sent(), 0
	for _, life := range s.lives {
		own := slices.DeleteFunc(slices.Clone(sent[first:life.messages]), isStatus)
		first = life.messages
		// Only the very last part before a kill may come again, as the next in its
		// chat, and only if the kill kept it from being recorded.
		if last := len(own) - 1; last >= 0 && own[last].ID > life.lastRecorded {
			later := sent[first:]
			next := slices.IndexFunc(later, func(m flowtest.TelegramMessage) bool { return m.Chat == own[last].Chat && !isStatus(m) })
			if next >= 0 && later[next].HTML == own[last].HTML && later[next].ReplyTo == own[last].ReplyTo {
				own = own[:last]
			}
		}
		parts = append(parts, own...)
	}
	return parts
}

// checkDeliveries wants each chat to have got the stories of its runs, all of them,
// once, and in the order in which the runs ended.
func (s *siege) checkDeliveries(runs []run) {
	parts := s.parts()
	got, want := map[int64][]string{}, map[int64][]string{}
	for _, p := range parts {
		got[p.Chat] = append(got[p.Chat], p.Links...)
	}
	for _, id := range s.Database().Strings(`SELECT run_id FROM audit WHERE action = 'done' ORDER BY id`) {
		r := runs[slices.IndexFunc(runs, func(r run) bool { return r.id == id })]
		want[r.chat] = append(want[r.chat], r.stories...)
		footers := slices.DeleteFunc(slices.Clone(parts), func(p flowtest.TelegramMessage) bool { return !strings.Contains(p.Text, id) })
		if len(footers) != 1 {
			s.t.Errorf("the last part of run %s arrived %d times", id, len(footers))
		}
	}
	for _, chat := range []int64{flowtest.Owner, commandChat, teamChat} {
		got, want := got[chat], want[chat]
		for len(got) > 0 && len(want) > 0 && got[0] == want[0] {
			got, want = got[1:], want[1:]
		}
		if len(got)+len(want) > 0 {
			s.t.Errorf("chat %d goes on with %q, want %q", chat, got[:min(3, len(got))], want[:min(3, len(want))])
		}
	}

	// A part counts as delivered only under the id that Telegram gave it.
	recorded := rig.Rows(s.Database(), func(id *int) []any { return []any{id} }, `SELECT CAST(message_id AS BIGINT) FROM outbox ORDER BY 1`)
	if !slices.EqualFunc(parts, recorded, func(p flowtest.TelegramMessage, id int) bool { return p.ID == id }) {
		s.t.Errorf("the %d parts in the outbox are not the %d that arrived", len(recorded), len(parts))
	}
	s.t.Logf("%d parts arrived, and %d repeats", len(parts), len(slices.DeleteFunc(s.Bot.Sent(), isStatus))-len(parts))
}
