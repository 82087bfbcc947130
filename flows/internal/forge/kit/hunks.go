package kit

import "aiflow/flows/internal/patch"

// Hunks reads one file's diff that has no header, as a forge lists it.
func Hunks(diff string) []patch.Hunk {
	if read, _ := patch.Read("--- file\n+++ file\n"+diff, patch.Options{MostFiles: 1}); len(read) == 1 {
		return read[0].Hunks
	}
	return nil
}
