// Package github reads pull requests and writes reviews.
package github

import (
	"context"
	"errors"
)

// Access is how to reach GitHub. Embed it in a job.
type Access struct {
	Token  string `env:"GITHUB_TOKEN" json:"-"`
	APIURL string `env:"GITHUB_API_URL"`
}

// A PullRequest is one state of a pull request.
type PullRequest struct {
	Owner, Repo        string
	Number             int
	URL, Title, Author string
	Head, Base         string
	// Hunks holds, by path, the lines of the new side that take a comment.
	Hunks map[string][]Span
}

// A Span is the lines from First to Last.
type Span struct{ First, Last int }

// A Comment is about lines of the new side.
type Comment struct {
	Path            string
	Line, StartLine int
	Body            string
	Fingerprint     string
}

// A Review is what Post writes. Event is COMMENT, REQUEST_CHANGES or APPROVE.
type Review struct {
	Body, Event string
	Comments    []Comment
	Key         string
}

// Posted says what became of a review.
type Posted struct {
	URL                   string
	Inline, InBody, Known int
	Already               bool
}

// Post writes one review.
func (Access) Post(context.Context, PullRequest, Review) (Posted, error) {
	return Posted{}, errors.ErrUnsupported
}

// Text makes a model's text inert.
func Text(string) string { panic(errors.ErrUnsupported) }
