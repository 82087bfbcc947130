package outbox

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"aiflow/core/internal/store"
	"aiflow/core/internal/telegram"
)

// A body is a stored part. Its keys are as they were offered, and get their marks as they are sent.
type body struct {
	telegram.Message
	// Edit, if set, is a sent message that is to have these keys.
	Edit *sentMessage `json:"edit,omitempty"`
}

type sentMessage struct {
	Chat int64 `json:"chat"`
	ID   int   `json:"id"`
}

// kept is what stays of a part once it is sent.
func (b body) kept() string {
	if b.Edit != nil || len(b.Keys) == 0 {
		return ""
	}
	encoded, _ := json.Marshal(telegram.Message{Keys: b.Keys}) // strings always marshal
	return string(encoded)
}

// deliver returns the id of the new message, or zero for an edit.
func (b body) deliver(ctx context.Context, bot *telegram.Client, to store.Chat, keys [][]telegram.Key) (int, error) {
	if b.Edit == nil {
		b.Keys = keys
		return bot.Send(ctx, telegram.Chat(to), b.Message)
	}
	err := bot.EditKeys(ctx, b.Edit.Chat, b.Edit.ID, keys)
	if refusal, ok := errors.AsType[*telegram.Error](err); ok && (refusal.Permanent() || refusal.MigrateTo != 0) {
		return 0, nil // the message is gone, and its keys with it
	}
	return 0, err
}

// marked returns keys as they are now to be shown.
func marked(db store.Reader, rows [][]telegram.Key) (shown [][]telegram.Key, _ error) {
	for _, row := range rows {
		var keys []telegram.Key
		for _, key := range row {
			mark, err := db.Mark(key.Data)
			if err != nil {
				return nil, err
			} else if !mark.Removed {
				keys = append(keys, telegram.Key{Label: mark.Label(key.Label), Data: key.Data})
			}
		}
		if len(keys) > 0 {
			shown = append(shown, keys)
		}
	}
	return shown, nil
}

// ShowMarks queues an edit of each sent message that has a button with one of these new marks.
func ShowMarks(tx *store.Tx, marks []store.Entry) error {
	queued := map[int64]bool{}
	for _, mark := range marks {
		parts, err := tx.SentWithKey(mark.Key)
		if err != nil {
			return err
		}
		for _, part := range parts {
			if queued[part.ID] {
				continue
			}
			queued[part.ID] = true
			edit := body{Edit: &sentMessage{part.Chat.ID, part.MessageID}}
			readErr := json.Unmarshal([]byte(part.Body), &edit.Message)
			encoded, err := json.Marshal(edit)
			if err := cmp.Or(readErr, err); err != nil {
				return err
			}
			if err := tx.Enqueue(store.Part{Chat: part.Chat, Priority: store.ReplyPriority, Body: string(encoded)}); err != nil {
				return err
			}
		}
	}
	return nil
}
