package store

import "testing"

func TestAReplyOvertakesAResultUnlessThatWasBeingSent(t *testing.T) {
	onBoth(t, func(t *testing.T, p place) {
		s := p.store()
		enqueue := func(priority Priority, body string) {
			if err := s.Write(func(tx *Tx) error { return tx.Enqueue(Part{Chat: chat("1"), Priority: priority, Body: body}) }); err != nil {
				t.Fatal(err)
			}
		}
		enqueue(ResultPriority, "result")
		result := got(s.NextParts()).ok(t)[0]
		enqueue(ReplyPriority, "reply")
		if next := got(s.NextParts()).ok(t)[0]; next.Body != "reply" {
			t.Errorf("the %s is next", next.Body)
		}
		if err := s.Write(func(tx *Tx) error { _, err := tx.Attempt(result.ID, 0); return err }); err != nil {
			t.Fatal(err)
		}
		if next := got(s.NextParts()).ok(t)[0]; next.Body != "result" {
			t.Errorf("after a try with no outcome, the %s is next", next.Body)
		}
	})
}
