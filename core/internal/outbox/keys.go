package outbox

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"aiflow/core/internal/channel"
	"aiflow/core/internal/store"
)

// A body is a stored part. Its keys are as they were offered, and get their marks as they are sent.
type body struct {
	channel.Message
	// Edit, if set, is the id of a sent message that is to have these keys.
	Edit string `json:"edit,omitempty"`
	// EditIn is its chat, which unlike the part's own does not follow a move: ids do not carry over.
	EditIn channel.Address `json:"edit_in,omitzero"`
}

// kept is what stays of a part once it is sent.
func (b body) kept() string {
	if b.Edit != "" || len(b.Keys) == 0 {
		return ""
	}
	encoded, _ := json.Marshal(channel.Message{Keys: b.Keys}) // strings always marshal
	return string(encoded)
}

// deliver returns the id of the new message, or none for an edit.
func (b body) deliver(ctx context.Context, through channel.Channel, to channel.Address, keys [][]channel.Key) (id string, err error) {
	if b.Edit == "" {
		b.Keys = keys
		return through.Send(ctx, to, b.Message)
	}
	if bot, ok := through.(channel.Bot); ok {
		err = bot.EditKeys(ctx, b.EditIn, b.Edit, keys)
	}
	if refusal, ok := errors.AsType[*channel.Error](err); ok && (refusal.Permanent() || refusal.MovedTo != "") {
		return "", nil // the message is gone, and its keys with it
	}
	return "", err
}

// marked returns keys as they are now to be shown.
func marked(db store.Reader, rows [][]channel.Key) (shown [][]channel.Key, _ error) {
	for _, row := range rows {
		var keys []channel.Key
		for _, key := range row {
			mark, err := db.Mark(key.Data)
			if err != nil {
				return nil, err
			} else if !mark.Removed {
				keys = append(keys, channel.Key{Label: mark.Label(key.Label), Data: key.Data})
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
			var offered channel.Message
			if err := json.Unmarshal([]byte(part.Body), &offered); err != nil {
				return err
			}
			if err := editKeys(tx, part, offered.Keys); err != nil {
				return err
			}
		}
	}
	return nil
}

// RemoveAnswers queues an edit that takes the buttons from a question that has been answered.
func RemoveAnswers(tx *store.Tx, question string) error {
	parts, err := tx.SentWithAnswers(question)
	for _, part := range parts {
		err = cmp.Or(err, editKeys(tx, part, nil))
	}
	return err
}

func editKeys(tx *store.Tx, sent store.Part, keys [][]channel.Key) error {
	encoded, _ := json.Marshal(body{Message: channel.Message{Keys: keys}, Edit: sent.MessageID, EditIn: sent.Chat}) // strings always marshal
	return tx.Enqueue(store.Part{Chat: sent.Chat, Priority: store.ReplyPriority, Body: string(encoded)})
}
