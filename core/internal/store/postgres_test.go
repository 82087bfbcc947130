package store

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/url"
	"slices"
	"strings"
	"testing"

	"aiflow/core/delivery"
	"aiflow/core/internal/store/pgtest"
)

func TestAWriteOutlastsItsConnection(t *testing.T) {
	t.Parallel()
	p, address := onPostgres(t)
	s := p.store()
	addRun(t, s)
	tries := 0
	must(t, s.Write(func(tx *Tx) error {
		err := countRetry(tx)
		if tries++; tries == 1 {
			pgtest.CutOff(t, address)
		}
		return err
	}))
	if run := got(s.Run("a")).ok(t); tries != 2 || run.Retries != 1 {
		t.Errorf("%d tries wrote %d times", tries, run.Retries)
	}
}

func TestACommitWhoseAnswerWasLostIsNotRepeated(t *testing.T) {
	t.Parallel()
	p, _ := onPostgres(t)
	s := p.store()
	addRun(t, s)
	must(t, s.Write(countRetry))
	s.engine.(*postgres).writes-- // so that the next write is a second try at that one
	must(t, s.Write(countRetry))
	got(got(s.Run("a")).ok(t).Retries, nil).is(t, 1)
}

func TestAMachineThatIsCutOffLosesItsLocksAndComesBack(t *testing.T) {
	t.Parallel()
	p, address := onPostgres(t)
	s, other := p.store(), p.store()
	owner := got(s.Self()).ok(t)
	held, unlock, err := s.Hold(t.Context(), "chat")
	must(t, err)
	pgtest.CutOff(t, address)

	got(other.Lock(t.Context(), "chat")).ok(t)
	eventually(t, "the holder to learn of it", func() bool { return held.Err() != nil })
	eventually(t, "the owner to be back", func() bool { return other.Alive(owner) })
	if unlock(); got(s.TryLock("chat")).ok(t) != nil {
		t.Error("the old holder freed the new one's lock")
	}
}

func TestAWrongAddressIsExplainedWithoutItsPassword(t *testing.T) {
	t.Parallel()
	address := got(url.Parse(pgtest.New(t))).ok(t)
	closed := got(net.Listen("tcp", "127.0.0.1:0")).ok(t)
	closed.Close()
	for want, change := range map[string]func(*url.URL){
		"refused the login": func(u *url.URL) { u.User = url.UserPassword("stranger", "hunter2") },
		"no such database":  func(u *url.URL) { u.Path = "/absent" },
		"cannot be reached": func(u *url.URL) { u.User, u.Host = url.UserPassword("me", "hunter2"), closed.Addr().String() },
	} {
		wrong := *address
		change(&wrong)
		if _, err := Connect(wrong.String(), t.TempDir()); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

// fill puts a row in every table that a SQLite history uses.
func fill(t *testing.T, s *Store) {
	must(t, s.Write(func(tx *Tx) error {
		run := Run{ID: "a", Status: Done, Ended: Now(), Command: "ü", Instant: true, Files: map[string][]byte{"f": {0, 0xff}, "empty": {}}}
		id, reserved := tx.Reserve(Call{RunID: "a", Day: "2026-03-01", Scheduled: true})
		_, step := tx.AddStep("a", Step{ModelCall: true, Output: strings.Repeat("long ", 1<<20)})
		_, update := tx.Receive("bot", "1")
		_, firing := tx.Fire("daily", 1, "a")
		_, alert := tx.Raise(Alert{Subject: "daily"}, 0)
		_, request := tx.Idempotent("key", "one", "a")
		for i := range 300 {
			must(t, tx.Audit("a", "me", "filled", fmt.Sprint(i)))
		}
		return errors.Join(reserved, step, update, firing, alert, request,
			tx.AddRun(run), tx.UpdateRun(run), tx.AddCase("a"), tx.Remember(Run{ID: "a", Status: Done, Ended: Now()}, delivery.Report{Markdown: "ü"}),
			tx.AddProgress("a", "line", 1), tx.putOutput("a", "log", []byte{0}),
			tx.Settle(Call{ID: id, RunID: "a", Day: "2026-03-01", Usage: Usage{Cost: Dollars(40)}}, false),
			tx.Ask(Question{ID: "q", RunID: "a"}), tx.SetState("digest", []Entry{{Key: "k", Value: "1"}}),
			tx.Enqueue(Part{Chat: chat("-7"), Body: "{}"}), tx.AddButton(Button{Data: "b"}), tx.MoveChat(chat("1"), "2"),
			tx.PutSchedule(Schedule{Name: "daily", Paused: true}), tx.SetFault("part", "detail"))
	}))
}

// contents returns a SQLite table's rows as SQL literals.
func contents(t *testing.T, s *Store, table string) []string {
	values := got(one(s.Reader, whole[string], `SELECT group_concat('quote("' || name || '")', ' || '','' || ') FROM pragma_table_info($1)`, table)).ok(t)
	return got(all(s.Reader, whole[string], `SELECT `+values+` FROM `+table+` ORDER BY 1`)).ok(t)
}

func TestAHistoryMovesAcrossAndBackWhole(t *testing.T) {
	t.Parallel()
	p, _ := onPostgres(t)
	from, target := onSQLite(t).store(), p.store()
	fill(t, from)
	got(from.MoveTo(target)).is(t, 1)
	dir := t.TempDir()
	must(t, createPrivate(File(dir)))
	archive := got(NewArchive(dir, File(dir))).ok(t)
	must(t, cmp.Or(archive.CopyHistory(target), archive.Complete(), archive.Close()))

	back := open(t, dir)
	for _, table := range got(from.tables()).ok(t) {
		if before, after := contents(t, from, table), contents(t, back, table); len(before) == 0 || !slices.Equal(before, after) {
			t.Errorf("%s had\n%.300q\nand has\n%.300q", table, before, after)
		}
	}
	got(back.Output("a", "log")).is(t, []byte{0})
	within(t, target, func(tx *Tx) { must(t, tx.AddRun(Run{ID: "b"})) })
	ids(target.Runs(9, true)).is(t, "b a ")
	if _, err := from.MoveTo(target); err == nil || !strings.Contains(err.Error(), "not merged") {
		t.Errorf("a second move: %v", err)
	}
}
