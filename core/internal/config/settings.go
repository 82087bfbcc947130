package config

import (
	"errors"
	"fmt"
	"net/url"
	"time"

	"aiflow/core/internal/provider"
)

// Settings are the keys of the YAML file that belong to no flow.
type Settings struct {
	Model              string                    `yaml:"model"`
	FastModel          string                    `yaml:"fast_model"`
	SmartModel         string                    `yaml:"smart_model"`
	EmbeddingModel     string                    `yaml:"embedding_model"`
	VisionModel        string                    `yaml:"vision_model"`
	TranscriptionModel string                    `yaml:"transcription_model"`
	Fallback           []string                  `yaml:"fallback"`
	Agents             map[string]string         `yaml:"agents"`
	Effort             Efforts                   `yaml:"effort"`
	Providers          map[string]Provider       `yaml:"providers"`
	Prices             map[string]provider.Price `yaml:"prices"`
	Limits             Limits                    `yaml:"limits"`
	Telegram           Telegram                  `yaml:"telegram"`
	Destinations       Targets                   `yaml:"destinations"`
	Timezone           Zone                      `yaml:"timezone"`
	Schedules          []Schedule                `yaml:"schedules"`
	AllowHosts         []string                  `yaml:"allow_hosts"`
	Contact            Contact                   `yaml:"contact"`
	Search             Search                    `yaml:"search"`
	MCP                map[string]MCPServer      `yaml:"mcp"`
	StateDir           Path                      `yaml:"state_dir"`
	Cluster            Cluster                   `yaml:"cluster"`
	// KeepHistory is how long finished runs keep their prompts, replies and
	// files.
	KeepHistory Period `yaml:"keep_history"`
	// KeepMemory is how long `aiflow search` finds what was delivered.
	KeepMemory Period `yaml:"keep_memory"`

	// fromWorkDir names the variables that came from .env in the working folder.
	fromWorkDir []string
}

// Limits cap what runs may spend. Costs are in dollars.
type Limits struct {
	RunCost     float64 `yaml:"run_cost"`
	DayCost     float64 `yaml:"day_cost"`
	MonthCost   float64 `yaml:"month_cost"`
	RunTokens   int     `yaml:"run_tokens"`
	DayTokens   int     `yaml:"day_tokens"`
	MonthTokens int     `yaml:"month_tokens"`
	// ScheduleShare is the part of each day's caps that only schedules may use.
	ScheduleShare float64       `yaml:"schedule_share"`
	MaxParallel   int           `yaml:"max_parallel"`
	RunSlots      int           `yaml:"run_slots"`
	RunTimeout    time.Duration `yaml:"run_timeout"`
	CallTimeout   time.Duration `yaml:"call_timeout"`
	// Written says which of these the owner set. Their defaults are meant for paid models.
	Written struct{ RunTokens, DayTokens, MonthTokens, CallTimeout bool } `yaml:"-"`
}

// Telegram says which bot aiflow uses, where results go, and who may give commands.
type Telegram struct {
	Token      string  `yaml:"token"`
	ChatID     int64   `yaml:"chat_id"`
	APIURL     Address `yaml:"api_url"`
	AllowUsers []int64 `yaml:"allow_users"`
}

// A Schedule runs a flow at set times.
type Schedule struct {
	Name     string `yaml:"name"`
	Cron     string `yaml:"cron"`
	Timezone Zone   `yaml:"timezone"`
	// Run is a command line without the leading "aiflow".
	Run  string `yaml:"run"`
	Chat int64  `yaml:"chat"`
	// Topic is a forum topic of that chat.
	Topic int64 `yaml:"topic"`
	// To names the destination for its results.
	To string `yaml:"to"`
}

func defaults() Settings {
	return Settings{
		KeepHistory: Period(30 * 24 * time.Hour),
		KeepMemory:  Period(365 * 24 * time.Hour),
		Cluster:     Cluster{JobTimeout: 10 * time.Minute},
		Limits: Limits{
			RunCost: 1, DayCost: 10, MonthCost: 50,
			RunTokens: 500_000, DayTokens: 5_000_000, MonthTokens: 25_000_000,
			ScheduleShare: 0.2,
			MaxParallel:   4, RunSlots: 2,
			RunTimeout: 30 * time.Minute, CallTimeout: 5 * time.Minute,
		},
	}
}

// DefaultLimits are those of a config that sets none.
func DefaultLimits() Limits { return defaults().Limits }

func (l Limits) check() error {
	switch {
	case min(l.RunCost, l.DayCost, l.MonthCost) < 0 || min(l.RunTokens, l.DayTokens, l.MonthTokens) < 0:
		return errors.New("a cap cannot be negative")
	case l.ScheduleShare < 0 || l.ScheduleShare > 1:
		return errors.New("schedule_share must be between 0 and 1")
	case l.MaxParallel < 1 || l.RunSlots < 1:
		return errors.New("max_parallel and run_slots must be at least 1")
	case l.RunTimeout <= 0 || l.CallTimeout <= 0:
		return errors.New("run_timeout and call_timeout must be above zero")
	}
	return nil
}

func (s Schedule) check() error {
	if s.Cron == "" || s.Run == "" {
		return errors.New(`a schedule needs cron and run, such as cron: "30 7 * * *" and run: digest`)
	}
	return nil
}

// A Path names a file. In the YAML file it is relative to that file's folder.
type Path string

// IsFile marks the type as one that the decoder makes absolute.
func (Path) IsFile() bool { return true }

// An Address is an http or https URL.
type Address string

func (a Address) check() error {
	if u, err := url.Parse(string(a)); a != "" && (err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https") {
		return errors.New("expected an address that starts with http:// or https://")
	}
	return nil
}

// A Zone is an IANA time zone's name.
type Zone string

// Or returns the zone, or the fallback when none is named.
func (z Zone) Or(fallback *time.Location) (*time.Location, error) {
	if z == "" {
		return fallback, nil
	}
	zone, err := time.LoadLocation(string(z))
	if err != nil {
		return nil, fmt.Errorf("%q is not a time zone: use a name such as Europe/Berlin", string(z))
	}
	return zone, nil
}

func (z Zone) check() error {
	_, err := z.Or(nil)
	return err
}
