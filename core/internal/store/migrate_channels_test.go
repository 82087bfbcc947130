package store

import (
	"testing"

	"aiflow/core/internal/channel"
)

func TestAnUpgradeKeepsEveryAddress(t *testing.T) {
	onBoth(t, func(t *testing.T, p place) {
		s := p.store()
		downgrade(t, s)
		got(s.db.Exec(`
			INSERT INTO runs (id, flow, command, inputs, options, instant, lock_name, origin, actor, schedule, chat_id, thread_id, reply_to, status_message, status, created_at) VALUES
				('topic', '', '', '', '{}', FALSE, '', '', '', '', -1001234567890123, 7, 8, 9, 'running', 1),
				('private', '', '', '', '{}', FALSE, '', '', '', '', 42, 0, 0, 0, 'done', 1),
				('nowhere', '', '', '', '{}', FALSE, '', '', '', '', 0, 0, 0, 0, 'done', 1);
			INSERT INTO schedules VALUES ('chat', '', '', '', -5, 3, TRUE, TRUE, 11), ('config', '', '', '', 0, 0, FALSE, FALSE, 12);
			INSERT INTO outbox (batch, run_id, question_id, chat_id, thread_id, reply_to, status, message_id, created_at, body) VALUES
				('a', 'private', 'q', 42, 0, 0, 'sent', 77, 1, ''), ('b', 'topic', '', -5, 3, 4, 'queued', 0, 1, '{"plain":"hello"}');
			INSERT INTO moved_chats VALUES (-6, -1001234567890123);
			INSERT INTO inbox VALUES ('bot', 1099511627776, 1)`)).ok(t)
		must(t, s.migrate(migrations()))

		topic := got(s.Run("topic")).ok(t)
		got(topic.Chat, nil).is(t, channel.Address{Channel: "telegram", ID: "-1001234567890123", Thread: "7", ReplyTo: "8"})
		got(topic.StatusMessage, nil).is(t, "9")
		got(got(s.Run("private")).ok(t).Chat, nil).is(t, chat("42"))
		got(got(s.Run("nowhere")).ok(t).Chat, nil).is(t, channel.Address{})
		got(s.Schedule("chat")).is(t, Schedule{
			Name: "chat", Chat: channel.Address{Channel: "telegram", ID: "-5", Thread: "3"}, FromChat: true, Paused: true, ServedTo: 11,
		})
		got(s.Schedule("config")).is(t, Schedule{Name: "config", ServedTo: 12})
		got(got(s.SentPart(chat("42"), "77")).ok(t).QuestionID, nil).is(t, "q")
		queued := got(s.NextParts()).ok(t)[0]
		got(queued.Chat, nil).is(t, channel.Address{Channel: "telegram", ID: "-5", Thread: "3", ReplyTo: "4"})
		got(queued.MessageID+queued.Body, nil).is(t, `{"plain":"hello"}`)
		got(s.CurrentChat(chat("-6"))).is(t, chat("-1001234567890123"))
		within(t, s, func(tx *Tx) { got(tx.Receive("bot", "1099511627776")).is(t, false) })
	})
}

func TestTwoChannelsMayUseTheSameID(t *testing.T) {
	onBoth(t, func(t *testing.T, p place) {
		s, other := p.store(), channel.Address{Channel: "other", ID: "1"}
		within(t, s, func(tx *Tx) {
			must(t, tx.Enqueue(Part{Chat: chat("1")}))
			must(t, tx.Enqueue(Part{Chat: other}))
			must(t, tx.MoveChat(chat("1"), "2"))
		})
		heads := got(s.NextParts()).ok(t)
		if len(heads) != 2 || heads[0].Chat != chat("2") || heads[1].Chat != other {
			t.Errorf("the queues begin with %+v", heads)
		}
		got(s.HasQueued(chat("1"))).is(t, false)
	})
}

func TestAnUpgradeGivesARunTheRightsOfWhoeverStartedIt(t *testing.T) {
	onBoth(t, func(t *testing.T, p place) {
		s := p.store()
		downgrade(t, s)
		got(s.db.Exec(`INSERT INTO schedules VALUES ('by chat', '', '', '', 0, 0, TRUE, FALSE, 0), ('by config', '', '', '', 0, 0, FALSE, FALSE, 0)`)).ok(t)
		remote := map[string]bool{"shell": false, "chat": true, "button": true, "http": true, "by chat": true, "by config": false}
		for id := range remote {
			got(s.db.Exec(`INSERT INTO runs (id, flow, command, inputs, options, instant, lock_name, origin, actor, schedule, chat_id, thread_id, reply_to, status, created_at)
				VALUES ($1, '', '', '', '{"max_cost":1}', FALSE, '', $1, '', $1, 0, 0, 0, 'waiting', 1)`, id)).ok(t)
		}
		must(t, s.migrate(migrations()))
		for id, is := range remote {
			got(got(s.Run(id)).ok(t).Options, nil).is(t, map[bool]string{true: `{"remote":true,"max_cost":1}`, false: `{"max_cost":1}`}[is])
		}
	})
}
