package setup

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"aiflow/core/internal/config"
	"aiflow/core/internal/store"
	"aiflow/core/internal/telegram"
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
		if bot := w.trial.Services().Bot; bot != nil {
			name, err = bot.Me(ctx)
		}
		return err
	})
	bot := w.trial.Services().Bot
	if err != nil {
		return err
	} else if bot == nil {
		w.say("No bot: results will stay in `aiflow runs`.")
		return nil
	}
	defer bot.CloseIdle()
	// A daemon that runs with the old config would take the code for itself.
	old := config.Salvage(config.Source{Path: w.Path, Env: w.Env, Sections: w.Catalog.Sections()}).Telegram
	if old.Token == w.Token && (w.ChatID == 0 || w.ChatID == old.ChatID) {
		w.ChatID, w.allowed = old.ChatID, old.AllowUsers
	}
	if w.ChatID == 0 {
		if err := w.pair(ctx, bot, name); err != nil {
			return err
		}
	}
	greeting := telegram.Message{Plain: "aiflow will send its results to this chat. Once it runs, /help lists its commands."}
	if _, err := bot.Send(ctx, telegram.Chat{ID: w.ChatID}, greeting); err != nil {
		return err
	}
	w.say("The bot @%s reaches chat %d.", name, w.ChatID)
	if w.ChatID < 0 && len(w.allowed) == 0 {
		w.say("That is a group, so nobody may command the bot until telegram.allow_users has their id.")
	}
	return nil
}

// pair makes the owner whoever sends a code that only this terminal has shown.
func (w *Wizard) pair(ctx context.Context, bot *telegram.Client, name string) error {
	code := store.NewID()
	w.say("Send the code %s to @%s, or open https://t.me/%[2]s?start=%[1]s", code, name)
	ctx, cancel := context.WithTimeoutCause(ctx, pairingTime, errors.New("the code did not arrive within ten minutes: run `aiflow init` again"))
	defer cancel()
	for offset := int64(0); ; {
		updates, err := bot.Poll(ctx, offset, 30*time.Second)
		if ctx.Err() != nil {
			return context.Cause(ctx)
		} else if err != nil {
			return fmt.Errorf("wait for the code: %w", err)
		}
		for _, u := range updates {
			offset = u.ID + 1
			if u.From.ID != 0 && strings.Contains(strings.ToLower(u.Text), code) {
				if w.ChatID = u.Chat.ID; !u.Private {
					w.allowed = append(w.allowed, u.From.ID)
				}
				// Confirm it, or the daemon would take the code for a command.
				_, err := bot.Poll(ctx, offset, 0)
				return err
			}
		}
	}
}
