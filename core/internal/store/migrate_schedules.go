package store

import (
	"cmp"
	"regexp"
)

// spellOutMinutes keeps a schedule from chat working whose --since has a bare m, which format 1
// read as minutes. It comes after the copy for a rollback, since format 1 does not know min.
func spellOutMinutes(tx *Tx) error {
	isDigest := regexp.MustCompile(`^\s*(?i:digest)\s`).MatchString
	// A phone may have made a dash of the hyphens, and curled the quotes.
	since := regexp.MustCompile(`\s[-—–]+(?i:since)(?:=|\s+)["'\p{Pi}\p{Pf}„‚]?\+?[\d.][\w.]*`)
	minutes := regexp.MustCompile(`([\d.])m(\d|\b)`)
	jobs, err := all(tx.Reader, func(s *Schedule) []any { return []any{&s.Name, &s.Command} }, `SELECT name, command FROM schedules WHERE from_chat`)
	for _, job := range jobs {
		command := since.ReplaceAllStringFunc(job.Command, func(flag string) string { return minutes.ReplaceAllString(flag, "${1}min$2") })
		if command != job.Command && isDigest(job.Command) {
			err = cmp.Or(err, tx.exec(`UPDATE schedules SET command = $2 WHERE name = $1`, job.Name, command))
		}
	}
	return err
}
