package flowtest

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// reach refuses a chat that the bot cannot post in.
func (tg *Telegram) reach(id int64) *TelegramFault {
	switch chat := tg.chats[id]; {
	case id == 0:
		return tgBadRequest("chat_id is empty")
	case chat == nil:
		return tgBadRequest("chat not found")
	case chat.migratedTo != 0:
		fault := tgBadRequest("group chat was upgraded to a supergroup chat")
		fault.migrateTo = chat.migratedTo
		return fault
	case chat.blocked && id > 0:
		return &TelegramFault{Status: http.StatusForbidden, Description: "Forbidden: bot was blocked by the user"}
	case chat.blocked:
		return &TelegramFault{Status: http.StatusForbidden, Description: "Forbidden: bot was kicked from the " + tgWirePlace(id).Type + " chat"}
	}
	return nil
}

// getChat succeeds for a user who has blocked the bot: only a message shows that.
func (tg *Telegram) getChat(r tgRequest) (tgPlace, *TelegramFault) {
	id := r.number("chat_id")
	if id > 0 && tg.chats[id] != nil {
		return tgWirePlace(id), nil
	}
	return tgWirePlace(id), tg.reach(id)
}

func (tg *Telegram) send(r tgRequest, isDocument bool) (*tgMessage, *TelegramFault) {
	m := TelegramMessage{
		From: tgBotID, Chat: r.number("chat_id"), Thread: int(r.number("message_thread_id")),
		Silent: r.Get("disable_notification") == "true",
	}
	if fault := tg.reach(m.Chat); fault != nil {
		return nil, fault
	}
	if m.Thread != 0 && !slices.Contains(tg.chats[m.Chat].topics, m.Thread) {
		return nil, tgBadRequest("message thread not found")
	}
	content := tgSetText
	if isDocument {
		content = tgSetDocument
	}
	if fault := cmp.Or(content(&m, r), tgSetKeys(&m, r), tg.setReply(&m, r)); fault != nil {
		return nil, fault
	}
	if fault := tg.throttle(m.Chat); fault != nil {
		return nil, fault
	}
	m.ID = tg.nextID()
	tg.sent = append(tg.sent, m)
	return tg.wire(m), nil
}

func (tg *Telegram) setReply(m *TelegramMessage, r tgRequest) *TelegramFault {
	var reply struct {
		ID       int  `json:"message_id"`
		Optional bool `json:"allow_sending_without_reply"`
	}
	if !r.decode("reply_parameters", &reply) {
		return tgBadRequest("can't parse reply parameters JSON object")
	}
	if _, found := tg.find(m.Chat, reply.ID); found {
		m.ReplyTo = reply.ID
	} else if reply.ID != 0 && !reply.Optional {
		return tgBadRequest("message to be replied not found")
	}
	return nil
}

func (tg *Telegram) edit(r tgRequest, textToo bool) (*tgMessage, *TelegramFault) {
	chat := r.number("chat_id")
	if fault := tg.reach(chat); fault != nil {
		return nil, fault
	}
	i, found := tg.sentIndex(int(r.number("message_id")))
	if !found || tg.sent[i].Chat != chat {
		return nil, tgBadRequest("message to edit not found")
	}
	old, m := tg.sent[i], tg.sent[i]
	if textToo && old.FileName != "" {
		return nil, tgBadRequest("there is no text in the message to edit")
	}
	var fault *TelegramFault
	if textToo {
		fault, m.Edits = tgSetText(&m, r), append(slices.Clip(old.Edits), old.Text)
	}
	if fault := cmp.Or(fault, tgSetKeys(&m, r)); fault != nil {
		return nil, fault
	}
	if cmp.Or(m.HTML, m.Text) == cmp.Or(old.HTML, old.Text) && slices.EqualFunc(m.Buttons, old.Buttons, slices.Equal) {
		return nil, tgBadRequest("message is not modified: specified new message content and reply markup are exactly the same as a current content and reply markup of the message")
	}
	if fault := tg.throttle(chat); fault != nil {
		return nil, fault
	}
	tg.sent[i] = m
	return tg.wire(m), nil
}

func tgSetText(m *TelegramMessage, r tgRequest) *TelegramFault {
	if r.Get("text") == "" {
		return tgBadRequest("message text is empty")
	}
	if fault := tgFormat(m, r.Get("text"), r.Get("parse_mode")); fault != nil {
		return fault
	}
	shows := func(r rune) bool {
		return !unicode.IsSpace(r) && !strings.ContainsRune("\u200b\u200c\u200d\u200e\u200f\u202e\u2800\ufeff", r)
	}
	switch {
	case !strings.ContainsFunc(m.Text, shows):
		return tgBadRequest("text must be non-empty")
	case utf8.RuneCountInString(m.Text) > 4096:
		return tgBadRequest("message is too long")
	}
	return nil
}

func tgSetDocument(m *TelegramMessage, r tgRequest) *TelegramFault {
	m.FileName, m.File = r.fileName, r.file
	if fault := tgFormat(m, r.Get("caption"), r.Get("parse_mode")); fault != nil {
		return fault
	}
	switch {
	case m.FileName == "":
		return tgBadRequest("there is no document in the request")
	case len(m.File) == 0:
		return tgBadRequest("file must be non-empty")
	case len(m.File) > tgMaxUpload:
		return &TelegramFault{Status: http.StatusRequestEntityTooLarge}
	case utf8.RuneCountInString(m.Text) > 1024:
		return tgBadRequest("message caption is too long")
	}
	return nil
}

// tgFormat sets the message's text, as Telegram would show it.
func tgFormat(m *TelegramMessage, raw, mode string) *TelegramFault {
	switch {
	case !utf8.ValidString(raw):
		return tgBadRequest("text must be encoded in UTF-8")
	case len(raw) > 32768:
		return tgBadRequest("text is too long")
	case mode == "":
		m.Text, m.HTML, m.Links, m.Ignored = strings.TrimSpace(raw), "", nil, nil
		return nil
	case !strings.EqualFold(mode, "HTML"):
		return tgBadRequest("unsupported parse_mode")
	}
	page := tgPage{raw: raw}
	if problem := page.parse(); problem != "" {
		return tgBadRequest("can't parse entities: " + problem)
	}
	if page.weight > 9500 {
		return tgBadRequest("ENTITIES_TOO_LONG")
	}
	m.Text, m.HTML, m.Links, m.Ignored = strings.TrimSpace(string(page.text)), raw, page.links, page.ignored
	return nil
}

// tgSetKeys refuses an oversized keyboard, where Telegram may also just cut it.
func tgSetKeys(m *TelegramMessage, r tgRequest) *TelegramFault {
	var markup struct {
		Rows [][]TelegramButton `json:"inline_keyboard"`
	}
	if !r.decode("reply_markup", &markup) {
		return tgBadRequest("can't parse reply keyboard markup JSON object")
	}
	keys := slices.Concat(markup.Rows...)
	if len(keys) > 100 || slices.ContainsFunc(markup.Rows, func(row []TelegramButton) bool { return len(row) > 8 }) {
		return tgBadRequest("reply markup is too long")
	}
	for _, key := range keys {
		switch {
		case key.Label == "":
			return tgBadRequest(`can't parse inline keyboard button: Can't find field "text"`)
		case key.Data == "":
			return tgBadRequest("can't parse inline keyboard button: Text buttons are unallowed in the inline keyboard")
		case len(key.Data) > 64:
			return tgBadRequest("BUTTON_DATA_INVALID")
		}
	}
	m.Buttons = markup.Rows
	return nil
}

func (tg *Telegram) answerPress(r tgRequest) *TelegramFault {
	id, notice := r.Get("callback_query_id"), r.Get("text")
	switch {
	case !tg.presses[id]:
		return tgBadRequest("query is too old and response timeout expired or query ID is invalid")
	case utf8.RuneCountInString(notice) > 200:
		return tgBadRequest("MESSAGE_TOO_LONG")
	}
	delete(tg.presses, id)
	tg.notices = append(tg.notices, notice)
	return nil
}

func (tg *Telegram) setMenu(r tgRequest) *TelegramFault {
	var commands []struct {
		Name        string `json:"command"`
		Description string `json:"description"`
	}
	if !r.decode("commands", &commands) {
		return tgBadRequest("can't parse commands JSON object")
	}
	if len(commands) > 100 {
		return tgBadRequest("BOT_COMMANDS_TOO_MUCH")
	}
	menu := map[string]string{}
	for _, c := range commands {
		switch {
		case c.Name == "" || len(c.Name) > 32 || strings.Trim(c.Name, "abcdefghijklmnopqrstuvwxyz0123456789_") != "":
			return tgBadRequest("BOT_COMMAND_INVALID")
		case strings.TrimSpace(c.Description) == "":
			return tgBadRequest("command description must be non-empty")
		case utf8.RuneCountInString(c.Description) > 256:
			return tgBadRequest("command description length must not exceed 256")
		}
		menu[c.Name] = c.Description
	}
	tg.menu = menu
	return nil
}
