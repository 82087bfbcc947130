package digest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"aiflow/core/flow"
	"aiflow/flows/digest/internal/mute"
)

// A stored key is a digest's name, one of these, and for an item of a list its id.
const (
	existsKey    = "exists"    // yes or no
	interestsKey = "interests" // prose; an item is "More TOPIC" or "Less TOPIC"
	muteKey      = "mute"      // an item is "+RULE", or "-RULE" to lift one of the config or the main digest
	feedsKey     = "feeds"     // an item is no, for a feed that is dropped
	languageKey  = "language"
	timeKey      = "time"

	yes, no = "yes", "no"
)

func key(digest string, parts ...string) string { return digest + "/" + strings.Join(parts, "/") }

// within is the key that a change to a digest relies on.
func within(digest string) string { return key(digest, existsKey) }

func (c config) names() []string {
	named := slices.DeleteFunc(slices.Collect(maps.Keys(c.Named)), func(name string) bool { return c.Stored[within(name)].Value == no })
	for stored, exists := range c.Stored {
		if name, ok := strings.CutSuffix(stored, "/"+existsKey); ok && exists.Value == yes && name != "" && isName(name) {
			named = append(named, name)
		}
	}
	slices.Sort(named)
	return append([]string{""}, slices.Compact(named)...)
}

// written is what the config has for a digest itself.
func (c config) written(name string) settings {
	if name == "" {
		return c.settings
	}
	return c.Named[name]
}

// own is a digest's stored value, else the config's, else zero.
func (c config) own(name, setting, written string) flow.Value {
	if stored, ok := c.Stored[key(name, setting)]; ok {
		return flow.Value{Text: stored.Value, From: stored.From}
	} else if written != "" {
		return flow.Value{Text: written, From: flow.FromConfig}
	}
	return flow.Value{}
}

func (c config) items(name, setting string) (items []flow.Value) {
	stored := c.Stored.Under(key(name, setting) + "/")
	for _, item := range stored {
		items = append(items, flow.Value{Text: item.Value, From: item.From})
	}
	slices.SortFunc(items, func(a, b flow.Value) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.Text, b.Text)) })
	return items
}

func (c config) languageOf(name string) flow.Value {
	return cmp.Or(c.own(name, languageKey, c.written(name).Language), c.own("", languageKey, c.Language), flow.Value{Text: "English", From: flow.FromDefault})
}

func (c config) timeOf(name string) flow.Value {
	return cmp.Or(c.own(name, timeKey, c.written(name).Schedule), flow.Value{Text: flow.Off, From: flow.FromDefault})
}

// interestsOf returns the prose, if any, and then the topics. A digest with no prose of its own has the main one's interests.
func (c config) interestsOf(name string) (interests []flow.Value) {
	topics := c.items(name, interestsKey)
	if prose := c.own(name, interestsKey, c.written(name).Interests); prose.Text != "" {
		interests = []flow.Value{prose}
	} else if name != "" {
		own := map[string]bool{}
		for _, topic := range topics {
			own[topicID(topic.Text)] = true
		}
		interests = slices.DeleteFunc(c.interestsOf(""), func(v flow.Value) bool { return own[topicID(v.Text)] })
	}
	return append(interests, topics...)
}

// asProse leaves a lone text as it is, so that the prompts of an owner who has stored nothing stay the same.
func asProse(interests []flow.Value) string {
	var lines []string
	for _, v := range interests {
		lines = append(lines, v.Text)
	}
	return strings.Join(lines, "\n- ")
}

// mutesOf returns the rules in force. What is stored for the main digest holds for every digest.
func (c config) mutesOf(name string) (rules []flow.Value) {
	written := c.written(name).Mute
	if written == nil {
		written = c.Mute
	}
	for _, rule := range written {
		rules = append(rules, flow.Value{Text: rule, From: flow.FromConfig})
	}
	for _, digest := range slices.Compact([]string{"", name}) {
		var added []flow.Value
		replaced := map[string]bool{}
		for _, item := range c.items(digest, muteKey) {
			replaced[ruleID(item.Text[1:])] = true
			if rule, muted := strings.CutPrefix(item.Text, "+"); muted {
				added = append(added, flow.Value{Text: rule, From: item.From})
			}
		}
		rules = append(slices.DeleteFunc(rules, func(v flow.Value) bool { return replaced[ruleID(v.Text)] }), added...)
	}
	return rules
}

// Settings lists those of every digest.
func (j *job) Settings() []flow.Setting {
	var all []flow.Setting
	for _, name := range j.names() {
		add := func(s flow.Setting, values func(context.Context) ([]flow.Value, error)) {
			s.Digest, s.Key, s.Within = name, key(name, s.Name), within(name)
			s.Values = func(ctx context.Context) ([]flow.Value, error) {
				found, err := values(ctx)
				if len(found) == 0 {
					found = []flow.Value{{Text: "none", From: flow.FromDefault}}
				}
				return found, err
			}
			all = append(all, s)
		}
		known := func(values ...flow.Value) func(context.Context) ([]flow.Value, error) {
			return func(context.Context) ([]flow.Value, error) { return values, nil }
		}
		add(flow.Setting{Name: interestsKey, Check: checkInterests}, known(j.interestsOf(name)...))
		add(flow.Setting{Name: muteKey, Check: checkMute, ChangedBy: "`mute` and `unmute`"}, func(context.Context) ([]flow.Value, error) { return j.mutesOf(name), nil })
		add(flow.Setting{Name: languageKey, Check: checkLanguage}, known(j.languageOf(name)))
		add(flow.Setting{Name: timeKey, Schedule: command("digest", name)}, known(j.timeOf(name)))
		add(flow.Setting{Name: feedsKey, ChangedBy: "`feeds add` and `feeds remove`"}, func(ctx context.Context) ([]flow.Value, error) { return j.feedsOf(ctx, name) })
	}
	return all
}

// feedsOf counts the feeds by their origin. A list counts as one.
func (c config) feedsOf(ctx context.Context, name string) (counts []flow.Value, err error) {
	subscribed, err := flow.Load[subscription](ctx, state{name}.subscriptions())
	add := func(n int, what, from string) {
		if n > 0 {
			counts = append(counts, flow.Value{Text: count(n, "feed") + what, From: from})
		}
	}
	if name == "" && len(c.Replacing) > 0 {
		add(len(c.Replacing), "", "variable AIFLOW_FEEDS")
	} else {
		add(len(c.written(name).Feeds), "", flow.FromConfig)
		add(len(subscribed), "", "feeds add")
	}
	if len(counts) == 0 {
		counts = []flow.Value{{Text: "the starter list", From: flow.FromDefault}}
	}
	dropped := map[string]int{}
	for _, item := range c.items(name, feedsKey) {
		dropped[item.From]++
	}
	for _, from := range slices.Sorted(maps.Keys(dropped)) {
		add(dropped[from], " removed", from)
	}
	return counts, err
}

func checkInterests(text string) error {
	const longest = 4000
	if len(text) > longest {
		return fmt.Errorf("interests may have %d bytes, since every digest pays for them", longest)
	}
	return nil
}

func checkMute(item string) error {
	if rule, muted := strings.CutPrefix(item, "+"); muted {
		_, err := mute.Parse([]string{rule})
		return err
	}
	return nil
}

func checkLanguage(language string) error {
	const longest = 80
	if len(language) > longest || strings.ContainsFunc(language, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsMark(r) && !strings.ContainsRune(" -_(),'", r)
	}) {
		return errors.New("give a language by its name, such as German or Português (Brasil)")
	}
	return nil
}
