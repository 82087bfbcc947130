package flowtest

import (
	"cmp"
	"slices"
	"strconv"
)

type tgChat struct {
	topics     []int
	blocked    bool
	migratedTo int64
}

// Say has the Owner write to the bot in private, and returns the message's id.
func (tg *Telegram) Say(text string) int { return tg.Post(TelegramMessage{Text: text}) }

// Post has a user post m, and returns its id. It reads From (0 is the Owner),
// Chat (0 is that user's private chat), Thread, ReplyTo, Text, FileName, File, As, Forwarded and Extra.
// From 1087968824 is an anonymous admin, as on Telegram.
func (tg *Telegram) Post(m TelegramMessage) int {
	m.From = cmp.Or(m.From, Owner)
	m.Chat = cmp.Or(m.Chat, m.From)
	tg.change(func() {
		tg.addChat(m.Chat, m.Thread)
		m.ID = tg.nextID()
		tg.posted[m.ID] = m
		tg.queue("message", tgUpdate{Message: tg.wire(m)})
	})
	return m.ID
}

// Edit has a user change a message from Say or Post. The bot hears of it unless
// its last poll left edits out of allowed_updates.
func (tg *Telegram) Edit(id int, text string) {
	tg.t.Helper()
	var found bool
	tg.change(func() {
		var m TelegramMessage
		if m, found = tg.posted[id]; found {
			m.Text = text
			tg.posted[id] = m
			tg.queue("edited_message", tgUpdate{Edited: tg.wire(m)})
		}
	})
	if !found {
		tg.t.Fatalf("no user has posted message %d", id)
	}
}

// Press has a user press the button with this label. It goes by m as it is given,
// so a copy from before an edit presses a button that is no longer shown.
func (tg *Telegram) Press(user int64, m TelegramMessage, label string) {
	tg.t.Helper()
	keys := slices.Concat(m.Buttons...)
	i := slices.IndexFunc(keys, func(key TelegramButton) bool { return key.Label == label })
	if i < 0 {
		tg.t.Fatalf("no button %q among %q", label, m.Buttons)
	}
	tg.change(func() {
		id := "press" + strconv.Itoa(tg.nextID())
		tg.presses[id] = true
		tg.queue("callback_query", tgUpdate{Callback: &tgCallback{
			ID: id, From: tgWireUser(user), Message: tg.wire(m), Instance: strconv.FormatInt(m.Chat, 10), Data: keys[i].Data,
		}})
	})
}

// AddChat lets the bot post in a chat, and in these topics of it.
func (tg *Telegram) AddChat(chat int64, topics ...int) {
	tg.change(func() { tg.addChat(chat, topics...) })
}

// Migrate turns a group into a supergroup with a new id. The bot is told, and
// messages to the old id are refused from then on.
func (tg *Telegram) Migrate(group, supergroup int64) {
	tg.change(func() {
		tg.addChat(group).migratedTo = supergroup
		tg.addChat(supergroup)
		last := tg.wire(TelegramMessage{ID: tg.nextID(), From: Owner, Chat: group})
		first := tg.wire(TelegramMessage{ID: tg.nextID(), From: tgAnonymousAdmin, Chat: supergroup})
		last.MigrateTo, first.MigrateFrom = supergroup, group
		tg.queue("message", tgUpdate{Message: last})
		tg.queue("message", tgUpdate{Message: first})
	})
}

// SetBlocked has a user block the bot, or a group remove it, or undoes that.
func (tg *Telegram) SetBlocked(chat int64, blocked bool) {
	tg.change(func() { tg.addChat(chat).blocked = blocked })
}

func (tg *Telegram) addChat(id int64, topics ...int) *tgChat {
	if tg.chats[id] == nil {
		tg.chats[id] = &tgChat{}
	}
	chat := tg.chats[id]
	for _, topic := range topics {
		if topic > tgGeneralTopic && !slices.Contains(chat.topics, topic) {
			chat.topics = append(chat.topics, topic)
		}
	}
	return chat
}

func (tg *Telegram) nextID() int {
	tg.lastID++
	return tg.lastID
}

// find returns a message of the bot's or a user's.
func (tg *Telegram) find(chat int64, id int) (TelegramMessage, bool) {
	m, ok := tg.posted[id]
	if i, sent := tg.sentIndex(id); sent {
		m, ok = tg.sent[i], true
	}
	return m, ok && m.Chat == chat
}

func (tg *Telegram) sentIndex(id int) (int, bool) {
	return slices.BinarySearchFunc(tg.sent, id, func(m TelegramMessage, id int) int { return m.ID - id })
}
