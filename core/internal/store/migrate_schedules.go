package store

import (
	"context"
	"database/sql"
	"regexp"
)

// spellOutMinutes keeps a schedule from chat working whose --since has a bare m, which format 1
// read as minutes. It comes after the copy for a rollback, since format 1 does not know min.
func spellOutMinutes(ctx context.Context, tx *sql.Tx) error {
	rows, err := tx.QueryContext(ctx, `SELECT name, command FROM schedules WHERE from_chat`)
	if err != nil {
		return err
	}
	defer rows.Close()
	isDigest := regexp.MustCompile(`^\s*(?i:digest)\s`).MatchString
	// A phone may have made a dash of the hyphens, and curled the quotes.
	since := regexp.MustCompile(`\s[-—–]+(?i:since)(?:=|\s+)["'\p{Pi}\p{Pf}„‚]?\+?[\d.][\w.]*`)
	minutes := regexp.MustCompile(`([\d.])m(\d|\b)`)
	changed := map[string]string{}
	for rows.Next() {
		var name, was string
		if err := rows.Scan(&name, &was); err != nil {
			return err
		}
		is := since.ReplaceAllStringFunc(was, func(flag string) string { return minutes.ReplaceAllString(flag, "${1}min$2") })
		if is != was && isDigest(was) {
			changed[name] = is
		}
	}
	if err := rows.Err(); err != nil {
		return err
	}
	for name, command := range changed {
		if _, err := tx.ExecContext(ctx, `UPDATE schedules SET command = $2 WHERE name = $1`, name, command); err != nil {
			return err
		}
	}
	return nil
}
