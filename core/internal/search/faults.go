package search

import (
	"encoding/json"
	"errors"
	"strings"

	"aiflow/core/internal/fetch"
)

// decode reads a reply that should be JSON. Its error repeats nothing of the
// body, in which a service may echo the key.
func decode(reply fetch.Reply, into any) error {
	if err := reply.Refusal(); err != nil {
		return err
	}
	if json.Unmarshal(reply.Body, into) != nil {
		return errStrangeReply
	}
	return nil
}

var errStrangeReply = errors.New("the reply is not a list of search results; check the service's address")

// A passing fault may be gone at the next try.
type passing string

func (p passing) Error() string { return string(p) }
func (passing) Temporary() bool { return true }

// faults are those of all services, on one line.
type faults []error

func (f faults) Error() string   { return strings.ReplaceAll(errors.Join(f...).Error(), "\n", "; ") }
func (f faults) Unwrap() []error { return f }
