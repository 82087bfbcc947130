package store

import (
	"cmp"

	"aiflow/core/internal/channel"
)

// A Priority says which of a chat's queued parts go first.
type Priority int

// The priorities, lowest first.
const (
	// ResultPriority is for what a run sends, unless it is scheduled or instant.
	ResultPriority Priority = iota
	SchedulePriority
	// ReplyPriority is for what the owner expects at once.
	ReplyPriority
)

// A Part is one channel.Message in the outbox.
type Part struct {
	ID int64
	// Batch is shared by the parts of one message.
	Batch string
	// RunID and QuestionID say what the message is about, if anything.
	RunID, QuestionID string
	Chat              channel.Address
	Priority          Priority
	// Parked says that the chat refused the part for good.
	Parked    bool
	NotBefore Instant
	Error     string
	Created   Instant
	// MessageID is what the channel calls a sent part.
	MessageID string
	// Body is JSON. Only NextParts and SentWithKey read it.
	Body string
}

const partColumns = `id, batch, run_id, question_id, channel, chat_id, thread_id, reply_to, priority, status = 'parked',
	not_before, error, created_at, message_id`

func (p *Part) columns() []any {
	return []any{&p.ID, &p.Batch, &p.RunID, &p.QuestionID, &p.Chat.Channel, &p.Chat.ID, &p.Chat.Thread, &p.Chat.ReplyTo, &p.Priority, &p.Parked,
		&p.NotBefore, &p.Error, &p.Created, &p.MessageID, &p.Body}
}

// Enqueue puts a part in its chat's queue, after all of the same priority.
func (t *Tx) Enqueue(p Part) error {
	chat, err := t.CurrentChat(p.Chat)
	if err != nil {
		return err
	}
	return t.exec(`INSERT INTO outbox (batch, run_id, question_id, channel, chat_id, thread_id, reply_to, priority, created_at, body)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)`,
		p.Batch, p.RunID, p.QuestionID, chat.Channel, chat.ID, chat.Thread, chat.ReplyTo, p.Priority, Now(), p.Body)
}

const queuedParts = `FROM outbox WHERE status <> 'sent' AND status = 'queued'`

// NextParts returns the part at the head of each chat's queue. A part that has been
// postponed stays there, since the wait is for its whole chat. So does one whose try a
// crash cut short, so that a repeat comes right after its original.
func (r Reader) NextParts() ([]Part, error) {
	return all(r, (*Part).columns, `SELECT `+partColumns+`, body FROM outbox WHERE id IN (SELECT id FROM
		(SELECT id, row_number() OVER (PARTITION BY channel, chat_id ORDER BY not_before > $1 DESC, (attempts > 0 AND error = '') DESC, priority DESC, id) AS place `+queuedParts+`) AS queue
		WHERE place = 1) ORDER BY priority DESC, id`, Now())
}

// HasQueued says whether any part is queued for a chat.
func (r Reader) HasQueued(chat channel.Address) (bool, error) {
	return one(r, whole[bool], `SELECT count(*) > 0 `+queuedParts+` AND channel = $1 AND chat_id = $2`, chat.Channel, chat.ID)
}

// Unsent returns every queued or parked part.
func (r Reader) Unsent() ([]Part, error) {
	return all(r, (*Part).columns, `SELECT `+partColumns+`, '' FROM outbox WHERE status <> 'sent' ORDER BY status, chat_id, id`)
}

// SentPart returns the part that became a message, or ErrNotFound.
func (r Reader) SentPart(chat channel.Address, message string) (Part, error) {
	return one(r, (*Part).columns, `SELECT `+partColumns+`, '' FROM outbox
		WHERE channel = $1 AND chat_id = $2 AND message_id = $3 AND message_id <> ''`, chat.Channel, chat.ID, message)
}

// SentWithKey returns the sent parts that have a key with this data.
func (r Reader) SentWithKey(data string) ([]Part, error) {
	return all(r, (*Part).columns, `SELECT `+partColumns+`, body FROM outbox WHERE message_id <> '' AND body LIKE $1`, `%"`+data+`"%`)
}

// SentWithAnswers returns the sent parts that have a question's keys.
func (r Reader) SentWithAnswers(question string) ([]Part, error) {
	return all(r, (*Part).columns, `SELECT `+partColumns+`, body FROM outbox WHERE question_id = $1 AND message_id <> '' AND body <> ''`, question)
}

// A Delivery counts the parts of a run's messages by how far they got.
type Delivery struct{ Sent, Queued, Parked int }

// Delivery returns how far a run's messages got.
func (r Reader) Delivery(run string) (Delivery, error) {
	return one(r, func(d *Delivery) []any { return []any{&d.Sent, &d.Queued, &d.Parked} },
		`SELECT count(*) FILTER (WHERE status = 'sent'), count(*) FILTER (WHERE status = 'queued'),
			count(*) FILTER (WHERE status = 'parked') FROM outbox WHERE run_id = $1`, run)
}

// MarkSent records the id that the channel gave a part, and cuts its body down to kept.
func (t *Tx) MarkSent(part int64, message, kept string) error {
	return t.exec(`UPDATE outbox SET status = 'sent', message_id = $2, error = '', body = $3 WHERE id = $1`, part, message, kept)
}

// Attempt counts a try at sending a part, and says whether it is still due. No
// other try is due before until.
func (t *Tx) Attempt(part int64, until Instant) (bool, error) {
	return t.changes(`UPDATE outbox SET attempts = attempts + 1, not_before = $2
		WHERE id = $1 AND status = 'queued' AND not_before <= $3`, part, until, Now())
}

// ParkedFor says whether a chat already has a part parked for this cause.
func (r Reader) ParkedFor(chat channel.Address, cause string) (bool, error) {
	return one(r, whole[bool], `SELECT count(*) > 0 FROM outbox
		WHERE status <> 'sent' AND status = 'parked' AND channel = $1 AND chat_id = $2 AND error = $3`, chat.Channel, chat.ID, cause)
}

// Postpone records a failed try, and holds the part's chat up until the next.
func (t *Tx) Postpone(part int64, until Instant, cause string) error {
	return t.exec(`UPDATE outbox SET not_before = $2, error = $3 WHERE id = $1`, part, until, cause)
}

// Park sets a part aside, so that it blocks no other.
func (t *Tx) Park(part int64, cause string) error {
	return t.exec(`UPDATE outbox SET status = 'parked', error = $2 WHERE id = $1`, part, cause)
}

// Readdress puts a queued part in another chat's queue.
func (t *Tx) Readdress(part int64, chat channel.Address) error {
	return t.exec(`UPDATE outbox SET channel = $2, chat_id = $3, thread_id = '', reply_to = '', not_before = 0, error = ''
		WHERE id = $1`, part, chat.Channel, chat.ID)
}

// Requeue gives every unsent part another try at once.
func (t *Tx) Requeue() error {
	return t.exec(`UPDATE outbox SET status = 'queued', attempts = 0, not_before = 0 WHERE status <> 'sent'`)
}

// DropParked gives up on the parked parts.
func (t *Tx) DropParked() error {
	return t.exec(`DELETE FROM outbox WHERE status <> 'sent' AND status = 'parked'`)
}

// MoveChat sends whatever is or will be addressed to a chat to its new id.
func (t *Tx) MoveChat(from channel.Address, newID string) error {
	return cmp.Or(
		t.exec(`INSERT INTO chat_moves (channel, old_id, new_id) VALUES ($1, $2, $3)
			ON CONFLICT (channel, old_id) DO UPDATE SET new_id = $3`, from.Channel, from.ID, newID),
		t.exec(`UPDATE outbox SET chat_id = $3, reply_to = '', not_before = 0
			WHERE status <> 'sent' AND channel = $1 AND chat_id = $2`, from.Channel, from.ID, newID),
	)
}

// CurrentChat returns an address with the id that its chat has today.
func (r Reader) CurrentChat(chat channel.Address) (_ channel.Address, err error) {
	chat.ID, err = one(r, whole[string], `SELECT coalesce(max(new_id), $2) FROM chat_moves WHERE channel = $1 AND old_id = $2`, chat.Channel, chat.ID)
	return chat, err
}
