package flowtest

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"
)

// A TelegramFault is a refusal by the Bot API.
type TelegramFault struct {
	// Status is the HTTP status and the error code.
	Status int
	// Description defaults to Telegram's usual words for the status.
	Description string
	// RetryAfter is sent as retry_after, rounded up to seconds.
	RetryAfter time.Duration

	migrateTo int64
}

// Fail refuses the next n calls of a method, such as "sendMessage", after any
// refusals that are already due.
func (tg *Telegram) Fail(method string, n int, fault TelegramFault) {
	method = strings.ToLower(method)
	tg.change(func() { tg.faults[method] = append(tg.faults[method], slices.Repeat([]TelegramFault{fault}, n)...) })
}

// SetDown drops every request without an answer, open polls included. Updates
// are kept, and the address stays the same.
func (tg *Telegram) SetDown(down bool) { tg.change(func() { tg.down = down }) }

// SetRateLimited switches on the 429 for sends and edits beyond 3 a second in a
// chat, 20 a minute in a group or 30 a second in all.
func (tg *Telegram) SetRateLimited(limited bool) { tg.change(func() { tg.limited = limited }) }

// SetWebhook gives the bot a webhook, which rules out polling, or with "" takes
// it away. Nothing is sent to the address.
func (tg *Telegram) SetWebhook(url string) { tg.change(func() { tg.webhook = url }) }

func (tg *Telegram) nextFault(method string) *TelegramFault {
	due := tg.faults[method]
	if len(due) == 0 {
		return nil
	}
	tg.faults[method] = due[1:]
	return &due[0]
}

type tgSending struct {
	chat int64
	at   time.Time
}

// throttle counts a message against the rate limits, or refuses it.
func (tg *Telegram) throttle(chat int64) *TelegramFault {
	if !tg.limited {
		return nil
	}
	now := time.Now()
	tg.recent = slices.DeleteFunc(tg.recent, func(s tgSending) bool { return now.Sub(s.at) >= time.Minute })
	inChat := slices.DeleteFunc(slices.Clone(tg.recent), func(s tgSending) bool { return s.chat != chat })
	untilRoom := func(sendings []tgSending, most int, window time.Duration) time.Duration {
		if len(sendings) < most {
			return 0
		}
		return sendings[len(sendings)-most].at.Add(window).Sub(now)
	}
	wait := max(untilRoom(tg.recent, 30, time.Second), untilRoom(inChat, 3, time.Second))
	if chat < 0 {
		wait = max(wait, untilRoom(inChat, 20, time.Minute))
	}
	if wait > 0 {
		return &TelegramFault{Status: http.StatusTooManyRequests, RetryAfter: wait}
	}
	tg.recent = append(tg.recent, tgSending{chat, now})
	return nil
}

func tgBadRequest(reason string) *TelegramFault {
	return &TelegramFault{Status: http.StatusBadRequest, Description: "Bad Request: " + reason}
}

type tgRefusal struct {
	OK          bool   `json:"ok"`
	Code        int    `json:"error_code"`
	Description string `json:"description"`
	Parameters  struct {
		RetryAfter int   `json:"retry_after,omitempty"`
		MigrateTo  int64 `json:"migrate_to_chat_id,omitempty"`
	} `json:"parameters,omitzero"`
}

func (f *TelegramFault) wire() tgRefusal {
	out := tgRefusal{Code: cmp.Or(f.Status, http.StatusInternalServerError)}
	out.Parameters.RetryAfter = int((f.RetryAfter + time.Second - 1) / time.Second)
	out.Parameters.MigrateTo = f.migrateTo
	usual := http.StatusText(out.Code)
	if out.Code == http.StatusTooManyRequests {
		usual += fmt.Sprintf(": retry after %d", out.Parameters.RetryAfter)
	}
	out.Description = cmp.Or(f.Description, usual)
	return out
}
