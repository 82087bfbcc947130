package build

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"strings"
	"time"

	"aiflow/core/flow"
	"aiflow/flows/build/internal/crew"
	"aiflow/flows/internal/forge/forges"
	"aiflow/flows/internal/sandbox"
)

// A mode says where the workers' model runs.
type mode string

func (mode) Choices() []string { return []string{"cloud", "local", "claude"} }

const (
	local, cloud           mode = "local", "cloud"
	localChars, cloudChars      = 12_000, 60_000
	leastChars, mostChars       = 500, 1_000_000
)

// settings are those of every command that builds.
type settings struct {
	forges.Access
	sandbox.Settings
	Mode        mode   `flag:"mode" config:"mode" help:"where the workers run: cloud (also claude), or local"`
	Chars       int    `flag:"context-chars" config:"context_chars" help:"the most characters of code to retrieve (default 60000, or 12000 with --mode local)"`
	CharsGiven  bool   `given:"context-chars"`
	LocalModel  string `config:"local_model"`
	Turns       int    `config:"turns"`
	WorkerTurns int    `config:"worker_turns"`
	Slots       int    `config:"slots"`
	// Compose starts the compose tool, as in [docker, compose].
	Compose []string `config:"compose"`
}

func defaults() settings {
	return settings{Mode: cloud, LocalModel: "ollama/qwen2.5-coder:7b", Turns: 12, WorkerTurns: 25, Slots: 1}
}

func (s *settings) check() error {
	switch {
	case (s.Chars != 0 || s.CharsGiven) && (s.Chars < leastChars || s.Chars > mostChars):
		return fmt.Errorf("--context-chars is %d: give a number from %d to %d", s.Chars, leastChars, mostChars)
	case min(s.Turns, s.WorkerTurns, s.Slots) < 1:
		return errors.New("build.turns, build.worker_turns and build.slots must be at least 1")
	case s.LocalModel == "":
		return errors.New("build.local_model is empty: name a model, such as ollama/qwen2.5-coder:7b")
	}
	return nil
}

func (s *settings) crewSettings(m mode) crew.Settings {
	c := crew.Settings{Chars: cmp.Or(s.Chars, cloudChars), Turns: s.Turns, WorkerTurns: s.WorkerTurns}
	if m == local {
		c.Chars, c.LocalModel = cmp.Or(s.Chars, localChars), s.LocalModel
	}
	return c
}

// place names a repository as it was asked for.
func place(alias, dir string) string { return cmp.Or(strings.ToLower(alias), dir) }

// policy puts a build in one of build.slots queues, by what it works on.
func (s *settings) policy(subject string) flow.Policy {
	queue := crc32.ChecksumIEEE([]byte(subject)) % uint32(max(s.Slots, 1))
	return flow.Policy{Lock: fmt.Sprint(queue), Apart: true, MaxCost: 5, TokenBudget: 2_500_000, Timeout: 2 * time.Hour}
}
