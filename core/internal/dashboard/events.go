package dashboard

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"aiflow/core/internal/history"
	"aiflow/core/internal/pause"
	"aiflow/core/internal/store"
)

// A proxy drops a connection that stays quiet for long.
const lookEvery, pingEvery = 250 * time.Millisecond, 15 * time.Second

// A stream is what one client has been told of a run.
type stream struct {
	run string
	// after is the id of the last line of progress. Only those have ids, since they are
	// stored: a status is sent afresh on each connection.
	after  int64
	status store.Status
	state  history.State
	epoch  int64
	out    bytes.Buffer
}

type progressEvent struct {
	At   time.Time `json:"at"`
	Line string    `json:"line"`
}

func (s *site) events(w http.ResponseWriter, r *http.Request) error {
	run, err := namedRun(s.db.Reader, r)
	if err != nil {
		return err
	}
	st := &stream{run: run.ID}
	if st.after, err = strconv.ParseInt(cmp.Or(r.Header.Get("Last-Event-ID"), "0"), 10, 64); err != nil {
		return badRequest(errors.New("Last-Event-ID is the id of an event, which is a number"))
	}
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no")
	connection := http.NewResponseController(w)
	// The server's deadline for reading would end the request's context.
	_ = connection.SetReadDeadline(time.Time{}) // a broken connection shows at the first write
	for lastWrite := time.Now(); r.Method != http.MethodHead; st.out.Reset() {
		if err := s.catchUp(st); err != nil {
			s.explain(r, err)
			break // the client comes back with its last id
		}
		if !s.stillAllowed(r) {
			break
		}
		if time.Since(lastWrite) > pingEvery {
			st.out.WriteString(": ping\n\n")
		}
		if st.out.Len() > 0 {
			lastWrite = time.Now()
			deadlineErr := connection.SetWriteDeadline(lastWrite.Add(transferTimeout))
			if _, err := w.Write(st.out.Bytes()); cmp.Or(deadlineErr, err, connection.Flush()) != nil || st.status.Ended() {
				break
			}
		}
		if !pause.For(r.Context(), lookEvery) {
			break
		}
	}
	return nil //nolint:nilerr // the stream has begun, so no error can be sent
}

// catchUp reads the run before its lines, so that none of them comes after its end.
func (s *site) catchUp(st *stream) error {
	run, runErr := s.db.Run(st.run)
	lines, linesErr := s.db.Progress(st.run, st.after)
	if err := cmp.Or(runErr, linesErr); err != nil {
		return err
	}
	for _, line := range lines {
		st.after = line.ID
		fmt.Fprintf(&st.out, "id: %d\n", line.ID)
		if err := st.add("progress", progressEvent{line.At.Time().UTC(), line.Line}); err != nil {
			return err
		}
	}
	// A run may be answered and ask again between two looks.
	if history.StateOf(s.db.Reader, run) == st.state && (run.Status != store.Waiting || run.Epoch == st.epoch) {
		return nil
	}
	described, err := describe(s.db.Reader, run)
	if err != nil {
		return err
	}
	st.status, st.state, st.epoch = described.Status, described.State, run.Epoch
	if st.status.Ended() && !run.Status.Ended() {
		st.status, st.state = run.Status, "" // its last lines come first
		return nil
	} else if st.status.Ended() {
		return st.add("end", described)
	}
	return st.add("status", described)
}

func (st *stream) add(event string, data any) error {
	encoded, err := json.Marshal(data)
	fmt.Fprintf(&st.out, "event: %s\ndata: %s\n\n", event, encoded)
	return err
}
