package cli

import (
	"context"
	"os"
	"path/filepath"
	"time"

	"aiflow/core/internal/config"
	"aiflow/core/internal/telegram"
)

// callForHelp tells the owner's chat that a daemon or a timer's run could not
// even start. Nobody reads the stderr of either, and there is no outbox yet.
func (s *shell) callForHelp(ctx context.Context, cause error) {
	if _, watched := terminalWidth(s.Stderr); watched {
		return
	}
	cfg := config.Salvage(s.source())
	bot, err := telegram.New(cfg.Telegram.Token, string(cfg.Telegram.APIURL), cfg.Mask)
	if err != nil || cfg.Telegram.Token == "" || cfg.Telegram.ChatID == 0 {
		return
	}
	defer bot.CloseIdle()
	text := "aiflow cannot start, so nothing runs until this is mended on the server: " + cfg.Mask(cause.Error())

	// A supervisor may start aiflow again and again.
	dir := string(cfg.StateDir)
	last := filepath.Join(dir, "last-call-for-help")
	said, _ := os.ReadFile(last)
	if info, err := os.Stat(last); err == nil && string(said) == text && time.Since(info.ModTime()) < 20*time.Hour {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	if _, err := bot.Send(ctx, telegram.Chat{ID: cfg.Telegram.ChatID}, telegram.Message{Plain: text}); err != nil {
		s.warn("the owner's chat could not be told: " + err.Error())
	} else if becomeOwnerOf(dir) == nil && os.MkdirAll(dir, 0o700) == nil {
		_ = os.WriteFile(last, []byte(text), 0o600) // without it, the owner is only told again
	}
}
