package crash

import (
	"fmt"
	"slices"
	"time"

	"aiflow/deploy/internal/rig"
)

// An aim is an errand to ask for, and the window of it at which to kill.
type aim struct {
	kind   *kind
	window window
}

func (a aim) String() string { return fmt.Sprintf("%s: %s", a.kind.name, a.window) }

// shortRound interrupts every flow, and has both kinds of channel repeat a part, on any machine.
var shortRound = []aim{
	{digest, anyInstant}, {digest, startingUp}, {digest, scheduleDue}, {digest, updateHandedOver}, {digest, updateStored},
	{digest, readingFeed}, {digest, readingPage}, {digest, callInFlight}, {digest, replyHandedOver},
	{digest, halfSent}, {digest, sentUnrecorded}, {digest, postUnrecorded},
	{research, readingPage}, {orchestrate, agentsInParallel}, {dispatch, agentsInParallel},
	{review, callInFlight}, {build, callInFlight},
	{answered, callInFlight}, {answered, postUnsent}, {routed, replyHandedOver}, {confirmed, questionOpen}, {confirmed, tapStored},
	{reminder, updateHandedOver}, {reminder, reminderDue},
}

// round is all the aims, which kills go through in a new order each time.
func round() []aim {
	aims := []aim{
		{digest, startingUp}, {digest, startingUp}, {digest, scheduleDue}, {digest, updateHandedOver}, {digest, updateStored},
		{digest, readingFeed}, {digest, readingPage}, {digest, halfSent},
		{research, searching}, {research, readingPage}, {research, agentsInParallel},
		{orchestrate, readingPage}, {orchestrate, agentsInParallel}, {dispatch, readingPage}, {dispatch, agentsInParallel},
		{review, agentsInParallel}, {review, runningTests}, {build, runningTests}, {build, runningTests}, {build, fileUnrecorded},
		{confirmed, questionOpen}, {confirmed, tapHandedOver}, {confirmed, tapStored},
		{reminder, updateHandedOver}, {reminder, updateStored}, {reminder, reminderDue}, {reminder, reminderDue},
		{digest, postUnsent}, {answered, postUnsent}, {digest, postAnswered}, {reminder, postAnswered},
	}
	// A build or a review outlasts several kills that are aimed at others, so it needs fewer of its own.
	for _, k := range slices.Concat(quickKinds, quickKinds, []*kind{review, build}) {
		aims = append(aims, aim{k, anyInstant}, aim{k, sentUnrecorded}, aim{k, postUnrecorded})
		if k.calls > 0 {
			aims = append(aims, aim{k, callInFlight}, aim{k, replyHandedOver}, aim{k, actingOnReply})
		}
	}
	return aims
}

// destination is where the errand's result must go to pass the window. If either channel will do, a third go to a destination.
func (a aim) destination(luck float64) string {
	switch a.window {
	case halfSent, sentUnrecorded, fileUnrecorded:
		return ""
	case postUnsent, postUnrecorded, postAnswered:
		return commandHook
	}
	if luck < 1.0/3 && a.kind != cost {
		return commandHook
	}
	return ""
}

// setup places the kill within its window by luck, which is from 0 to 1.
func (s *siege) setup(p *rig.Process, w window, e *errand, luck float64) setup {
	within := func(d time.Duration) time.Duration { return time.Duration(luck * float64(d)) }
	oneOf := func(n int) int { return int(luck * float64(n)) }
	at := setup{victim: p, window: w, errand: e.number}
	if e.kind == digest {
		at.errand = 0
	}
	switch w {
	case startingUp:
		at.lag = within(s.startTime * 3 / 2)
	case anyInstant:
		at.lag = within(400 * time.Millisecond)
	case scheduleDue:
		at.lag = time.Until(time.Now().Truncate(periods["often"]).Add(periods["often"])) + within(3*time.Millisecond)
	case updateHandedOver, tapHandedOver, postAnswered:
		at.lag = within(3 * time.Millisecond)
	case callInFlight:
		at.skip = oneOf(e.calls)
	case replyHandedOver:
		at.skip, at.lag = oneOf(e.calls), time.Duration(s.random.Int64N(int64(3*time.Millisecond)))
	case actingOnReply:
		at.skip, at.lag = oneOf(e.calls), time.Duration(s.random.Int64N(int64(100*time.Millisecond)))
	case agentsInParallel:
		at.skip = 1
	case runningTests:
		at.skip = oneOf(e.testRuns)
		if e.kind == build { // whose code names no errand
			at.errand = 0
		}
	case sentUnrecorded:
		if e.kind == reminder { // the first part only says that it is set
			at.skip = 1
		}
	}
	return at
}

// checkReach wants the kills to have interrupted every flow, and to have fallen between
// the sending and the recording of a part on both kinds of channel.
func (s *siege) checkReach(runs []run, got arrivals) {
	for _, flow := range []string{"ask", "digest", "research", "orchestrate", "dispatch", "review", "build"} {
		own := slices.DeleteFunc(slices.Clone(runs), func(r run) bool { return r.flow != flow })
		if !slices.ContainsFunc(own, func(r run) bool { return r.resumptions > 0 }) {
			s.t.Errorf("no kill interrupted a run of %s", flow)
		}
		for _, r := range own {
			s.tally.add("runs of "+flow, 1)
			s.tally.add("runs of "+flow+" interrupted", min(r.resumptions, 1))
			s.tally.add("runs of "+flow+" resumed, times", r.resumptions)
			s.tally.add("runs of "+flow+" sent to a destination", min(len(r.to), 1))
		}
	}
	for _, lane := range lanes {
		s.tally.add("parts to "+lane, len(got.parts[lane]))
		s.tally.add("parts to "+lane+" repeated", got.repeats[lane])
	}
	if got.repeats[telegram] == 0 || got.repeats[commandHook]+got.repeats[scheduleHook] == 0 {
		s.t.Errorf("the kills did not fall within a send on both kinds of channel: %v", got.repeats)
	}
}
