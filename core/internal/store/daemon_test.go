package store

import (
	"testing"

	"aiflow/core/internal/channel"
)

func TestTheOutboxKeepsEachChatsOrder(t *testing.T) {
	onBoth(t, func(t *testing.T, p place) {
		group, supergroup := chat("-5"), chat("-1001234567890")
		within(t, p.store(), func(tx *Tx) {
			heads := func() (bodies string, parts []Part) {
				for _, part := range got(tx.NextParts()).ok(t) {
					bodies, parts = bodies+part.Body, append(parts, part)
				}
				return bodies, parts
			}
			for i, chat := range []channel.Address{group, group, chat("1")} {
				must(t, tx.Enqueue(Part{RunID: "a", Chat: chat, Body: "xyz"[i : i+1]}))
			}
			bodies, parts := heads()
			got(bodies, nil).is(t, "xz")
			x, z := parts[0].ID, parts[1].ID

			got(tx.Attempt(x, Now()+60_000)).is(t, true)
			got(tx.Attempt(x, 0)).is(t, false)
			must(t, tx.MoveChat(group, supergroup.ID))
			got(tx.CurrentChat(group)).is(t, supergroup)
			got(tx.CurrentChat(supergroup)).is(t, supergroup)
			must(t, tx.MarkSent(x, "77", ""))
			got(got(tx.SentPart(supergroup, "77")).ok(t).ID, nil).is(t, x)
			must(t, tx.Postpone(z, Now()+60_000, "later"))
			must(t, tx.Park(z, "blocked"))
			got(tx.ParkedFor(chat("1"), "blocked")).is(t, true)
			got(tx.Delivery("a")).is(t, Delivery{Sent: 1, Queued: 1, Parked: 1})
			bodies, _ = heads()
			got(bodies, nil).is(t, "y")

			must(t, tx.Requeue())
			got(tx.Attempt(z, 0)).is(t, true)
			must(t, tx.Park(z, "blocked"))
			must(t, tx.DropParked())
			got(len(got(tx.Unsent()).ok(t)), nil).is(t, 1)
		})
	})
}

func TestAnUpdateAndADueInstantCountOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, p place) {
		within(t, p.store(), func(tx *Tx) {
			for _, fresh := range []bool{true, false} {
				got(tx.Receive("bot", "1099511627776")).is(t, fresh)
				got(tx.Fire("daily", 1<<41, "a")).is(t, fresh)
			}
		})
	})
}

func TestSchedulesButtonsAndFaultsAreKept(t *testing.T) {
	onBoth(t, func(t *testing.T, p place) {
		within(t, p.store(), func(tx *Tx) {
			job := Schedule{Name: "daily", Cron: "0 7 * * *", Timezone: "UTC", Command: "digest", Chat: channel.Address{Channel: "telegram", ID: "-1099511627776", Thread: "2"}, FromChat: true}
			must(t, tx.PutSchedule(job))
			job.Paused, job.ServedTo = true, Now()
			must(t, tx.PutSchedule(job))
			got(tx.Schedules()).is(t, []Schedule{job})
			must(t, tx.RemoveSchedule("daily"))
			got(tx.Schedule("daily")).missing(t)

			button := Button{"data", "vote", `["up"]`}
			must(t, tx.AddButton(button))
			must(t, tx.AddButton(button))
			got(tx.Button("data")).is(t, button)

			must(t, tx.SetFault("Telegram", "down"))
			must(t, tx.SetFault("Telegram", "still down"))
			got(got(tx.Faults()).ok(t)[0].Detail, nil).is(t, "still down")
			must(t, tx.ClearFaults())
			got(tx.Faults()).is(t, nil)
		})
	})
}

func TestAnAlertIsRaisedOnceUntilItIsRearmed(t *testing.T) {
	onBoth(t, func(t *testing.T, p place) {
		within(t, p.store(), func(tx *Tx) {
			alert := Alert{"daily", "cause", "detail", Now()}
			got(tx.Raise(alert, 1)).is(t, true)
			got(tx.Raise(alert, 1)).is(t, false)
			must(t, tx.Rearm("daily"))
			got(tx.Raise(alert, 1)).is(t, true)
			got(tx.Alerts()).is(t, []Alert{alert})
			got(tx.Resolve("daily")).is(t, true)
			got(tx.Resolve("daily")).is(t, false)
		})
	})
}

func TestStateIsFoundByTheBytesOfItsPrefix(t *testing.T) {
	onBoth(t, func(t *testing.T, p place) {
		within(t, p.store(), func(tx *Tx) {
			wanted := Entry{Key: "seen/É%", Value: "1", Expires: Now() + 60_000}
			must(t, tx.SetState("digest", []Entry{
				{Key: wanted.Key, Value: "0"}, wanted, {Key: "Seen/a", Value: "1"}, {Key: "seena", Value: "1"},
				{Key: "seen/old", Value: "1", Expires: 1}, {Key: "seen/gone", Value: "1"}, {Key: "seen/gone"},
			}))
			got(tx.State("digest", "seen/")).is(t, []Entry{wanted})
			got(tx.State("review", "seen/")).is(t, nil)
		})
	})
}

func chat(id string) channel.Address { return channel.Address{Channel: "telegram", ID: id} }
