package digest

import (
	"context"
	"errors"
	"time"

	"aiflow/core/agent"
	"aiflow/core/flow"
)

// within returns the start of the shortlist whose task takes at most room tokens, and never
// nothing. Zero room is no limit.
func (l shortlist) within(room int, p plan, now time.Time) shortlist {
	for room > 0 && len(l) > 1 && agent.Tokens(l.task(p, now)) > room {
		l = l[:len(l)-1]
	}
	return l
}

// curate shows the curator as much of the shortlist as its context holds, and returns that
// part. A server behind a gateway shows its context only by cutting a prompt, so a task that
// turns out too long is given again with less.
func curate(ctx context.Context, p plan, list shortlist, found collection, now time.Time) (shortlist, picks, *library, error) {
	list = list.within(found.Room, p, now)
	for {
		library := &library{plan: p, loader: newLoader(), shortlist: list, lists: found.Lists}
		curator := newCurator(p, library)
		answer, err := curator.Run(ctx, list.task(p, now))
		if !errors.Is(err, agent.ErrTooLong) {
			return list, answer, library, err
		}
		room, stepErr := flow.Step(ctx, "room", len(list), func(ctx context.Context) (int, error) { return curator.Room(ctx), nil })
		shorter := list.within(room, p, now)
		if stepErr != nil || len(shorter) == len(list) {
			return list, answer, library, err
		}
		list = shorter
	}
}
