package store

import (
	"encoding/json"
	"errors"
	"fmt"
)

// RecordingFormat is the version of a Recording as JSON.
const RecordingFormat = 1

// A Recording is all that a finished run took in.
type Recording struct {
	Format  int    `json:"format"`
	RunID   string `json:"run_id"`
	Flow    string `json:"flow"`
	Command string `json:"command"`

	Inputs  json.RawMessage   `json:"inputs"`
	Options json.RawMessage   `json:"options"`
	Files   map[string][]byte `json:"files,omitempty"`
	Steps   []RecordedStep    `json:"steps"`
	Answers []RecordedAnswer  `json:"answers,omitempty"`
	Result  json.RawMessage   `json:"result"`
}

// A RecordedStep has no input, since its hash stands for that.
type RecordedStep struct {
	Path       string `json:"path"`
	Hash       string `json:"hash"`
	Occurrence int    `json:"occurrence"`
	Name       string `json:"name"`
	ModelCall  bool   `json:"model_call,omitempty"`
	// Output and Failure are JSON as text, so that no formatter changes a byte of them.
	Output  string `json:"output,omitempty"`
	Failure string `json:"failure,omitempty"`
}

// A RecordedAnswer is the owner's.
type RecordedAnswer struct {
	Question string   `json:"question"`
	Decision Decision `json:"decision"`
	Notes    string   `json:"notes,omitempty"`
}

// Replayable says why a run has no Recording, if it has none.
func (r Run) Replayable() error {
	switch {
	case r.Status != Done:
		return fmt.Errorf("run %s is %s, and only one that is done can be replayed", r.ID, r.Status)
	case r.Pruned:
		return fmt.Errorf("run %s is too old: its journal has been pruned", r.ID)
	case r.Instant:
		return fmt.Errorf("run %s was %s, which calls no model", r.ID, r.Flow)
	}
	return nil
}

// Recording returns that of a run that is Replayable.
func (r Reader) Recording(run Run) (Recording, error) {
	files, filesErr := r.Files(run.ID)
	steps, stepsErr := all(r, func(s *RecordedStep) []any {
		return []any{&s.Path, &s.Hash, &s.Occurrence, &s.Name, &s.ModelCall, &s.Output, &s.Failure}
	}, `SELECT path, hash, occurrence, name, model_call, output, failure FROM steps WHERE run_id = $1 ORDER BY seq`, run.ID)
	answers, answersErr := all(r, func(a *RecordedAnswer) []any { return []any{&a.Question, &a.Decision, &a.Notes} },
		`SELECT text, decision, notes FROM questions WHERE run_id = $1 AND decision <> '' AND id NOT LIKE $2 ORDER BY asked_at`, run.ID, CapQuestion+"%")
	return Recording{
		Format: RecordingFormat, RunID: run.ID, Flow: run.Flow, Command: run.Command, Files: files, Steps: steps, Answers: answers,
		Inputs: json.RawMessage(run.Inputs), Options: json.RawMessage(run.Options), Result: json.RawMessage(run.Result),
	}, errors.Join(filesErr, stepsErr, answersErr)
}

// Cases returns the runs that are kept for evals, oldest first.
func (r Reader) Cases() ([]Run, error) {
	return all(r, (*Run).columns, selectRuns+`WHERE id IN (SELECT run_id FROM cases) ORDER BY seq`)
}

// AddCase keeps a run from being pruned, unless it has been.
func (t *Tx) AddCase(id string) error {
	return t.exec(`INSERT INTO cases (run_id) SELECT id FROM runs WHERE id = $1 AND NOT pruned ON CONFLICT DO NOTHING`, id)
}

// RemoveCase says whether the run was a case.
func (t *Tx) RemoveCase(id string) (bool, error) {
	return t.changes(`DELETE FROM cases WHERE run_id = $1`, id)
}
