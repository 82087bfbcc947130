package store

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/internal/render"
	"aiflow/core/internal/words"
	"aiflow/core/text/snip"
)

// A Memory is an item or an answer that a run has delivered. It outlasts the run's report.
type Memory struct {
	// ID is also its time, in microseconds.
	ID                          int64
	RunID, Flow                 string
	Title, URL, Source, Summary string
}

// Time is when it was delivered.
func (m Memory) Time() time.Time { return time.UnixMicro(m.ID) }

const memoryColumns = `id, run_id, flow, title, url, source, summary`

func (m *Memory) columns() []any {
	return []any{&m.ID, &m.RunID, &m.Flow, &m.Title, &m.URL, &m.Source, &m.Summary}
}

// Remember stores the items of a run that is done, or its answer. The report must have been masked.
// What was delivered before is replaced. Short commands and evals deliver nothing to remember.
func (t *Tx) Remember(run Run, report delivery.Report) error {
	first, _, _ := strings.Cut(run.Flow, " ")
	if run.Status != Done || run.Instant || report.Transient || report.Quiet || first == "eval" || first == "runs" {
		return nil
	}
	base := run.Ended.Time().UnixMicro()
	id, err := one(t.Reader, whole[int64], `SELECT coalesce(max(id), $1) FROM memories WHERE id >= $1 AND id < $2`, base, base+1e6)
	put := func(m Memory, identity, text string) {
		const titleChars, summaryChars, indexedBytes = 300, 600, 32 << 10
		key := fmt.Sprintf("%.16x", sha256.Sum256([]byte(m.URL+"\n"+m.Title+"\n"+identity)))
		terms := indexed(snip.Head(strings.Join([]string{m.Title, m.Source, strings.TrimPrefix(m.URL, "https://"), text}, " "), indexedBytes))
		id++
		err = cmp.Or(err, t.exec(`DELETE FROM memories WHERE key = $1`, key),
			t.exec(`INSERT INTO memories (`+memoryColumns+`, key, terms) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`,
				id, run.ID, run.Flow, snip.Line(m.Title, titleChars), m.URL, m.Source, snip.Line(m.Summary, summaryChars), key, terms))
	}
	// Backwards, since the newest is shown first.
	for _, item := range slices.Backward(report.Items) {
		identity := item.Summary
		if item.URL != "" {
			identity = "" // a story is the same in other words
		}
		put(Memory{Title: item.Title, URL: item.URL, Source: item.Source, Summary: cmp.Or(item.Summary, item.Remark)}, identity, item.Summary+" "+item.Remark)
	}
	if report.Markdown != "" && (len(report.Items) == 0 || len(report.Sources) > 0) {
		_, asked, _ := strings.Cut(run.Command, run.Flow)
		// Chat puts flags of its own before a plain message.
		if fields, err := words.Fields(asked); err == nil && slices.Contains(fields, "--thread") {
			if asked = fields[len(fields)-1]; len(fields) > 1 && fields[len(fields)-2] == "--thread" {
				asked = ""
			}
		}
		answer := Memory{Title: cmp.Or(report.Title, strings.Trim(asked, ` "`), run.Flow), Summary: plainText(report.Markdown)}
		text := []string{asked, answer.Summary}
		for _, source := range report.Sources {
			text = append(text, source.Title)
		}
		if len(report.Sources) == 1 {
			answer.URL = report.Sources[0].URL
		}
		put(answer, answer.Summary, strings.Join(text, " "))
	}
	return err
}

func plainText(markdown string) string {
	var out strings.Builder
	for _, paragraph := range render.Document(delivery.Report{Markdown: markdown}, render.Footer{}) {
		out.WriteString(render.TextOf(paragraph.Spans) + "\n")
	}
	return out.String()
}

// rememberHistory takes in the reports that an earlier format still has.
func rememberHistory(tx *Tx) error {
	type row struct {
		Run
		seq int64
	}
	for after := int64(-1); ; {
		rows, err := all(tx.Reader, func(r *row) []any { return []any{&r.seq, &r.ID, &r.Flow, &r.Command, &r.Status, &r.Ended, &r.Report} },
			`SELECT seq, id, flow, command, status, ended_at, report FROM runs WHERE seq > $1 AND report <> '' AND NOT instant ORDER BY seq LIMIT 100`, after)
		for _, r := range rows {
			var report delivery.Report
			if after = r.seq; json.Unmarshal([]byte(r.Report), &report) == nil { // a damaged report must not stop an upgrade
				err = cmp.Or(err, tx.Remember(r.Run, report))
			}
		}
		if err != nil || len(rows) == 0 {
			return err
		}
	}
}

// A Search asks for the newest memories that have every word. With no words, it takes all.
type Search struct {
	Words []string
	// Before may be zero.
	Since, Before time.Time
	Limit         int
}

// SearchWords cuts typed text into the distinct words of a Search.
func SearchWords(text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(wordsOf(text))))
}

// Memories does a search.
func (r Reader) Memories(s Search) ([]Memory, error) {
	since, before := s.Since.UnixMicro(), int64(math.MaxInt64)
	if !s.Before.IsZero() {
		before = s.Before.UnixMicro()
	}
	const selected = `SELECT ` + memoryColumns + ` FROM memories WHERE `
	if len(s.Words) == 0 {
		return all(r, (*Memory).columns, selected+`id >= $1 AND id < $2 ORDER BY id DESC LIMIT $3`, since, before, s.Limit)
	}
	var parts []string
	for _, word := range s.Words {
		for _, term := range sought(word) {
			part, err := r.spell(term)
			if err != nil {
				return nil, err
			}
			parts = append(parts, part)
		}
	}
	if !r.Shared() {
		return all(r, (*Memory).columns, selected+`id IN (SELECT rowid FROM memory_index
			WHERE memory_index MATCH $4 AND rowid >= $1 AND rowid < $2 ORDER BY rowid DESC LIMIT $3) ORDER BY id DESC`,
			since, before, s.Limit, strings.Join(parts, " AND "))
	}
	// A GIN index has no order, so all matches of a common word would be sorted. The newest rows have enough of those.
	const matches = `array_to_tsvector(string_to_array(terms, ' ')) @@ $4::tsquery`
	args := []any{since, before, s.Limit, strings.Join(parts, " & ")}
	found, err := all(r, (*Memory).columns, `SELECT `+memoryColumns+` FROM (SELECT * FROM memories WHERE id >= $1 AND id < $2 ORDER BY id DESC LIMIT 500) newest
		WHERE `+matches+` ORDER BY id DESC LIMIT $3`, args...)
	if err != nil || len(found) == s.Limit {
		return found, err
	}
	// The sum keeps the planner from walking the primary key, which reads every row for a rare word.
	return all(r, (*Memory).columns, selected+matches+` AND id >= $1 AND id < $2 ORDER BY id + 0 DESC LIMIT $3`, args...)
}

// spell writes a term in the index's query language. FTS5 reads every match of a prefix before it returns
// the first, and those of a whole term only as needed. So it is given the terms that have the prefix, if they are few.
func (r Reader) spell(t term) (string, error) {
	const most = 64
	switch {
	case r.Shared() && t.prefix:
		return `'` + t.text + `':*`, nil
	case r.Shared():
		return `'` + t.text + `'`, nil
	case !t.prefix:
		return `"` + t.text + `"`, nil
	}
	terms, err := all(r, whole[string], `WITH RECURSIVE found(term) AS (
			SELECT $1 UNION ALL
			SELECT (SELECT v.term FROM memory_index_terms v WHERE v.term >= found.term || ' ' AND v.term <= $1 || char(0x10FFFF) LIMIT 1)
			FROM found WHERE term IS NOT NULL LIMIT $2)
		SELECT term FROM found WHERE term IS NOT NULL`, t.text, most)
	if len(terms) == most {
		return `"` + t.text + `"*`, err
	}
	return `("` + strings.Join(terms, `" OR "`) + `")`, err
}

// MemoriesOf returns the memory with an id, and those with an address.
func (r Reader) MemoriesOf(id int64, url string) ([]Memory, error) {
	return all(r, (*Memory).columns, `SELECT `+memoryColumns+` FROM memories WHERE id = $1 OR url = $2 AND url <> ''`, id, url)
}

// Forget removes a memory.
func (t *Tx) Forget(id int64) error { return t.exec(`DELETE FROM memories WHERE id = $1`, id) }

// PruneMemories removes those from before a time, in batches, so that no other writer waits long.
func (s *Store) PruneMemories(before time.Time) error {
	const due = `SELECT id FROM memories WHERE id < $1 ORDER BY id LIMIT 200`
	for {
		ids, err := all(s.Reader, whole[int64], due, before.UnixMicro())
		if err != nil || len(ids) == 0 {
			return err
		}
		if err := s.Write(func(tx *Tx) error { return tx.exec(`DELETE FROM memories WHERE id <= $1`, ids[len(ids)-1]) }); err != nil {
			return err
		}
	}
}
