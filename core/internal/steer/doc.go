// Package steer has the commands settings, set, reset and undo, and puts stored settings on top of the config.
//
// # Where a value comes from
//
// A flag beats a stored value, which beats a variable and the YAML file. Only the models and what a
// flow lists as a [flow.Setting] can be stored, so no command reaches a key, an address or a cap.
// Each item of a list is a key of its own, so the config's list can still be edited under it.
//
// Stored values are rows of the state table. A process reads them when a run starts and before it
// parses a command, and the daemon every few seconds for its schedules. A value is checked whenever it
// is loaded. One that fails, or that breaks a schedule of the config, is ignored and reported.
//
// # Models from chat and HTTP
//
// A model that the config names may always be chosen. Any other:
//
//   - must go to a provider that the config uses. Ollama and claude-cli need no setting, so they count
//     only if the config names them.
//   - must have a known price: from the table, from the config, or none on a server that shows itself
//     to be local. A guessed price may be too low.
//   - must not take the price that the config gives a model of the same id elsewhere.
//
// A stored model keeps the name of its provider, and is ignored if it would now go to another.
//
// # Undo
//
// A change records the earlier values of its keys. It can be undone unless a later change that
// stands has touched one of them, or lies within one, as the language of a named digest does.
package steer
