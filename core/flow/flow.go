// Package flow is what a flow declares, and what a run offers it.
//
// A flow is ordinary Go. Its shell command, chat command, schedule entry, help,
// history, budget and resume all follow from one Flow value.
//
// To resume a run is to run its flow again from the top, with finished steps
// read back from the journal. So whatever comes from outside (the clock, pages,
// files) must come through Step, and a step must change nothing in memory but
// its return value. What changes the world goes through Effect, so that a run can
// be replayed without changing it again.
//
// Here and in packages agent and web, a ctx must be the one that Job.Run was given,
// or derive from it. Structs may gain fields, so name the fields in a literal.
package flow

import (
	"context"
	"io/fs"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/internal/config"
	"aiflow/core/internal/scope"
)

// A Flow declares one command.
type Flow struct {
	// Name is the command as it is typed: "digest", or "feeds add".
	Name string
	// Help is one line.
	Help string
	// New returns a pointer to a struct that holds the defaults. Tags say how
	// its fields are filled, each source beating the ones before it:
	//
	//	config:"max_items"   a key in the flow's section of the YAML file
	//	config:"sandbox.x"   a key in a section that several flows share
	//	env:"AIFLOW_FEEDS"   a variable; a list is comma-separated
	//	stored:"true"        a field of type Stored gets what commands have set
	//	flag:"max-items"     a flag, explained by help:"..."
	//	arg:"NAME"           an argument, likewise; arg:"NAME,optional" may be left out
	//	rest:"true"          the last argument is the rest of the line as typed, flags and quotes too
	//	local:"true"         the flag names something on the host: chat and HTTP refuse it
	//	given:"max-items"    a bool that says whether that flag was given
	//	choices:"repos list" a form offers the titles of that Instant command's items, and gives the flag even if empty
	//	ask:"Which?"         on a terminal, the question for a missing argument
	//
	// A field is a string, bool, int, int64, float64, time.Duration, Period, Location or
	// Path, or a slice of one. A flag may also be a File, and a config field a map or a
	// struct with yaml tags. The last argument, if a string, takes all the words that are left.
	// A string type with the method Choices() []string takes only those words, in any case.
	// Flags and arguments are stored with the run, so keep secrets out of them.
	// A variable or a string in the config is masked in all output if its name ends in
	// _key, _token, _secret, _pass or password, and so is the password in a config key
	// that ends in _url.
	New func() Job
	// Role is Queued unless set.
	Role Role
	// Hidden keeps the command out of help and menus, for one that only
	// buttons start.
	Hidden bool
	// Prompts holds prompts/AGENT.md for each agent. A file of the same name in
	// the prompts folder beside the config takes its place.
	Prompts fs.FS
	// Commands are further commands that share this flow's state, config
	// section and prompts.
	Commands []Flow
	// Shares, if set, names another flow whose state, folders and config section this one
	// uses, as its Commands do. A flow that is split from another so keeps what it has stored.
	Shares string
	// Storage says what backups and housekeeping do with the flow's folders.
	Storage []Storage
	// Retain, if set, returns the ids of runs that must outlast keep_history, since their journal
	// or files are the only copy of some work. It is called as Storage's functions are.
	Retain func(context.Context) ([]string, error)
}

// A Period is a time.Duration for a setting that may well be months, such as how far back to
// look. It takes 6mo and 6min, and refuses 6m as ambiguous.
type Period = config.Period

// A Job is one run's work. It may also have any of these methods:
//
//	Validate() error        an error is wrong usage, and no run starts
//	Policy() Policy         asked once, before the run starts
//	ShellOnly() bool        true keeps the command from chat and HTTP; asked of a new job
//	Schedules() []Schedule  asked of a job that only the config has filled
//	NeedsConfirm() bool     true makes a command that a model has picked wait for the owner
//	Preview(context.Context) (string, error)
//	                        plain text to show with that question; it changes nothing
//	Stores() Stored         the settings that Run will store, for the lines that come After it; an empty value removes one
//	Settings() []Setting    asked as Schedules is: what the commands settings, set and reset know
type Job interface {
	// Run is called from the top each time that the run starts or resumes. An error
	// fails the run, and reaches the owner. Of a Missed report that comes with an
	// error, Result and Raw are kept, for programs to read.
	Run(context.Context) (delivery.Report, error)
}

// A Role says when and how a flow runs.
type Role int

const (
	// Queued flows take one of the daemon's run slots and send their report to chat.
	Queued Role = iota
	// Instant flows are short and call no model. They take no slot, answer only
	// where they were asked, and with --json print their Result alone.
	Instant
	// Doctor flows are checks that `aiflow doctor` runs, under their Help. Title is
	// the finding, each note names a fault and its fix, and Missed fails the check.
	Doctor
	// Setup flows are part of `aiflow init`, which takes their flags and asks for
	// each that was not given, with the field's ask:"..." tag as the question.
	// The report's Result, with yaml tags, goes into the flow's config section,
	// unless Missed says that the answers do not work.
	Setup
	// Reply flows are Queued ones that chat also starts when the owner replies to
	// a run's result. Their two arguments are that run's id and the reply's text.
	// One that shares the state of that run's flow is chosen, or else the first.
	Reply
	// Panel flows are pages of the dashboard, under their Help, which is a word or two.
	// One runs whenever its page is opened, so it should be quick and change nothing.
	// Its Markdown may link to /runs/ID, and a table's cell such as 80/100 gets a bar.
	Panel
	// Watcher flows look for work outside aiflow. The daemon runs one again and again, as often as
	// its job's method Every() time.Duration says, and keeps no history of that. It calls no model.
	// What it has Saved and Queued is stored together, even if it also returns an error. The owner
	// gets its report unless that is Quiet, and an error once it lasts. While its method
	// Watching(context.Context) bool says true, the daemon starts even with no bot and no schedule.
	Watcher
	// Message flows are Queued ones that chat also starts for a message that is no command. The first
	// is chosen. It takes the replies to results too, except where a flow has a Reply command of its
	// own, and may leave those to the first Reply command. Its argument is what the owner wrote. It must
	// have a File flag, and these: --quote, for text that others wrote; --voice, a bool that says that
	// the file is the owner speaking; --reply-to, a run's id; and --thread, which names the chat.
	Message
)

// A Policy is what a job asks of the runner.
type Policy struct {
	// Lock, when set, keeps other runs of this flow with the same Lock from
	// working, in any process, from this run's start until its result is stored.
	Lock string
	// Chat, when set, gets the report in place of the owner's chat. A run that
	// was started in chat still answers where it was asked.
	Chat int64
	// To does the same with the name of one of the config's destinations, for the result alone.
	To string
	// NoSend keeps the report of a run from the shell out of chat, as --no-send does.
	NoSend bool
	// Apart keeps a long run from holding up others: it takes none of the daemon's
	// slots. It needs a Lock, which is then all that bounds how many work at once.
	Apart bool
	// WaitAtCap has a run that reaches a cap on tokens or dollars wait until the owner
	// raises it. Its agents then never cut their work short to fit the budget.
	WaitAtCap bool
	// MaxCost, TokenBudget and Timeout, unless zero, replace aiflow's defaults for
	// one run. A flag beats them, and so does a limit that the config has changed.
	MaxCost     float64
	TokenBudget int
	Timeout     time.Duration
}

// A Schedule has the daemon start the flow at set times.
type Schedule struct {
	// Name is unique among all schedules.
	Name string
	// Cron has five fields, as in "30 7 * * *", or is a time of day such as "07:30".
	Cron string
	// Timezone is an IANA name. Empty means the owner's zone.
	Timezone string
	// Args follow the flow's name, as in the shell.
	Args []string
}

// Misuse marks an error as the owner's mistake, for one that shows only once the
// run works, such as a ref that does not exist. The run fails, and the shell
// exits with 2. The mark survives a Step.
func Misuse(err error) error { return scope.Misuse{Err: err} }
