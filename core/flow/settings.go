package flow

import (
	"context"

	"aiflow/core/delivery"
	"aiflow/core/internal/config"
	"aiflow/core/internal/scope"
	"aiflow/core/internal/store"
)

// Stored has the settings that commands have stored for a flow, by their keys. A job's field of
// this type with the tag stored:"true" is filled with them, less those that fail their Setting's Check.
type Stored = config.Stored

// A StoredValue is one of Stored.
type StoredValue = config.StoredValue

// The origins of a value that no command has set.
const (
	FromDefault = config.FromDefault
	FromConfig  = config.FromFile
)

// A Setting is one that the commands settings, set and reset know. A flow's own job lists them
// with the method Settings() []Setting, and applies what is Stored itself.
type Setting struct {
	// Name is what the owner types. Digest is the value of --digest that goes with it, if any.
	Name, Digest string
	// Key is where set stores the value. Reset also removes the items of a list, whose keys start with Key and a slash.
	Key string
	// Within is the key, if any, without which the setting has no effect.
	Within string
	// ChangedBy names the commands that change it, if set does not.
	ChangedBy string
	// Schedule, for the time of a schedule, is that one's name. The value is then Off, or what a Schedule's Cron takes.
	Schedule string
	// Check, if set, says what is wrong with a stored value or item, when it is stored and whenever it is loaded.
	Check func(value string) error
	// Values returns what is in force.
	Values func(context.Context) ([]Value, error)
}

// Off is the time of a schedule that the owner has stopped.
const Off = "off"

// A Value is a Setting's, or a part of it.
type Value struct {
	Text string `json:"value"`
	From string `json:"from"`
}

// A Change gathers edits to a flow's settings and state, which are made together and can be undone together.
type Change struct {
	// Within is as in a Setting. A change that sets that key cannot be undone while this one stands.
	Within string
	// Final is for a change that removes a secret. Nothing is kept to undo it with.
	Final bool

	settings Stored
	state    []store.Edit
	err      error
}

// Set stores a setting, or with an empty value removes it.
func (c *Change) Set(key, value string) {
	if c.settings == nil {
		c.settings = Stored{}
	}
	c.settings[key] = config.StoredValue{Value: value}
}

// Save sets a key of the flow's state, for good.
func (c *Change) Save(key string, value any) {
	entry, err := newEntry(key, value, 0)
	if err != nil {
		c.err = err
	}
	c.state = append(c.state, store.Edit{Key: key, Value: entry.Value})
}

// Forget removes a key of the flow's state.
func (c *Change) Forget(key string) { c.state = append(c.state, store.Edit{Key: key}) }

// Forecast words the next times and the monthly cost that the flow's Schedule of this name would have
// after the change, or says why a value would be refused. Call it in a step, or in a job's Preview.
func (c *Change) Forecast(ctx context.Context, schedule string) (string, error) {
	return scope.From(ctx).ForecastAfter(c.wholeKeys(ctx), schedule)
}

func (c *Change) wholeKeys(ctx context.Context) Stored {
	whole := Stored{}
	for key, value := range c.settings {
		whole[scope.Flow(ctx).Name+"/"+key] = value
	}
	return whole
}

// Commit makes the change at once, as an Effect, and returns a report with the summary as its title
// and an Undo button. It refuses a value that fails its Check, holds a secret or breaks a schedule.
func (c *Change) Commit(ctx context.Context, summary string) (delivery.Report, error) {
	if c.err != nil {
		return delivery.Report{}, c.err
	}
	family := scope.Flow(ctx).Name
	whole := scope.Change{Change: store.Change{Summary: summary, Final: c.Final}, Settings: c.wholeKeys(ctx)}
	if c.Within != "" {
		whole.Within = family + "/" + c.Within
	}
	for _, edit := range c.state {
		edit.Flow = family
		whole.State = append(whole.State, edit)
	}
	return whole.Commit(ctx)
}
