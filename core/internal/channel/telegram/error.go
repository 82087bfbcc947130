package telegram

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"aiflow/core/internal/channel"
)

// An Error is a request that Telegram refused or did not answer. It unwraps to a channel.Error.
type Error struct {
	// Code is Telegram's error code, or 0 if there was no answer. Without an
	// answer, a message may have arrived all the same.
	Code        int
	Description string
	// RetryAfter is how long Telegram asks the bot to wait.
	RetryAfter time.Duration
	// MigrateTo is the new id of a group that became a supergroup.
	MigrateTo int64
}

func (e *Error) Unwrap() error {
	neutral := &channel.Error{Text: e.Error(), RetryAfter: e.RetryAfter, MovedTo: idText(e.MigrateTo)}
	switch {
	case e.Code == http.StatusConflict:
		neutral.Fault = channel.Conflict
	case e.Code == http.StatusForbidden:
		neutral.Fault = channel.Forbidden
	case e.Code == http.StatusBadRequest && e.says("chat not found"):
		neutral.Fault = channel.UnknownChat
	case e.Code == http.StatusBadRequest, e.Code == http.StatusRequestEntityTooLarge:
		neutral.Fault = channel.BadMessage
	}
	return neutral
}

// Error names the cause and the next step.
func (e *Error) Error() string {
	if e.Code == 0 {
		return fmt.Sprintf("no answer from Telegram (%s): check the network, and TELEGRAM_API_URL if it is set", e.Description)
	}
	return fmt.Sprintf("Telegram answered %d (%s): %s", e.Code, e.Description, e.nextStep())
}

func (e *Error) nextStep() string {
	switch {
	case e.MigrateTo != 0:
		return fmt.Sprintf("the chat's id is now %d; put that in TELEGRAM_CHAT_ID or the config", e.MigrateTo)
	case e.Code == http.StatusUnauthorized, e.Code == http.StatusNotFound:
		return "the bot token is wrong or revoked; copy it from @BotFather into TELEGRAM_BOT_TOKEN"
	case e.Code == http.StatusConflict && e.says("webhook"):
		return "a webhook takes this bot's updates; delete it, or give aiflow a bot of its own"
	case e.Code == http.StatusConflict:
		return "another program polls with this token; stop it, or give aiflow a bot of its own"
	case e.Code == http.StatusTooManyRequests:
		return "wait before sending more"
	case e.Code >= http.StatusInternalServerError:
		return "the fault is at Telegram; try again later"
	case e.says("blocked by the user"):
		return "unblock the bot in Telegram"
	case e.says("chat not found", "can't initiate", "deactivated"):
		return "check the chat's id, and send /start to the bot from that chat"
	case e.Code == http.StatusForbidden, e.says("not enough rights"):
		return "add the bot to the chat, and let it post there"
	}
	return "sending the same again will not help"
}

// says reports whether the description holds one of the lower-case phrases.
func (e *Error) says(phrases ...string) bool {
	description := strings.ToLower(e.Description)
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(description, phrase) })
}

// refusedFor reports whether err is a bad request for one of these reasons.
func refusedFor(err error, reasons ...string) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && failure.Code == http.StatusBadRequest && failure.says(reasons...)
}
