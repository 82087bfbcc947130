package store

// Unanswered returns, oldest first, the calls that a model failed and that were booked by
// an estimate: those of a run, and those in the month of a day. It leaves out the
// calls that aiflow itself broke off.
func (r Reader) Unanswered(run, day string) ([]Call, error) {
	month := day[:len("2006-01")]
	return all(r, (*Call).columns, selectCalls+`WHERE (run_id = $1 OR day > $2 AND day < $3)
		AND estimated > 0 AND error NOT IN ('', 'interrupted', 'cancelled') ORDER BY id`, run, month+"-00", month+"-32")
}
