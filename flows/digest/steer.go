package digest

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/flows/digest/internal/mute"
	"aiflow/flows/digest/internal/story"
)

const (
	more, less = "More ", "Less "

	longestItem = 200
	mostTopics  = 50
	mostMutes   = 500
)

func squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }

// topicID is the same for more and for less of a topic, so that the later replaces the earlier.
func topicID(item string) string {
	_, topic, _ := strings.Cut(item, " ")
	return story.Key(strings.ToLower(topic))
}

// ruleID ignores case, except in a regular expression, where \d is not \D.
func ruleID(rule string) string {
	if rule = strings.TrimSpace(rule); strings.HasPrefix(rule, "/") {
		return rule
	}
	return strings.ToLower(squeeze(rule))
}

// An itemJob changes one item of a digest's list.
type itemJob struct {
	config
	Digest string `flag:"digest" help:"a named digest"`
}

func (j *itemJob) check(item string) error {
	if len(item) > longestItem {
		return fmt.Errorf("that is longer than the limit of %d bytes", longestItem)
	}
	_, err := j.plan(j.Digest, nil)
	return err
}

func (j *itemJob) commit(ctx context.Context, setting, id, value, summary string) (delivery.Report, error) {
	change := flow.Change{Within: within(j.Digest)}
	change.Set(key(j.Digest, setting, id), value)
	if j.Digest != "" {
		summary += " in the digest " + j.Digest
	}
	return change.Commit(ctx, summary)
}

type topicJob struct {
	itemJob
	Topic string `arg:"TOPIC" help:"a few words"`
	way   string
}

func (j *topicJob) Validate() error {
	topics := j.Stored.Under(key(j.Digest, interestsKey) + "/")
	if _, known := topics[topicID(j.way+squeeze(j.Topic))]; !known && len(topics) >= mostTopics {
		return fmt.Errorf("there are %d topics already: `reset interests` clears them, and `set interests` takes them as prose", mostTopics)
	}
	return j.check(j.Topic)
}

func (j *topicJob) Run(ctx context.Context) (delivery.Report, error) {
	item := j.way + squeeze(j.Topic)
	return j.commit(ctx, interestsKey, topicID(item), item, item)
}

type muteJob struct {
	itemJob
	Rule string `arg:"RULE" help:"words, from:SOURCE, site:HOST or /a regular expression/"`
}

// rule takes an address for its host, since as words it would match nothing.
func (j *muteJob) rule() string {
	rule := strings.TrimSpace(j.Rule)
	if site := host(rule); site != "" && !isFile(rule) {
		return "from:" + strings.TrimPrefix(site, "www.")
	}
	return rule
}

func (j *muteJob) Validate() error {
	if len(j.items(j.Digest, muteKey)) >= mostMutes {
		return fmt.Errorf("there are %d rules already: `unmute` one first", mostMutes)
	}
	if err := j.check(j.rule()); err != nil {
		return err
	}
	_, err := mute.Parse([]string{j.rule()})
	return err
}

func (j *muteJob) Run(ctx context.Context) (delivery.Report, error) {
	return j.commit(ctx, muteKey, story.Key(ruleID(j.rule())), "+"+j.rule(), "Muted "+j.rule())
}

type unmuteJob struct{ muteJob }

func (j *unmuteJob) Validate() error { return j.check(j.rule()) }

// Run also finds from:reddit by "reddit".
func (j *unmuteJob) Run(ctx context.Context) (delivery.Report, error) {
	rule, err := flow.Step(ctx, "find", nil, func(context.Context) (string, error) {
		for _, prefix := range []string{"", "from:", "site:"} {
			for _, muted := range j.mutesOf(j.Digest) {
				if ruleID(muted.Text) == ruleID(prefix+j.rule()) {
					return muted.Text, nil
				}
			}
		}
		return "", flow.Misuse(fmt.Errorf("%q is not muted: `settings` lists what is", j.rule()))
	})
	if err != nil {
		return delivery.Report{}, err
	}
	id, rest := story.Key(ruleID(rule)), j.config
	rest.Stored = j.Stored.Under("")
	delete(rest.Stored, key(j.Digest, muteKey, id))
	value := ""
	if slices.ContainsFunc(rest.mutesOf(j.Digest), func(v flow.Value) bool { return ruleID(v.Text) == ruleID(rule) }) {
		value = "-" + rule
	}
	return j.commit(ctx, muteKey, id, value, "Unmuted "+rule)
}
