package digest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"aiflow/core/delivery"
	"aiflow/core/flow"
)

const (
	mostDigests = 50
	longestName = 40
)

type listDigestsJob struct{ config }

func (j *listDigestsJob) Run(context.Context) (delivery.Report, error) {
	names := j.names()[1:]
	r := delivery.Report{Title: count(len(names), "named digest"), Result: names}
	for _, name := range names {
		s := j.settingsOf(name)
		r.Items = append(r.Items, delivery.Item{Title: name, Source: s.Schedule, Summary: oneLine(s.Interests, titleBytes)})
	}
	return r, nil
}

// An addDigestJob takes all that a digest needs, so that one message can ask for one, and one Undo remove it.
type addDigestJob struct {
	config
	Name   string     `arg:"NAME" help:"one word"`
	Feed   []location `flag:"feed" help:"a feed, as feeds add takes it"`
	Time   string     `flag:"time" help:"when it is made, such as \"sat 9am\""`
	About  string     `flag:"interests" help:"what it is about"`
	Writes string     `flag:"language" help:"the language of its summaries"`
}

func (j *addDigestJob) Validate() error {
	switch names := j.names(); {
	case !isName(j.Name) || len(j.Name) > longestName:
		return fmt.Errorf("a digest's name is one word of letters, digits, - and _, of at most %d bytes", longestName)
	case slices.Contains(names, j.Name):
		return fmt.Errorf("there is a digest named %s already", j.Name)
	case len(names) > mostDigests:
		return fmt.Errorf("there are %d named digests already: remove one first", mostDigests)
	}
	return nil
}

func (j *addDigestJob) Stores() flow.Stored {
	stored := flow.Stored{within(j.Name): {Value: yes}}
	if _, configured := j.Named[j.Name]; configured {
		stored = flow.Stored{within(j.Name): {}}
	}
	for setting, value := range map[string]string{timeKey: j.Time, interestsKey: j.About, languageKey: j.Writes} {
		if value = strings.TrimSpace(value); value != "" {
			stored[key(j.Name, setting)] = flow.StoredValue{Value: value}
		}
	}
	return stored
}

func (j *addDigestJob) change() *flow.Change {
	change := new(flow.Change)
	for name, stored := range j.Stores() {
		change.Set(name, stored.Value)
	}
	return change
}

// NeedsConfirm is true for a new schedule, also one that comes back with a removed digest.
func (j *addDigestJob) NeedsConfirm() bool { return j.Time != "" || j.timeOf(j.Name).Text != flow.Off }

func (j *addDigestJob) Preview(ctx context.Context) (string, error) {
	return j.change().Forecast(ctx, command("digest", j.Name))
}

func (j *addDigestJob) Run(ctx context.Context) (r delivery.Report, err error) {
	times, err := flow.Step(ctx, "forecast", nil, j.Preview)
	if err != nil {
		return r, flow.Misuse(err)
	}
	summary := "Added the digest " + j.Name
	if len(j.Feed) == 0 {
		r, err = j.change().Commit(ctx, summary)
	} else {
		feeds := &addJob{config: j.config, Digest: j.Name, Feed: j.Feed, creation: j.change(), summary: summary}
		feeds.Stored = j.Stored.With(j.Stores())
		r, err = feeds.Run(ctx)
	}
	r.Markdown = delivery.Escape(times) + fmt.Sprintf(" `digest %[1]s` makes it now, and `feeds add`, `set`, `more`, `less` and `mute` take `--digest %[1]s`.", j.Name)
	return r, err
}

type removeDigestJob struct {
	config
	Name string `arg:"NAME" help:"as the command digests lists it"`
}

func (j *removeDigestJob) Validate() error {
	if !slices.Contains(j.names(), j.Name) {
		return errors.New("no digest has that name: `digests` lists them")
	}
	return nil
}

func (*removeDigestJob) NeedsConfirm() bool { return true }

func (j *removeDigestJob) Run(ctx context.Context) (delivery.Report, error) {
	var change flow.Change
	if _, configured := j.Named[j.Name]; configured {
		change.Set(within(j.Name), no)
	} else {
		change.Set(within(j.Name), "")
	}
	r, err := change.Commit(ctx, "Removed the digest "+j.Name)
	r.Markdown = "Its feeds and settings are kept, and come back if you add it again."
	return r, err
}
