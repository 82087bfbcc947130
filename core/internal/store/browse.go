package store

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Filter chooses runs from the history. Its zero value has all but the instant ones.
type Filter struct {
	Status Status
	// Flow is a command's name. Naming an instant one shows its runs.
	Flow string
	// Words must each be in the command line, or start the id.
	Words []string
	// Before is the id of a run: only older ones are chosen.
	Before string
}

// Browse returns the newest runs that a filter chooses, newest first.
func (r Reader) Browse(f Filter, limit int) ([]Run, error) {
	var conditions []string
	var args []any
	bind := func(condition, value string) string {
		args = append(args, value)
		return strings.ReplaceAll(condition, "?", "$"+strconv.Itoa(len(args)))
	}
	where := func(condition, value string) { conditions = append(conditions, bind(condition, value)) }
	if f.Flow != "" {
		where(`flow = ?`, f.Flow)
	} else {
		conditions = append(conditions, `instant = FALSE`)
	}
	if f.Status != "" {
		where(`status = ?`, string(f.Status))
	}
	if f.Before != "" {
		where(`seq < (SELECT seq FROM runs WHERE id = ?)`, f.Before)
	}
	// SQLite's LIKE ignores case. With lower, it would copy every row that it passes over.
	like := ` LIKE ? ESCAPE '!'`
	if r.Shared() {
		like = ` ILIKE ? ESCAPE '!'`
	}
	for _, word := range f.Words {
		var either []string
		for _, pattern := range patterns(word) {
			either = append(either, bind(`command`+like, pattern))
		}
		// Few words start an id, and the others are spared a second test of each row.
		if first := strings.ToLower(word); strings.Trim(first, "abcdefghijklmnopqrstuvwxyz0123456789") == "" {
			last := first + "zzzzzzzzzz"
			startsOne, err := one(r, whole[bool], `SELECT EXISTS (SELECT 1 FROM runs WHERE id BETWEEN $1 AND $2)`, first, last)
			if err != nil {
				return nil, err
			}
			if startsOne {
				either = append(either, bind(`id BETWEEN ? AND `, first)+bind(`?`, last))
			}
		}
		conditions = append(conditions, "("+strings.Join(either, " OR ")+")")
	}
	// The inner query reads only an index, however many runs it has to pass over.
	return all(r, (*Run).columns, selectRuns+`WHERE seq IN (SELECT seq FROM runs WHERE `+strings.Join(conditions, " AND ")+
		` ORDER BY seq DESC LIMIT `+strconv.Itoa(limit)+`) ORDER BY seq DESC`, args...)
}

// patterns match a word in its usual spellings, since a database may know the cases only of ASCII.
func patterns(word string) (found []string) {
	literal := strings.NewReplacer(`!`, `!!`, `%`, `!%`, `_`, `!_`, "\x00", "\uFFFD")
	lower := strings.ToLower(word)
	_, first := utf8.DecodeRuneInString(lower)
	for _, spelling := range []string{word, lower, strings.ToUpper(lower[:first]) + lower[first:], strings.ToUpper(word)} {
		pattern := "%" + strings.Map(lowerASCII, literal.Replace(spelling)) + "%"
		if !slices.Contains(found, pattern) {
			found = append(found, pattern)
		}
	}
	return found
}

func lowerASCII(r rune) rune {
	if r > unicode.MaxASCII {
		return r
	}
	return unicode.ToLower(r)
}

// A Tally is how many runs of a flow have a status.
type Tally struct {
	Flow   string
	Status Status
	Runs   int
}

// Tallies counts the whole history.
func (r Reader) Tallies() ([]Tally, error) {
	return all(r, func(t *Tally) []any { return []any{&t.Flow, &t.Status, &t.Runs} },
		`SELECT flow, status, count(*) FROM runs GROUP BY flow, status ORDER BY flow, status`)
}

// CountWaiting counts the runs that wait for an answer.
func (r Reader) CountWaiting() (int, error) {
	return one(r, whole[int], `SELECT count(*) FROM runs WHERE ended_at = 0 AND status = 'waiting'`)
}

// TotalSpend sums every call that was ever settled.
func (r Reader) TotalSpend() (Amount, error) {
	return one(r, func(a *Amount) []any { return []any{&a.Tokens, &a.Cost} },
		`SELECT CAST(coalesce(sum(tokens), 0) AS BIGINT), CAST(coalesce(sum(cost), 0) AS BIGINT) FROM spend`)
}
