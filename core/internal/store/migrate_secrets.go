package store

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"aiflow/core/delivery"
	"aiflow/core/guard"
)

// finishedRuns is Run.Finished in SQL.
const finishedRuns = `(status = 'done' OR instant AND ended_at > 0)`

// unfinishedDigests finds the steps of a digest that may be resumed, also where another flow has called it.
// They need no login, since a digest reads its feeds' addresses anew.
const unfinishedDigests = `EXISTS (SELECT 1 FROM runs WHERE id = run_id AND NOT ` + finishedRuns + `
	AND (flow = 'digest' OR '/' || path LIKE '%/digest-%'))`

// A scrubber masks the secrets that format 1 stored: those of repositories and pastes, and the
// logins of private feeds. It leaves a database of format 1, and may be stopped and run again.
type scrubber struct {
	*Store
	logins *guard.Masker
	feeds  guard.Login
}

// maskFormat1 takes text that has the addresses of the config's feeds, since their items' links may hold their logins.
func (s *Store) maskFormat1(feeds []string) error {
	stored, err := all(s.Reader, whole[string], `SELECT value FROM state WHERE flow = 'digest' AND key LIKE 'subscription/%'
		UNION SELECT command FROM schedules WHERE command LIKE 'digest%'
		UNION SELECT command || ' ' || inputs FROM runs WHERE flow = 'digest' OR flow LIKE 'feeds%'
		UNION SELECT result FROM runs WHERE flow IN ('feeds', 'feeds list', 'feeds add', 'feeds export')`)
	if err != nil {
		return err
	}
	var addresses []string
	for _, text := range append(stored, feeds...) {
		addresses = append(addresses, guard.WebLinks(strings.NewReplacer(`\u0026`, "&", `\`, " ").Replace(text))...)
	}
	c := scrubber{s, new(guard.Masker), guard.NewLogin(addresses...)}
	for _, address := range addresses {
		c.logins.LearnAddress(address)
	}
	for _, step := range []func() error{c.columns, c.smallTables, c.files} {
		if err := step(); err != nil {
			return err
		}
	}
	if !s.Shared() {
		// Pages that pruning has freed still hold their text.
		_, err = s.db.Exec(`VACUUM`)
	}
	return err
}

// by gives each run's secrets the marks that a replay of it expects.
func (c scrubber) by(mask func(*guard.Masker, string) string) func(run, text string) string {
	return func(run, text string) string { return mask(c.logins.ForRun(run), c.logins.Known(text)) }
}

func (c scrubber) file(run string, data []byte) []byte {
	return c.logins.ForRun(run).File([]byte(c.logins.Known(string(data))))
}

func (c scrubber) columns() error {
	text, inJSON := c.by((*guard.Masker).Mask), c.by((*guard.Masker).JSON)
	inStep := c.by(maskStep)
	command := func(_, line string) string { return c.logins.Command(line) }
	for _, one := range []struct {
		column
		mask func(run, text string) string
	}{
		{column{"runs", "seq", "id", "command", `TRUE`}, command},
		{column{"runs", "seq", "id", "inputs", finishedRuns}, c.by((*guard.Masker).Arguments)},
		{column{"runs", "seq", "id", "error", `TRUE`}, text},
		{column{"runs", "seq", "id", "report", `TRUE`}, c.report},
		{column{"runs", "seq", "id", "result", `TRUE`}, inJSON},
		{column{"steps", "seq", "run_id", "input", `TRUE`}, inStep},
		{column{"steps", "seq", "run_id", "output", `EXISTS (SELECT 1 FROM runs WHERE id = run_id AND ` + finishedRuns + `)`}, inStep},
		{column{"steps", "seq", "run_id", "output", unfinishedDigests}, func(_, output string) string { return c.feeds.JSON(output) }},
		{column{"steps", "seq", "run_id", "failure", `TRUE`}, inJSON},
		{column{"calls", "id", "run_id", "error", `TRUE`}, text},
		{column{"outbox", "id", "run_id", "body", `TRUE`}, c.message},
		{column{"audit", "id", "run_id", "detail", `action IN ('started', 'schedule add')`}, command},
		{column{"audit", "id", "run_id", "detail", `action NOT IN ('started', 'schedule add', 'spent')`}, text},
	} {
		for after, last := int64(-1), int64(0); after != last; {
			after = last
			err := c.Write(func(tx *Tx) error {
				return tx.unlocked(one.table, func() (err error) {
					last, _, err = tx.rewrite(one.column, after, 256, one.mask)
					return err
				})
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// maskStep also masks the plain passwords of a file such as .env. Only the file's name gives those away,
// and a stored prompt has just its numbered lines, so any numbered line that sets a variable counts.
func maskStep(secrets *guard.Masker, step string) string {
	for _, match := range numberedSetting().FindAllStringSubmatch(step, -1) {
		var line string
		if json.Unmarshal([]byte(`"`+match[1]+`"`), &line) == nil && !strings.Contains(line, "=$") {
			secrets.Learn(".env", line)
		}
	}
	return secrets.JSON(step)
}

// numberedSetting finds, in JSON, a line such as DB_PASSWORD=x as a build's read or search has shown it.
var numberedSetting = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\d(?:\\t|: )((?:export )?(?:[A-Z][A-Z\d_]*|[\w./:-]*_(?:authToken|auth|password))=(?:[^\\"]|\\[^nr])+)`)
})

// unlocked lets do change the audit log, which is append-only again when the transaction ends.
func (t *Tx) unlocked(table string, do func() error) error {
	if table != "audit" {
		return do()
	}
	unlock, lock := `ALTER TABLE audit DISABLE TRIGGER audit_append_only`, `ALTER TABLE audit ENABLE TRIGGER audit_append_only`
	if !t.Shared() {
		var err error
		if lock, err = one(t.Reader, whole[string], `SELECT sql FROM sqlite_schema WHERE name = 'audit_no_update'`); err != nil {
			return err
		}
		unlock = `DROP TRIGGER audit_no_update`
	}
	return cmp.Or(t.exec(unlock), do(), t.exec(lock))
}

// report also vouches for the links of the Markdown, which were all that format 1 had let through.
func (c scrubber) report(run, stored string) string {
	var report delivery.Report
	if json.Unmarshal([]byte(stored), &report) != nil {
		return stored
	}
	raw := c.file(run, report.Raw)
	report.Raw, report.Links = nil, guard.WebLinks(report.Markdown)
	encoded, _ := json.Marshal(report) // it was JSON a moment ago
	if json.Unmarshal([]byte(c.by((*guard.Masker).JSON)(run, string(encoded))), &report) != nil {
		return stored
	}
	report.Raw = raw
	encoded, _ = json.Marshal(report)
	return string(encoded)
}

// message masks one that is yet to be sent.
func (c scrubber) message(run, body string) string {
	var attached struct{ File *delivery.File }
	if json.Unmarshal([]byte(body), &attached) == nil && attached.File != nil {
		was, _ := json.Marshal(attached.File.Data) // bytes always marshal
		is, _ := json.Marshal(c.file(run, attached.File.Data))
		return strings.Replace(body, string(was), string(is), 1)
	}
	return c.by((*guard.Masker).JSON)(run, body)
}

// smallTables finds each row by its text, since these have no number for a key.
func (c scrubber) smallTables() error {
	return c.Write(func(tx *Tx) error {
		return cmp.Or(
			tx.maskTexts("schedules", "command", `NOT from_chat`, c.logins.Command),
			tx.maskTexts("state", "value", `flow = 'digest' AND key NOT LIKE 'subscription/%'`, c.logins.Known),
			tx.maskTexts("questions", "text", `TRUE`, c.logins.Mask),
			tx.maskTexts("questions", "notes", `TRUE`, c.logins.Mask),
			tx.maskTexts("alerts", "detail", `TRUE`, c.logins.Mask),
			tx.maskTexts("buttons", "args", `TRUE`, c.logins.JSON),
			// These are keyed by their text, and come again if they still hold.
			tx.dropIfMasked("progress", "line", c.logins.Mask),
			tx.dropIfMasked("alerts", "subject", c.logins.Command),
			tx.dropIfMasked("alerts", "cause", c.logins.Mask),
		)
	})
}

func (t *Tx) maskTexts(table, name, where string, mask func(string) string) error {
	texts, err := all(t.Reader, whole[string], `SELECT DISTINCT `+name+` FROM `+table+` WHERE `+where)
	for _, text := range texts {
		if masked := mask(text); masked != text {
			err = cmp.Or(err, t.exec(`UPDATE `+table+` SET `+name+` = $2 WHERE `+name+` = $1 AND `+where, text, masked))
		}
	}
	return err
}

func (t *Tx) dropIfMasked(table, name string, mask func(string) string) error {
	texts, err := all(t.Reader, whole[string], `SELECT DISTINCT `+name+` FROM `+table)
	for _, text := range texts {
		if mask(text) != text {
			err = cmp.Or(err, t.exec(`DELETE FROM `+table+` WHERE `+name+` = $1`, text))
		}
	}
	return err
}

// files masks what finished runs were given, and what runs made, except a patch, which must still apply.
func (c scrubber) files() error {
	given, err := all(c.Reader, whole[string], `SELECT DISTINCT run_id FROM run_files JOIN runs ON id = run_id WHERE `+finishedRuns)
	for _, run := range given {
		err = cmp.Or(err, c.Write(func(tx *Tx) error {
			_, err := tx.scrubFiles(run, func(data []byte) []byte { return c.file(run, data) })
			return err
		}))
	}
	made, listErr := all(c.Reader, func(at *[2]string) []any { return []any{&at[0], &at[1]} }, `SELECT run_id, name FROM outputs WHERE name NOT LIKE '%.patch'`)
	for _, at := range made {
		err = cmp.Or(err, c.Write(func(tx *Tx) error {
			data, err := one(tx.Reader, whole[[]byte], `SELECT data FROM outputs WHERE run_id = $1 AND name = $2`, at[0], at[1])
			if masked := c.file(at[0], data); err == nil && string(masked) != string(data) {
				return tx.putOutput(at[0], at[1], masked)
			}
			return err
		}))
	}
	names, _ := fs.Glob(os.DirFS(c.RunDir("")), "*/*") // the pattern is valid
	for _, name := range names {
		if filepath.Ext(name) != ".patch" {
			err = cmp.Or(err, c.maskOnDisk(filepath.Dir(name), filepath.Join(c.RunDir(""), name)))
		}
	}
	return errors.Join(err, listErr)
}

func (c scrubber) maskOnDisk(run, path string) error {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return err
	}
	data, err := os.ReadFile(path)
	if masked := c.file(run, data); err == nil && string(masked) != string(data) {
		if err = os.WriteFile(path+".masked", masked, 0o600); err == nil {
			err = os.Rename(path+".masked", path)
		}
	}
	return err
}
