package store

import (
	"encoding/base64"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

// format1 fills a database as the first release would have, with KEY and LOGIN wherever that kept them.
const format1 = `
INSERT INTO runs (id, flow, command, inputs, options, instant, lock_name, origin, actor, schedule, chat_id, thread_id, reply_to, status, created_at, ended_at, error, report, result) VALUES
 ('done', 'review', 'review x = KEY', '{"argument 1":"x = KEY"}', '{}', FALSE, '', 'chat', '', '', 0, 0, 0, 'done', 1, 2, '', '{"title":"KEY","markdown":"[a](<https://forge.org/1>)","raw":"KEY64","missed":true}', '{"quote":"KEY"}'),
 ('failed', 'build', 'build KEY', '{"argument 1":"KEY"}', '{}', FALSE, '', 'chat', '', '', 0, 0, 0, 'failed', 1, 2, 'no KEY', '', ''),
 ('digest', 'digest', 'digest', '{}', '{}', FALSE, '', 'chat', '', '', 0, 0, 0, 'done', 1, 2, '', '{"items":[{"title":"A","url":"https://a.org/LOGIN/1"},{"title":"B","url":"https://b.org/CONFIG/1"},{"title":"C","url":"https://c.org/9f8e7d6c5b4a39280000"}]}', '');
INSERT INTO steps (run_id, path, hash, occurrence, name, model_call, started_at, ended_at, failure, output, input) VALUES
 ('done', '', 'a', 1, 'coder', TRUE, 1, 2, '', '{"text":"a\nKEY"}', '{"text":"KEY"}'), ('failed', '', 'a', 1, 'read', FALSE, 1, 2, '', '"KEY"', '"KEY"');
INSERT INTO run_files VALUES ('done', '--diff', BYTES), ('failed', '--patch', BYTES);
INSERT INTO outputs VALUES ('done', 'build.log', BYTES);
INSERT INTO audit (at, run_id, actor, action, detail) VALUES (1, 'done', 'a', 'called', 'write {"content":"a\nKEY'), (1, '', 'a', 'started', 'feeds add https://a.org/LOGIN/feed');
INSERT INTO state VALUES ('digest', 'subscription//a', '{"url":"https://a.org/LOGIN/feed"}', 0), ('digest', 'record//a', '{"summary":"at LOGIN"}', 0);
INSERT INTO schedules VALUES ('a', '', '', 'digest --feed https://ann:CONFIG@b.org/', 0, 0, FALSE, FALSE, 0);
INSERT INTO progress (run_id, line, occurrence, at) VALUES ('done', 'saw KEY', 1, 1);
INSERT INTO questions (id, run_id, text, asked_at, notes) VALUES ('q', 'done', 'KEY?', 1, 'KEY');
INSERT INTO outbox (batch, run_id, question_id, chat_id, thread_id, reply_to, created_at, body) VALUES
 ('a', 'done', '', 1, 0, 0, 1, '{"html":"KEY"}'), ('a', 'done', '', 1, 0, 0, 1, '{"file":{"name":"a.txt","data":"KEY64"}}')`

func TestAnUpgradeMasksWhatNothingNeeds(t *testing.T) {
	const login, configured = "4c1d2e3f5a6b7c8d9e0f", "0a1b2c3d4e5f6a7b8c9d"
	key := "ghp_" + strings.Repeat("a1B2c3", 6)
	onBoth(t, func(t *testing.T, p place) {
		s := p.store()
		downgrade(t, s)
		data := fmt.Sprintf("x'%x'", key)
		if s.Shared() {
			data = fmt.Sprintf(`'\x%x'`, key)
		}
		got(s.db.Exec(strings.NewReplacer("KEY64", base64.StdEncoding.EncodeToString([]byte(key)), "KEY", key, "LOGIN", login, "CONFIG", configured, "BYTES", data).Replace(format1))).ok(t)
		must(t, s.writeOutput("done", "build.log", []byte(key)))
		must(t, s.writeOutput("done", "change.patch", []byte(key)))
		must(t, s.migrate(migrations(), "https://b.org/"+configured+"/feed"))

		copied := got(openFile(t.TempDir(), s.backupBefore(2))).ok(t)
		defer copied.Close()
		for _, db := range []*Store{s, copied} {
			want := "run_files.data of failed, runs.inputs of failed, state.value of digest, steps.output of failed"
			if places := strings.Join(holders(t, db, key, base64.StdEncoding.EncodeToString([]byte(key)), login, configured), ", "); places != want {
				t.Errorf("%s has secrets in %s, want only in %s", db.Name(), places, want)
			}
		}
		for name, kept := range map[string]bool{"build.log": false, "change.patch": true} {
			if data := got(os.ReadFile(filepath.Join(s.RunDir("done"), name))).ok(t); (string(data) == key) != kept {
				t.Errorf("%s holds %s", name, data)
			}
		}
		if run := got(s.Run("done")).ok(t); !run.Missed || !strings.Contains(run.Report, `"links":["https://forge.org/1"]`) {
			t.Errorf("the run is %+v", run)
		}
		if report := got(s.Run("digest")).ok(t).Report; !strings.Contains(report, "https://c.org/9f8e7d6c5b4a39280000") {
			t.Errorf("a public link is gone from %s", report)
		}
		if _, err := s.db.Exec(`UPDATE audit SET detail = ''`); err == nil {
			t.Error("the audit log can be changed")
		}
	})
}

func TestAnUpgradeMasksThePlainPasswordsThatABuildHasRead(t *testing.T) {
	onBoth(t, func(t *testing.T, p place) {
		s := p.store()
		downgrade(t, s)
		const shown = `1\tDB_PASSWORD=correcthorse\n2\texport SMTP_PASS=\"two words\"\nprod.env:3: ADMIN_PW=short\n4\tPORT=5432\n5\tTOKEN=$1\n`
		got(s.db.Exec(`INSERT INTO runs (id, flow, command, inputs, options, instant, lock_name, origin, actor, schedule, chat_id, thread_id, reply_to, status, created_at)
			VALUES ('done', 'build', 'build', '{}', '{}', FALSE, '', 'chat', '', '', 0, 0, 0, 'done', 1)`)).ok(t)
		got(s.db.Exec(`INSERT INTO steps (run_id, path, hash, occurrence, name, model_call, started_at, ended_at, failure, output, input)
			VALUES ('done', '', 'a', 1, 'read', FALSE, 1, 2, '', $1, $2)`, `"`+shown+`"`, `{"text":"`+shown+`"}`)).ok(t)
		must(t, s.migrate(migrations()))

		if places := holders(t, s, "correcthorse", "two words", "short"); places != nil {
			t.Errorf("the passwords are in %q", places)
		}
		if places := holders(t, s, `PORT=5432\n5\tTOKEN=$1\n`); len(places) != 2 {
			t.Errorf("the other lines are only in %q", places)
		}
	})
}

func TestAnUpgradeTakesAFeedsLoginOutOfAnUnfinishedDigest(t *testing.T) {
	const login = "4c1d2e3f5a6b7c8d9e0f"
	const was = `[{"url":"https://a.org/1?n=2\u0026token=LOGIN","summary":"at LOGIN"},{"url":"https://a.org/LOGIN/2"},{"url":"https://b.org/3?token=9f8e7d6c5b4a39280000"}]`
	const is = `[{"url":"https://a.org/1?n=2","summary":"at xxxxx"},{"url":""},{"url":"https://b.org/3?token=9f8e7d6c5b4a39280000"}]`
	onBoth(t, func(t *testing.T, p place) {
		s, stored := p.store(), strings.ReplaceAll(was, "LOGIN", login)
		downgrade(t, s)
		runs := []struct{ flow, path, want string }{{"digest", "", is}, {"dispatch", "tasks-1/digest-0a1b2c3d", is}, {"build", "coder", stored}}
		for _, run := range runs {
			got(s.db.Exec(`INSERT INTO runs (id, flow, command, inputs, options, instant, lock_name, origin, actor, schedule, chat_id, thread_id, reply_to, status, created_at)
				VALUES ($1, $1, '', '{}', '{}', FALSE, '', 'chat', '', '', 0, 0, 0, 'running', 1)`, run.flow)).ok(t)
			got(s.db.Exec(`INSERT INTO steps (run_id, path, hash, occurrence, name, model_call, started_at, ended_at, failure, output, input)
				VALUES ($1, $2, 'a', 1, 'collect', FALSE, 1, 2, '', $3, '')`, run.flow, run.path, stored)).ok(t)
		}
		must(t, s.migrate(migrations(), "https://a.org/feed?token="+login))
		for _, run := range runs {
			got(one(s.Reader, whole[string], `SELECT output FROM steps WHERE run_id = $1`, run.flow)).is(t, run.want)
		}
	})
}

// downgrade leaves an empty database of format 1.
func downgrade(t *testing.T, s *Store) {
	files := fstest.MapFS{}
	for _, name := range got(fs.Glob(migrations(), "00001_*")).ok(t) {
		files[name] = &fstest.MapFile{Data: got(fs.ReadFile(migrations(), name)).ok(t)}
	}
	wipe := `DROP SCHEMA public CASCADE; CREATE SCHEMA public`
	if !s.Shared() {
		wipe = strings.Join(got(all(s.Reader, whole[string], `SELECT 'DROP TABLE IF EXISTS ' || name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'`)).ok(t), ";")
	}
	got(s.db.Exec(wipe)).ok(t)
	must(t, s.migrate(files))
}

// holders names each value of the tables of format1 that holds one of the secrets.
func holders(t *testing.T, s *Store, secrets ...string) (places []string) {
	for table := range strings.FieldsSeq("audit:run_id outbox:run_id outputs:run_id progress:run_id questions:run_id run_files:run_id runs:id schedules:name state:flow steps:run_id") {
		table, owner, _ := strings.Cut(table, ":")
		rows := got(s.db.Query(`SELECT ` + owner + `, ` + table + `.* FROM ` + table)).ok(t)
		names := got(rows.Columns()).ok(t)
		values, targets := make([][]byte, len(names)), make([]any, len(names))
		for i := range values {
			targets[i] = &values[i]
		}
		for rows.Next() {
			must(t, rows.Scan(targets...))
			for i, value := range values {
				for _, secret := range secrets {
					if strings.Contains(string(value), secret) {
						places = append(places, fmt.Sprintf("%s.%s of %s", table, names[i], values[0]))
					}
				}
			}
		}
		must(t, rows.Err())
	}
	return places
}
