package digest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"aiflow/core/flow"
	"aiflow/core/guard"
	"aiflow/flows/digest/internal/mute"
)

const (
	defaultItems = 10
	mostItems    = 1000
)

// settings describe one digest.
type settings struct {
	Feeds     []location  `config:"feeds" yaml:"feeds"`
	Interests string      `config:"interests" yaml:"interests"`
	Language  string      `config:"language" yaml:"language"`
	Mute      []string    `config:"mute" yaml:"mute"`
	PageSize  *int        `config:"max_items" yaml:"max_items"`
	Since     flow.Period `config:"since" yaml:"since"`
	Schedule  string      `config:"schedule" yaml:"schedule"`
	Timezone  string      `config:"timezone" yaml:"timezone"`
	Chat      int64       `config:"chat" yaml:"chat"`
	To        string      `config:"to" yaml:"to"`
}

// config is the digest section: the main digest, whose name is empty, and others.
type config struct {
	settings
	Named map[string]settings `config:"named"`
	// Replacing takes the place of the main digest's feeds, and of no other's.
	Replacing []location  `env:"AIFLOW_FEEDS"`
	Stored    flow.Stored `stored:"true"`
}

// settingsOf gives a named digest the main one's value for each key that it
// leaves out, except for its feeds and its schedule. What commands have stored beats the config.
func (c config) settingsOf(name string) settings {
	main, s := c.settings, c.Named[name]
	if name == "" {
		s = main
	}
	s.Interests = asProse(c.interestsOf(name))
	s.Language = c.languageOf(name).Text
	if s.Schedule = c.timeOf(name).Text; s.Schedule == flow.Off {
		s.Schedule = ""
	}
	s.PageSize = cmp.Or(s.PageSize, main.PageSize, new(defaultItems))
	s.Since = cmp.Or(s.Since, main.Since)
	s.Timezone = cmp.Or(s.Timezone, main.Timezone)
	if s.Chat == 0 {
		s.Chat, s.To = main.Chat, cmp.Or(s.To, main.To)
	}
	s.Mute = nil
	for _, rule := range c.mutesOf(name) {
		s.Mute = append(s.Mute, rule.Text)
	}
	return s
}

// validate checks every digest, so that a mistake shows before its turn comes.
func (c config) validate() error {
	if _, ok := c.Named[""]; ok {
		return errors.New("digest.named: a name is empty")
	}
	for _, name := range c.names() {
		if !isName(name) {
			return fmt.Errorf("digest.named: write %q as one word of letters, digits, - and _", name)
		}
		p, err := c.plan(name, nil)
		if err == nil {
			err = p.validate()
		}
		if err != nil {
			return fmt.Errorf("%s: %w", command("digest", name), err)
		}
	}
	return nil
}

func isName(name string) bool {
	return !strings.HasPrefix(name, "-") && !strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '_'
	})
}

// A plan is one digest, ready to be made.
type plan struct {
	settings
	// MaxItems is PageSize, or what --max-items puts in its place.
	MaxItems int
	name     string
	rules    mute.Rules
	state    state
	// replaced says that Feeds were given for this run, and stand alone.
	replaced bool
	// dropped has the keys of the feeds that `feeds remove` has taken out of the config's.
	dropped flow.Stored
}

func (c config) plan(name string, feeds []location) (plan, error) {
	if names := c.names(); !slices.Contains(names, name) {
		if len(names) == 1 {
			return plan{}, fmt.Errorf("no digest is named %q: make it with `digests add`, or give a feed with --feed", guard.ShownAddress(name))
		}
		return plan{}, fmt.Errorf("no digest is named %q: there are %s", guard.ShownAddress(name), strings.Join(names[1:], ", "))
	}
	p := plan{settings: c.settingsOf(name), name: name, state: state{name}}
	p.MaxItems = *p.PageSize
	if len(feeds) == 0 {
		p.dropped = c.Stored.Under(key(name, feedsKey) + "/")
	}
	if len(feeds) == 0 && name == "" {
		feeds = c.Replacing
	}
	if len(feeds) > 0 {
		p.Feeds, p.replaced = feeds, true
	}
	var err error
	p.rules, err = mute.Parse(p.Mute)
	return p, err
}

// interests is the owner's prose, for a prompt.
func (p plan) interests() string { return cmp.Or(strings.TrimSpace(p.Interests), "(none given)") }

func (p plan) validate() error {
	if p.MaxItems < 1 || p.MaxItems > mostItems {
		return fmt.Errorf("--max-items (max_items) is %d: give a number from 1 to %d", p.MaxItems, mostItems)
	}
	if p.Since < 0 {
		return fmt.Errorf("--since (since) is %s: give a length of time, such as 24h or 7d", p.Since)
	}
	return nil
}
