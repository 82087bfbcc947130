package crash

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"aiflow/core/flowtest"
	"aiflow/deploy/internal/rig"
)

// A lane is Telegram or one destination. Each sends one part at a time.
const telegram = "telegram"

var lanes = []string{telegram, commandHook, scheduleHook}

// status starts a run's status message, which is a courtesy and promises nothing.
var status = regexp.MustCompile(`^[a-z]+: [a-z]+ · `)

// received returns all that a lane has got, without status messages.
func (s *siege) received(lane string) []flowtest.TelegramMessage {
	if lane != telegram {
		return s.hook.received(lane)
	}
	return slices.DeleteFunc(s.Bot.Sent(), func(m flowtest.TelegramMessage) bool { return status.MatchString(m.Text) })
}

// noEdit leaves out the parts that only change a message's buttons.
const noEdit = `(message_id <> '' OR channel <> 'telegram')`

// countParts returns how many parts each lane has received, and how many the outbox knows as sent.
func (s *siege) countParts() (received, recorded map[string]int) {
	received, recorded = map[string]int{}, map[string]int{}
	for _, lane := range lanes {
		received[lane] = len(s.received(lane))
		recorded[lane] = s.Database().Count(`SELECT count(*) FROM outbox WHERE status = 'sent' AND ? IN (channel, chat_id) AND `+noEdit, lane)
	}
	return received, recorded
}

// arrivals are by lane.
type arrivals struct {
	// parts leaves out those that a kill made the next process send again, which repeats counts.
	parts   map[string][]flowtest.TelegramMessage
	repeats map[string]int
	// endings has the parts that end a result, by its run's id. A question is none.
	endings map[string]map[string][]flowtest.TelegramMessage
}

// arrivals lets only a lane's very last part before a kill come again, as the next in its
// chat, and only if the kill kept it from being recorded.
func (s *siege) arrivals() arrivals {
	got := arrivals{map[string][]flowtest.TelegramMessage{}, map[string]int{}, map[string]map[string][]flowtest.TelegramMessage{}}
	for _, lane := range lanes {
		var parts []flowtest.TelegramMessage
		all, first := s.received(lane), 0
		for i, life := range s.lives {
			parts, first = append(parts, all[first:life.received[lane]]...), life.received[lane]
			unrecorded := len(parts) - life.recorded[lane]
			if unrecorded == 0 {
				continue
			} else if unrecorded != 1 {
				s.t.Fatalf("after %s, %s had got %d parts, and the outbox knew of %d", s.killedAt(i), lane, len(parts), life.recorded[lane])
			}
			last, later := parts[len(parts)-1], all[first:]
			next := slices.IndexFunc(later, func(m flowtest.TelegramMessage) bool { return m.Chat == last.Chat })
			if next < 0 || !samePart(later[next], last) {
				s.t.Fatalf("after %s, %s had got a part that the outbox did not know of, and did not send next: %.200q", s.killedAt(i), lane, last.Text)
			}
			parts = parts[:len(parts)-1]
			got.repeats[lane]++
		}
		got.parts[lane], got.endings[lane] = parts, map[string][]flowtest.TelegramMessage{}
		for _, p := range parts {
			if match := footer.FindStringSubmatch(p.Text); match != nil && !isQuestion(p) {
				got.endings[lane][match[1]] = append(got.endings[lane][match[1]], p)
			}
		}
	}
	return got
}

func samePart(a, b flowtest.TelegramMessage) bool {
	return a.Text == b.Text && a.HTML == b.HTML && a.ReplyTo == b.ReplyTo && slices.Equal(a.File, b.File)
}

var footer = regexp.MustCompile(`· run (\w+)\s*$`)

// checkDeliveries wants every result to have arrived once, with its file, and each chat and destination
// to have got the stories of its runs, all of them, once, and in the order in which the runs ended.
func (s *siege) checkDeliveries(runs []run, got arrivals) {
	type place struct {
		lane string
		chat int64
	}
	told, want, inChat := map[place][]string{}, map[place][]string{}, map[string]int{}
	for lane, parts := range got.parts {
		for _, p := range parts {
			at := place{lane, p.Chat}
			told[at] = append(told[at], slices.DeleteFunc(slices.Clone(p.Links), func(link string) bool { return !strings.Contains(link, "/story/") })...)
		}
	}
	for _, id := range s.Database().Strings(`SELECT run_id FROM audit WHERE action = 'done' ORDER BY id`) {
		i := slices.IndexFunc(runs, func(r run) bool { return r.id == id })
		if i < 0 || runs[i].flow == "remind" {
			continue
		}
		r, at := runs[i], place{runs[i].to, 0}
		if r.to == "" {
			at = place{telegram, r.chat}
			inChat[r.flow]++
		}
		want[at] = append(want[at], r.stories...)
		for _, lane := range lanes {
			// The chat that asked gets a receipt for a result that goes elsewhere.
			n, wanted := len(got.endings[lane][id]), lane == r.lane() || lane == telegram && r.schedule == ""
			if wanted && n != 1 || !wanted && n != 0 {
				s.t.Errorf("the last part of run %s, for %s, arrived %d times at %s", id, r.lane(), n, lane)
			}
		}
	}
	for _, at := range slices.Concat(slices.Collect(maps.Keys(told)), slices.Collect(maps.Keys(want))) {
		got, want := told[at], want[at]
		for len(got) > 0 && len(want) > 0 && got[0] == want[0] {
			got, want = got[1:], want[1:]
		}
		if len(got)+len(want) > 0 {
			s.t.Errorf("%+v goes on with %q, want %q", at, got[:min(3, len(got))], want[:min(3, len(want))])
		}
	}
	s.checkFiles(got.parts[telegram], inChat)

	// A part counts as delivered only under the id that Telegram gave it.
	recorded := rig.Rows(s.Database(), func(id *int) []any { return []any{id} },
		`SELECT CAST(message_id AS BIGINT) FROM outbox WHERE channel = 'telegram' AND `+noEdit+` ORDER BY 1`)
	if !slices.EqualFunc(got.parts[telegram], recorded, func(p flowtest.TelegramMessage, id int) bool { return p.ID == id }) {
		s.t.Errorf("the %d parts in the outbox are not the %d that arrived", len(recorded), len(got.parts[telegram]))
	}
}

// checkFiles wants a patch for each build that reported to chat, and a test for each review.
func (s *siege) checkFiles(parts []flowtest.TelegramMessage, reported map[string]int) {
	patches, tests := 0, 0
	for _, p := range parts {
		switch text := string(p.File); {
		case p.FileName == "change.patch" && strings.Contains(text, "+  echo $((2 * n))"):
			patches++
		case text == provingTest:
			tests++
		case p.FileName != "":
			s.t.Errorf("nobody asked for the file %s:\n%s", p.FileName, text)
		}
	}
	if patches != reported["build"] || tests != reported["review"] {
		s.t.Errorf("%d builds sent %d patches, and %d reviews %d tests", reported["build"], patches, reported["review"], tests)
	}
}
