// Package connect is the one place that knows which channels there are.
package connect

import (
	"strconv"

	"aiflow/core/internal/channel"
	"aiflow/core/internal/channel/telegram"
	"aiflow/core/internal/config"
)

// Channels returns those of a config, and contacts nobody. Its errors are the config's.
func Channels(cfg *config.Config) (set channel.Set, err error) {
	bot := cfg.Telegram
	set = channel.Set{Main: telegram.Name, All: map[string]channel.Renderer{telegram.Name: telegram.Renderer{}}}
	set.Owner = set.Chat(bot.ChatID)
	// A private chat's id is its user's, so the owner needs no entry. A group's is negative.
	for _, user := range append([]int64{bot.ChatID}, bot.AllowUsers...) {
		if user > 0 {
			set.Allowed = append(set.Allowed, strconv.FormatInt(user, 10))
		}
	}
	if bot.Token == "" {
		return set, nil
	}
	client, err := telegram.New(bot.Token, string(bot.APIURL), cfg.Mask)
	if err == nil {
		set.All[telegram.Name] = client
	}
	return set, err
}

// Reuse keeps a client through a reload that leaves its settings alone, since it knows its rate
// limits and how far it has polled.
func Reuse(old channel.Set, was *config.Config, fresh channel.Set, now *config.Config) {
	if was.Telegram.Token == now.Telegram.Token && was.Telegram.APIURL == now.Telegram.APIURL {
		fresh.All[telegram.Name] = old.All[telegram.Name]
	}
}
