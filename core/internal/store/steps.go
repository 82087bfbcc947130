package store

import "cmp"

// A StepKey identifies a step within its run, whatever the order in which
// parallel agents reach it.
type StepKey struct {
	Path, Hash string
	// Occurrence tells apart steps with the same path and input, from 1.
	Occurrence int
}

// A Step is an entry of the journal.
type Step struct {
	StepKey
	Name      string
	ModelCall bool
	// Kept is only written. It spares the output from Scrub.
	Kept           bool
	Started, Ended Instant
	// Input, Output and Failure are JSON. A step has an Output or a Failure.
	Input, Output, Failure string
}

func (s *Step) columns() []any {
	return []any{&s.Path, &s.Hash, &s.Occurrence, &s.Name, &s.ModelCall, &s.Started, &s.Ended, &s.Failure, &s.Output, &s.Input}
}

const stepColumns = `path, hash, occurrence, name, model_call, started_at, ended_at, failure`

// Step returns a finished step, or ErrNotFound.
func (r Reader) Step(run string, key StepKey) (Step, error) {
	return one(r, (*Step).columns, `SELECT `+stepColumns+`, output, input FROM steps
		WHERE run_id = $1 AND path = $2 AND hash = $3 AND occurrence = $4`, run, key.Path, key.Hash, key.Occurrence)
}

// Steps returns a run's journal in order, without inputs and outputs.
func (r Reader) Steps(run string) ([]Step, error) {
	return all(r, (*Step).columns, `SELECT `+stepColumns+`, '', '' FROM steps WHERE run_id = $1 ORDER BY started_at, seq`, run)
}

// AddStep journals a step and returns what the journal then holds: the first
// writer wins.
func (t *Tx) AddStep(run string, s Step) (Step, error) {
	added, err := t.changes(`INSERT INTO steps (run_id, `+stepColumns+`, output, input, kept)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12) ON CONFLICT DO NOTHING`,
		run, s.Path, s.Hash, s.Occurrence, s.Name, s.ModelCall, s.Started, s.Ended, s.Failure, s.Output, s.Input, s.Kept)
	if err != nil {
		return Step{}, err
	}
	if !added {
		return t.Step(run, s.StepKey)
	}
	return s, t.exec(`UPDATE runs SET deaths = 0 WHERE id = $1 AND deaths > 0`, run)
}

// RefreshStep keeps the outcome of a step that has been done again, if the journal has
// it. That is no progress, so it leaves the count of deaths alone.
func (t *Tx) RefreshStep(run string, s Step) error {
	return t.exec(`UPDATE steps SET failure = $5, output = $6 WHERE run_id = $1 AND path = $2 AND hash = $3 AND occurrence = $4`,
		run, s.Path, s.Hash, s.Occurrence, s.Failure, s.Output)
}

// ForgetFailures lets a run try again whatever failed or was refused.
func (t *Tx) ForgetFailures(run string) error {
	return cmp.Or(t.exec(`DELETE FROM steps WHERE run_id = $1 AND failure <> ''`, run),
		t.exec(`UPDATE runs SET overrun = FALSE WHERE id = $1`, run))
}

// Outputs returns what a run's steps of one name gave, in order.
func (r Reader) Outputs(run, name string) ([]string, error) {
	return all(r, whole[string], `SELECT output FROM steps WHERE run_id = $1 AND name = $2 AND NOT model_call AND output <> '' ORDER BY seq`, run, name)
}

// FailStep gives a finished step a failure, so that ForgetFailures drops it. Until then
// it keeps its output, for the owner to read.
func (t *Tx) FailStep(run string, key StepKey, failure string) error {
	return t.exec(`UPDATE steps SET failure = $5 WHERE run_id = $1 AND path = $2 AND hash = $3 AND occurrence = $4`,
		run, key.Path, key.Hash, key.Occurrence, failure)
}
