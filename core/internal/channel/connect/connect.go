// Package connect is the one place that knows which channels there are.
package connect

import (
	"cmp"
	"strconv"

	"aiflow/core/internal/channel"
	"aiflow/core/internal/channel/notify"
	"aiflow/core/internal/channel/telegram"
	"aiflow/core/internal/config"
)

// Channels returns those of a config, and contacts nobody. Its errors are the config's, and
// leave the set with the channels that are good.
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
	if bot.Token != "" {
		var client *telegram.Client
		if client, err = telegram.New(bot.Token, string(bot.APIURL), cfg.Mask); err == nil {
			set.All[telegram.Name] = client
		}
	}
	directory, bad := notify.New(cfg.Destinations)
	set.All[channel.Notify] = directory
	for _, name := range cfg.Destinations.Names() {
		if directory.Service(name) != "" {
			set.Destinations = append(set.Destinations, name)
		}
	}
	if ways := set.WaysToOwner(); len(ways) > 0 {
		set.Owner = ways[0]
	}
	return set, cmp.Or(err, bad)
}

// Reuse keeps a client through a reload that leaves its settings alone, since it knows its rate
// limits and how far it has polled.
func Reuse(old channel.Set, was *config.Config, fresh channel.Set, now *config.Config) {
	if was.Telegram.Token == now.Telegram.Token && was.Telegram.APIURL == now.Telegram.APIURL {
		fresh.All[telegram.Name] = old.All[telegram.Name]
	}
}
