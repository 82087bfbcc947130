package store

import (
	"cmp"
	"fmt"
)

// A Decision is the owner's answer to a question.
type Decision string

// The three answers.
const (
	Approve Decision = "approve"
	Revise  Decision = "revise"
	Reject  Decision = "reject"
)

// CapQuestion starts the id of a question that the runner has asked about a cap.
const CapQuestion = "cap-"

// A Question is what a run asked the owner.
type Question struct {
	// ID is a hash over the run and all that was shown, so that an answer
	// never applies to anything else.
	ID    string
	RunID string
	Text  string
	// Decision is empty until the question is answered.
	Decision   Decision
	Notes      string
	AnsweredBy string
}

const selectQuestions = `SELECT id, run_id, text, decision, notes, answered_by FROM questions `

func (q *Question) columns() []any {
	return []any{&q.ID, &q.RunID, &q.Text, &q.Decision, &q.Notes, &q.AnsweredBy}
}

// Question returns a question, answered or not, or ErrNotFound.
func (r Reader) Question(id string) (Question, error) {
	return one(r, (*Question).columns, selectQuestions+`WHERE id = $1`, id)
}

// OpenQuestion returns what a run waits for, or ErrNotFound.
func (r Reader) OpenQuestion(run string) (Question, error) {
	return one(r, (*Question).columns, selectQuestions+`WHERE run_id = $1 AND decision = ''`, run)
}

// Ask makes q its run's one open question.
func (t *Tx) Ask(q Question) error {
	return cmp.Or(t.Withdraw(q.RunID),
		t.exec(`INSERT INTO questions (id, run_id, text, asked_at) VALUES ($1, $2, $3, $4)`, q.ID, q.RunID, q.Text, Now()))
}

// Withdraw removes a run's open question, so that its buttons answer nothing.
func (t *Tx) Withdraw(run string) error {
	return t.exec(`DELETE FROM questions WHERE run_id = $1 AND decision = ''`, run)
}

// Answer stores q's decision.
func (t *Tx) Answer(q Question) error {
	err := t.exec(`UPDATE questions SET decision = $2, notes = $3, answered_by = $4 WHERE id = $1`,
		q.ID, q.Decision, q.Notes, q.AnsweredBy)
	detail := fmt.Sprintf("question %s (%s)", q.ID, q.Text)
	if q.Notes != "" {
		detail += ": " + q.Notes
	}
	return cmp.Or(err, t.Audit(q.RunID, q.AnsweredBy, string(q.Decision), detail))
}
