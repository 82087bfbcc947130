package config

import (
	"maps"
	"slices"
	"strings"
)

// A StoredValue is a setting, or one item of a list, that a command has put in the database.
type StoredValue struct {
	Value string `json:"value"`
	// From says where the command was given: chat, shell, dashboard or schedule.
	From string `json:"from"`
	// Remote says that it was given off the host.
	Remote bool `json:"remote,omitempty"`
	// Server is the provider that a model went to when it was chosen.
	Server string `json:"server,omitempty"`
}

// Stored has the stored values by their keys. A flow's keys start with its name and a slash.
type Stored map[string]StoredValue

// Under returns the values whose keys start with prefix, by the rest of their keys.
func (s Stored) Under(prefix string) Stored {
	found := Stored{}
	for key, value := range s {
		if rest, ok := strings.CutPrefix(key, prefix); ok {
			found[rest] = value
		}
	}
	return found
}

// With returns the values after these edits, of which an empty one removes its key.
func (s Stored) With(edits Stored) Stored {
	next := Stored{}
	maps.Copy(next, s)
	for key, value := range edits {
		if next[key] = value; value.Value == "" {
			delete(next, key)
		}
	}
	return next
}

// A ModelSetting is a key of the YAML file that names a model, and that a stored value may replace.
type ModelSetting struct {
	Key       string
	Variables []string
	Value     *string
}

// ModelSettings lists them. With the rest of Settings out of reach, no stored value can be a key,
// an address or a cap.
func (s *Settings) ModelSettings() []ModelSetting {
	return []ModelSetting{
		{"model", []string{"AIFLOW_MODEL", "CURATOR_MODEL"}, &s.Model},
		{"fast_model", []string{"FAST_MODEL"}, &s.FastModel},
		{"smart_model", []string{"SMART_MODEL"}, &s.SmartModel},
		{"vision_model", []string{"VISION_MODEL"}, &s.VisionModel},
		{"transcription_model", []string{"TRANSCRIPTION_MODEL"}, &s.TranscriptionModel},
	}
}

// WithStored returns a copy in which stored values beat the file and the environment.
func (c *Config) WithStored(stored Stored) *Config {
	next := *c
	next.Stored = stored
	for _, model := range next.ModelSettings() {
		if chosen, ok := stored[model.Key]; ok {
			*model.Value = chosen.Value
		}
	}
	return &next
}

// The origins of a value that no command has set, beside a variable.
const (
	FromDefault = "default"
	FromFile    = "config file"
)

// Origin says where a key of the YAML file that belongs to no flow has its value from.
func (c *Config) Origin(key string, variables ...string) string {
	if chosen, ok := c.Stored[key]; ok {
		return chosen.From
	}
	for _, name := range variables {
		if c.env[name] != "" {
			return "variable " + name
		}
	}
	if c.written[key] {
		return FromFile
	}
	return FromDefault
}

// A Fault is why a stored value is not in force.
type Fault struct{ Setting, Cause string }

// IgnoredNotes has a sentence for each stored value that is not in force.
func (c *Config) IgnoredNotes() []string {
	var notes []string
	for _, fault := range c.Ignored {
		notes = append(notes, c.Mask("The stored value of "+fault.Setting+" is ignored: "+fault.Cause+". `reset ignored` removes it."))
	}
	slices.Sort(notes)
	return slices.Compact(notes)
}
