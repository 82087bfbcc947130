// Package apptest runs the whole program against a [flowtest.World], so that a
// test gives commands and reads what they print, as a user would.
//
//	r := apptest.New(t, research.Flow())
//	r.When("Who may write?").Say("One at a time.")
//	r.Has(r.Run(0, "research", "Who may write?").Stdout, "One at a time.")
package apptest

import (
	"database/sql"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aiflow/core/flow"
	"aiflow/core/flowtest"
)

// A Rig is one installation of aiflow, for one test. A change to a field applies
// to the commands that start after it.
type Rig struct {
	*testing.T
	*flowtest.World

	// Flows are all that the program has.
	Flows []flow.Flow
	// Env is all of the environment. Of two entries with one name, the later counts.
	Env []string
	// Stdin is what each command reads.
	Stdin string
	// Dir holds the config and the files of Write. State is the state folder, at first Dir/state.
	Dir, State string
	// Bot is nil until WithBot is called.
	Bot *flowtest.Telegram
}

// New makes an installation with a World of its own, an empty config and no state.
func New(t *testing.T, flows ...flow.Flow) *Rig {
	t.Helper()
	r := &Rig{T: t, World: flowtest.New(t), Flows: flows, Dir: t.TempDir()}
	r.Env = r.World.Env()
	r.UseState(filepath.Join(r.Dir, "state"))
	r.Config("")
	return r
}

// With returns a copy of the installation that has more KEY=value settings.
// The two share their World and their files.
func (r *Rig) With(settings ...string) *Rig {
	other := *r
	other.Set(settings...)
	return &other
}

// Set adds KEY=value settings to the environment.
func (r *Rig) Set(settings ...string) { r.Env = slices.Concat(r.Env, settings) }

// Unset removes the settings that start with prefix.
func (r *Rig) Unset(prefix string) {
	r.Env = slices.DeleteFunc(slices.Clone(r.Env), func(setting string) bool { return strings.HasPrefix(setting, prefix) })
}

// UseState makes dir the state folder.
func (r *Rig) UseState(dir string) {
	r.State = dir
	r.Set("AIFLOW_STATE_DIR=" + dir)
}

// WithBot connects the installation to a new stand-in for Telegram, and returns that.
func (r *Rig) WithBot() *flowtest.Telegram {
	r.Bot = flowtest.NewTelegram(r.T)
	r.Set(r.Bot.Env()...)
	return r.Bot
}

// Config replaces the text of the config file.
func (r *Rig) Config(text string) {
	r.Helper()
	r.Set("AIFLOW_CONFIG=" + r.Write("config.yaml", text))
}

// Write makes or replaces a file under Dir, and returns its path.
func (r *Rig) Write(name, text string) string {
	r.Helper()
	path := filepath.Join(r.Dir, name)
	r.Must(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600))
	return path
}

// Read returns the text of the file at the joined path.
func (r *Rig) Read(path ...string) string {
	r.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	r.Must(err)
	return string(data)
}

// SQL changes the SQLite database, as the passing of time or a crash would have.
func (r *Rig) SQL(statement string, args ...any) {
	r.Helper()
	db, err := sql.Open("sqlite", filepath.Join(r.State, "aiflow.db")+"?_pragma=busy_timeout(30000)")
	r.Must(err)
	_, err = db.Exec(statement, args...)
	r.Must(err, db.Close())
}

// Asked returns the model requests whose system prompt holds the words.
func (r *Rig) Asked(words string) []flowtest.Request {
	return slices.DeleteFunc(r.Requests(), func(q flowtest.Request) bool { return !strings.Contains(q.System, words) })
}
