package flowtest

import (
	"encoding/pem"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

const (
	// Owner is the id of the bot's owner, and of their private chat with it.
	Owner int64 = 4242
	// BotName is the bot's username, without the @.
	BotName = "aiflow_test_bot"

	tgBotID    = 123456
	tgPatience = 30 * time.Second
)

// Telegram stands in for the Bot API, over real HTTP. It refuses what Telegram
// refuses, in Telegram's words. It is safe for concurrent use, but methods that
// can fail the test belong on the test's goroutine.
//
// The bot knows the Owner's chat, those given to AddChat, and any that a user
// has posted in. A negative id is a group, and one below -10^12 a supergroup.
// Messages are numbered from 1001 across all chats, so give topics lower ids.
type Telegram struct {
	// URL is the server's address, with no path.
	URL string
	// Token is the only one that the server accepts.
	Token string

	t        testing.TB
	certFile string

	mu      sync.Mutex
	changed chan struct{} // closed and replaced whenever something happens
	chats   map[int64]*tgChat
	posted  map[int]TelegramMessage
	sent    []TelegramMessage
	lastID  int
	presses map[string]bool // those not answered yet
	notices []string
	menu    map[string]string

	updates    []tgUpdate
	lastUpdate int64
	allowed    []string
	polls      int
	newestPoll *tgPoll
	webhook    string

	faults  map[string][]TelegramFault
	recent  []tgSending
	limited bool
	down    bool
}

// A TelegramMessage is a message in a chat, from the bot or from a user.
type TelegramMessage struct {
	// ID is given by the stand-in, and is unique across all chats.
	ID int
	// From is the user who posts it.
	From int64
	// Chat is the id of the chat that it is in.
	Chat int64
	// Thread is a forum topic, or 0 for none.
	Thread int
	// ReplyTo is the id of the message that it answers, or 0.
	ReplyTo int
	// Text is what a reader sees. With a file, it is the caption.
	Text string
	// FileName and File are an attached document.
	FileName string
	File     []byte
	// As, if "voice" or "photo", has a user send the file as that.
	As string
	// Forwarded says that a user forwards it from a channel.
	Forwarded bool
	// Extra is a JSON object with further fields of a user's message, such as entities or rich_message.
	Extra string

	// HTML is what the bot sent, or "" if that was plain text.
	HTML string
	// Links are the addresses behind the text's links, in order.
	Links []string
	// Ignored lists the tags that Telegram accepts but does not show: those past
	// the hundredth, links with a bad address, and those wrongly nested.
	Ignored []string
	// Buttons are the rows of buttons under it.
	Buttons [][]TelegramButton
	// Silent says that it arrived without a sound.
	Silent bool
	// Edits are its earlier texts, oldest first.
	Edits []string
}

// A TelegramButton is a button under a message.
type TelegramButton struct {
	// Label is what Press goes by, and Data what the bot then receives.
	Label string `json:"text"`
	Data  string `json:"callback_data"`
}

// NewTelegram starts a stand-in that stops when the test ends.
func NewTelegram(t testing.TB) *Telegram {
	t.Helper()
	tg, _ := tgStart(t, httptest.NewServer)
	return tg
}

// NewTelegramTLS is NewTelegram over HTTPS. A process trusts it if started with Env.
func NewTelegramTLS(t testing.TB) *Telegram {
	t.Helper()
	tg, server := tgStart(t, httptest.NewTLSServer)
	tg.certFile = filepath.Join(t.TempDir(), "telegram.pem")
	cert := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	if err := os.WriteFile(tg.certFile, cert, 0o600); err != nil {
		t.Fatal(err)
	}
	return tg
}

func tgStart(t testing.TB, start func(http.Handler) *httptest.Server) (*Telegram, *httptest.Server) {
	tg := &Telegram{
		Token:      strconv.Itoa(tgBotID) + ":stand-in-token-that-opens-nothing",
		t:          t,
		changed:    make(chan struct{}),
		chats:      map[int64]*tgChat{Owner: {}},
		posted:     map[int]TelegramMessage{},
		presses:    map[string]bool{},
		faults:     map[string][]TelegramFault{},
		lastID:     1000,
		lastUpdate: 500_000,
	}
	server := start(http.HandlerFunc(tg.serve))
	tg.URL = server.URL
	t.Cleanup(func() {
		tg.SetDown(true)
		server.Close()
	})
	return tg, server
}

// Env returns the NAME=value pairs that point aiflow at this server and the Owner's chat.
func (tg *Telegram) Env() []string {
	env := []string{
		"TELEGRAM_BOT_TOKEN=" + tg.Token,
		"TELEGRAM_API_URL=" + tg.URL,
		"TELEGRAM_CHAT_ID=" + strconv.FormatInt(Owner, 10),
	}
	if tg.certFile != "" {
		env = append(env, "SSL_CERT_FILE="+tg.certFile)
	}
	return env
}

// Sent returns the bot's messages as they stand after any edits, oldest first.
func (tg *Telegram) Sent() []TelegramMessage {
	return tgRead(tg, func() []TelegramMessage { return slices.Clone(tg.sent) })
}

// Notices returns the bot's answer to each press, empty ones included.
func (tg *Telegram) Notices() []string {
	return tgRead(tg, func() []string { return slices.Clone(tg.notices) })
}

// Commands returns the bot's menu: each command's description, by name.
func (tg *Telegram) Commands() map[string]string {
	return tgRead(tg, func() map[string]string { return maps.Clone(tg.menu) })
}

// Polls returns how many getUpdates calls have arrived, failed ones included.
func (tg *Telegram) Polls() int { return tgRead(tg, func() int { return tg.polls }) }

// Pending returns how many updates the bot has not confirmed.
func (tg *Telegram) Pending() int { return tgRead(tg, func() int { return len(tg.updates) }) }

// Wait returns the bot's first message whose text or file name holds substring,
// once there is one. It fails the test if none comes.
func (tg *Telegram) Wait(substring string) TelegramMessage {
	tg.t.Helper()
	var found TelegramMessage
	tg.WaitUntil("a message with "+strconv.Quote(substring), func() bool {
		return slices.ContainsFunc(tg.Sent(), func(m TelegramMessage) bool {
			found = m
			return strings.Contains(m.Text, substring) || strings.Contains(m.FileName, substring)
		})
	})
	return found
}

// WaitUntil returns once done reports true, and fails the test, naming what it
// waited for, if that takes 30 seconds. It asks again whenever the stand-in's
// state changes, so done should depend on nothing else.
func (tg *Telegram) WaitUntil(what string, done func() bool) {
	tg.t.Helper()
	deadline := time.After(tgPatience)
	for {
		changed := tgRead(tg, func() chan struct{} { return tg.changed })
		if done() {
			return
		}
		select {
		case <-changed:
		case <-deadline:
			var texts []string
			for _, m := range tg.Sent() {
				texts = append(texts, m.FileName+m.Text)
			}
			tg.t.Fatalf("waited %s for %s; the bot polled %d times and sent %.300q", tgPatience, what, tg.Polls(), texts)
		}
	}
}

func tgRead[T any](tg *Telegram, read func() T) T {
	tg.mu.Lock()
	defer tg.mu.Unlock()
	return read()
}

// change runs do under the lock, and wakes every poll and Wait.
func (tg *Telegram) change(do func()) {
	tg.mu.Lock()
	defer tg.mu.Unlock()
	do()
	close(tg.changed)
	tg.changed = make(chan struct{})
}
