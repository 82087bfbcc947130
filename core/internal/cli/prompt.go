package cli

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"strconv"
	"strings"

	"golang.org/x/term"

	"aiflow/core/delivery"
	"aiflow/core/internal/store"
)

// interactive says whether a person is there to answer.
func (s *shell) interactive() bool {
	file, ok := s.Stdin.(*os.File)
	return ok && !s.json && term.IsTerminal(int(file.Fd()))
}

// readLine asks on the terminal. Its error is the end of the input or of ctx.
func (s *shell) readLine(ctx context.Context, question string) (string, error) {
	fmt.Fprint(s.Stderr, question)
	return await(ctx, func() (string, error) {
		// A terminal hands over one line at a time, so the buffer takes no more.
		line, err := bufio.NewReader(s.Stdin).ReadString('\n')
		return strings.TrimSpace(line), err
	})
}

// await gives up on a read when ctx ends. The process is then about to exit.
func await(ctx context.Context, read func() (string, error)) (string, error) {
	var line string
	done := make(chan error, 1)
	go func() {
		var err error
		line, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return line, err
	case <-ctx.Done():
		return "", context.Cause(ctx)
	}
}

// readDecision offers a question's own buttons, if it has any. Without a decision the run goes on waiting.
func (s *shell) readDecision(ctx context.Context, buttons []delivery.Button) (store.Decision, string) {
	decisions := map[string]store.Decision{
		"y": store.Approve, "yes": store.Approve, "approve": store.Approve,
		"n": store.Reject, "no": store.Reject, "reject": store.Reject,
		"r": store.Revise, "revise": store.Revise,
	}
	offer := "Approve? [y]es, [n]o, [r]evise, "
	if len(buttons) > 0 {
		offer = ""
	}
	for i, b := range buttons {
		offer += fmt.Sprintf("[%d] %s, ", i+1, b.Label)
	}
	typed, _ := s.readLine(ctx, offer+"or Enter to decide later: ")
	decision, notes := decisions[strings.ToLower(typed)], ""
	for i, b := range buttons {
		if typed == strconv.Itoa(i+1) || strings.EqualFold(typed, b.Label) {
			decision, notes = store.Decision(b.Flow), strings.Join(b.Args, " ")
		}
	}
	if decision == store.Revise {
		if notes, _ = s.readLine(ctx, "Your notes: "); notes == "" {
			return "", ""
		}
	}
	return decision, notes
}
