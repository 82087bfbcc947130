package store

// FailStep gives a finished step a failure, so that ForgetFailures drops it. Until then
// it keeps its output, for the owner to read.
func (t *Tx) FailStep(run string, key StepKey, failure string) error {
	return t.exec(`UPDATE steps SET failure = $5 WHERE run_id = $1 AND path = $2 AND hash = $3 AND occurrence = $4`,
		run, key.Path, key.Hash, key.Occurrence, failure)
}
