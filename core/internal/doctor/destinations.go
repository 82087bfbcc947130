package doctor

import (
	"context"
	"slices"

	"aiflow/core/internal/channel"
	"aiflow/core/internal/store"
)

func (e *examination) destinations(ctx context.Context) {
	directory := e.Channels.Directory()
	unsent, _ := e.runner.Store.Unsent() // the check of messages reports the error
	for _, name := range e.Channels.Destinations {
		to, role := channel.Destination(name), ""
		if to == e.Channels.Owner {
			role = ", and gets alerts and scheduled results"
		}
		held := slices.IndexFunc(unsent, func(p store.Part) bool { return p.Chat == to && p.Error != "" })
		if err := directory.Probe(ctx, name); err != nil {
			e.report(Failure("destination", err, "Check its address, and that its server runs."))
		} else if held >= 0 {
			e.fail("destination", unsent[held].Error)
		} else {
			e.pass("destination", "%s (%s) has no known fault%s; `aiflow doctor --to %[1]s` sends it a test", name, directory.Service(name), role)
		}
	}
}
