package setup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"aiflow/core/internal/channel"
	"aiflow/core/internal/config"
	"aiflow/core/internal/store"
)

const pairingTime = 10 * time.Minute

func (w *Wizard) setUpBot(ctx context.Context) error {
	var name string
	ask := func() error {
		return w.into(&w.Token, "Telegram bot token, from @BotFather's /newbot (hidden; Enter for no bot)", "", true)
	}
	err := w.until(ctx, w.Token != "", ask, func() (err error) {
		if err := w.reconfigure(); err != nil {
			return UsageError{err}
		}
		if bot := w.runner.Services().Channels.Bot(); bot != nil {
			name, err = bot.Name(ctx)
		}
		return err
	})
	bot := w.runner.Services().Channels.Bot()
	if err != nil {
		return err
	} else if bot == nil {
		return nil
	}
	defer bot.CloseIdle()
	// A daemon that runs with the old config would take the code for itself.
	old := config.LoadPartial(config.Source{Path: w.Path, Env: w.Env, Sections: w.Catalog.Sections()}).Telegram
	if old.Token == w.Token && (w.ChatID == 0 || w.ChatID == old.ChatID) {
		w.ChatID, w.allowed = old.ChatID, old.AllowUsers
	}
	if w.ChatID == 0 {
		if err := w.pair(ctx, bot, name); err != nil {
			return err
		}
	}
	greeting := channel.Message{Plain: "aiflow will send its results to this chat. Once it runs, /help lists its commands."}
	if _, err := bot.Send(ctx, w.runner.Services().Channels.Chat(w.ChatID), greeting); err != nil {
		return err
	}
	w.say("The bot @%s reaches chat %d.", name, w.ChatID)
	if w.ChatID < 0 && len(w.allowed) == 0 {
		w.say("That is a group, so nobody is allowed to use the bot until telegram.allow_users has their id.")
	}
	return nil
}

// pair makes the owner whoever sends a code that only this terminal has shown.
func (w *Wizard) pair(ctx context.Context, bot channel.Bot, name string) error {
	code := store.NewID()
	w.say("Send the code %s to @%s, or open https://t.me/%[2]s?start=%[1]s", code, name)
	ctx, cancel := context.WithTimeoutCause(ctx, pairingTime, errors.New("the code did not arrive within ten minutes: run `aiflow init` again"))
	defer cancel()
	e, err := bot.AwaitCode(ctx, code)
	if ctx.Err() != nil {
		return context.Cause(ctx)
	} else if err != nil {
		return fmt.Errorf("wait for the code: %w", err)
	}
	chat, chatErr := strconv.ParseInt(e.Chat.ID, 10, 64)
	user, userErr := strconv.ParseInt(e.From.ID, 10, 64)
	if w.ChatID = chat; !e.Private {
		w.allowed = append(w.allowed, user)
	}
	return cmp.Or(chatErr, userErr)
}
