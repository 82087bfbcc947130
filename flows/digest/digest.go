package digest

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"strings"

	"aiflow/core/delivery"
	"aiflow/core/flow"
)

//go:embed prompts/*.md
var prompts embed.FS

// Flow returns the digest, with the commands that share its state: feeds, steering, read,
// the votes on its items and its part of doctor.
func Flow() flow.Flow {
	return flow.Flow{
		Name:    "digest",
		Help:    "Pick and summarise what is new in your feeds",
		New:     newJob[job],
		Prompts: prompts,
		Commands: []flow.Flow{
			{Name: "feeds", Help: "List and manage your feeds", Role: flow.Instant, New: newJob[listJob]},
			{Name: "feeds list", Help: "List the feeds and their health", Role: flow.Instant, New: newJob[listJob]},
			{Name: "feeds add", Help: "Subscribe to feeds, sites or an OPML list", Role: flow.Instant, New: newJob[addJob]},
			{Name: "feeds remove", Help: "Unsubscribe from feeds", Role: flow.Instant, New: newJob[removeJob]},
			{Name: "feeds check", Help: "Read every feed now, and say which fail", Role: flow.Instant, New: newJob[checkJob]},
			{Name: "feeds export", Help: "Write the feeds as OPML", Role: flow.Instant, New: newJob[exportJob]},
			{Name: "more", Help: "Get more of a topic in the digest", Role: flow.Instant, New: func() flow.Job { return &topicJob{way: more} }},
			{Name: "less", Help: "Get less of a topic in the digest", Role: flow.Instant, New: func() flow.Job { return &topicJob{way: less} }},
			{Name: "mute", Help: "Hide items with these words, or from:SOURCE", Role: flow.Instant, New: newJob[muteJob]},
			{Name: "unmute", Help: "Stop hiding these words, or from:SOURCE", Role: flow.Instant, New: newJob[unmuteJob]},
			{Name: "digests", Help: "List the named digests", Role: flow.Instant, New: newJob[listDigestsJob]},
			{Name: "digests add", Help: "Make a named digest, with any --feed, --time and --interests", Role: flow.Instant, New: newJob[addDigestJob]},
			{Name: "digests remove", Help: "Remove a named digest", Role: flow.Instant, New: newJob[removeDigestJob]},
			{Name: "feeds doctor", Help: "feeds", Role: flow.Doctor, Hidden: true, New: newJob[doctorJob]},
			{Name: "feeds health", Help: "Feeds", Role: flow.Panel, New: newJob[panelJob]},
			{Name: "digest setup", Role: flow.Setup, New: newJob[setupJob]},
			{Name: "read", Help: "Print the text of an article, as the curator gets it", Role: flow.Instant, New: newJob[readJob]},
			{Name: "digest-vote", Help: "Vote on an item of a digest", Role: flow.Instant, Hidden: true, New: newJob[voteJob]},
		},
	}
}

func newJob[T any, P interface {
	*T
	flow.Job
}]() flow.Job {
	return P(new(T))
}

// A job keeps its flags apart from the config, since they beat the settings of
// whichever digest is named. No field may shadow one of the config's.
type job struct {
	config
	Name   string      `arg:"NAME,optional" help:"a named digest"`
	Feed   []location  `flag:"feed" help:"a feed, site or OPML list, to read in place of your own"`
	Limit  int         `flag:"max-items" help:"the most items to deliver (default 10)"`
	MaxAge flow.Period `flag:"since" help:"leave out items dated longer ago than this, such as 24h or 7d"`

	LimitGiven  bool `given:"max-items"`
	MaxAgeGiven bool `given:"since"`
}

// plan is the digest that this run makes.
func (j *job) plan() (plan, error) {
	p, err := j.config.plan(j.Name, j.Feed)
	if err != nil {
		return plan{}, err
	}
	if j.LimitGiven {
		p.MaxItems = j.Limit
	}
	if j.MaxAgeGiven {
		if p.Since = j.MaxAge; p.Since == 0 {
			return plan{}, errors.New("--since is 0: give a length of time, such as 24h or 7d")
		}
	}
	return p, p.validate()
}

func (j *job) Validate() error {
	if err := j.validate(); err != nil {
		return err
	}
	_, err := j.plan()
	return err
}

// Policy locks the digest from selection to commit, so that two runs cannot both
// deliver an item.
func (j *job) Policy() flow.Policy {
	p, _ := j.plan() // Validate reports the error
	return flow.Policy{Lock: command("digest", j.Name), Chat: p.Chat, To: p.To}
}

func (j *job) Schedules() []flow.Schedule {
	var schedules []flow.Schedule
	for _, name := range j.names() {
		if s := j.settingsOf(name); s.Schedule != "" {
			schedules = append(schedules, flow.Schedule{Name: command("digest", name), Cron: s.Schedule, Timezone: s.Timezone, Args: strings.Fields(name)})
		}
	}
	return schedules
}

func (j *job) Run(ctx context.Context) (delivery.Report, error) {
	p, err := j.plan()
	if err != nil {
		return delivery.Report{}, err
	}
	now, err := flow.Now(ctx)
	if err != nil {
		return delivery.Report{}, err
	}
	last, err := p.state.lastRun(ctx)
	if err != nil {
		return delivery.Report{}, err
	}
	// With last as its input, a resumed run collects afresh if another has
	// delivered in the meantime.
	found, err := flow.Step(ctx, "collect", last, func(ctx context.Context) (collection, error) {
		return collect(ctx, p, now, last)
	})
	if err != nil {
		return delivery.Report{}, err
	}
	chosen, err := choose(ctx, p, found, now)
	if err != nil {
		return delivery.Report{}, err
	}
	if err := p.record(ctx, found, chosen, now); err != nil {
		return delivery.Report{}, fmt.Errorf("record the delivered items: %w", err)
	}
	return report(p, found, chosen, now), nil
}

// command joins words, of which the last may be empty.
func command(words ...string) string { return strings.TrimSpace(strings.Join(words, " ")) }
