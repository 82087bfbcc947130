package github

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"

	api "github.com/google/go-github/v93/github"

	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/forge/kit"
)

// The REST API knows neither threads nor whether they are resolved.
const (
	commentFields = `fragment page on PullRequestReviewCommentConnection {
		pageInfo { hasNextPage endCursor } nodes { id body state author { __typename login } } }`
	threadsQuery = `query Threads($owner: String!, $name: String!, $number: Int!, $after: String) {
		repository(owner: $owner, name: $name) { pullRequest(number: $number) { reviewThreads(first: 100, after: $after) {
			pageInfo { hasNextPage endCursor } nodes { id isResolved isOutdated comments(first: 100) { ...page } } } } } } ` + commentFields
	commentsQuery = `query Comments($thread: ID!, $after: String) {
		node(id: $thread) { ... on PullRequestReviewThread { comments(first: 100, after: $after) { ...page } } } } ` + commentFields
	replyMutation = `mutation Reply($thread: ID!, $body: String!) {
		addPullRequestReviewThreadReply(input: {pullRequestReviewThreadId: $thread, body: $body}) { comment { id } } }`
	resolveMutation = `mutation Resolve($thread: ID!) { resolveReviewThread(input: {threadId: $thread}) { thread { id } } }`
)

type variables struct {
	Owner  string `json:"owner,omitempty"`
	Name   string `json:"name,omitempty"`
	Number int    `json:"number,omitempty"`
	Thread string `json:"thread,omitempty"`
	After  string `json:"after,omitempty"`
	Body   string `json:"body,omitempty"`
}

type connection[T any] struct {
	PageInfo struct {
		HasNextPage bool
		EndCursor   string
	}
	Nodes []T
}

type thread struct {
	ID                     string
	IsResolved, IsOutdated bool
	Comments               connection[struct {
		ID, Body, State string
		Author          struct {
			Type  string `json:"__typename"`
			Login string
		}
	}]
}

// query gives an error in the reply the status that the REST API would have used.
func query[T any](ctx context.Context, s server, text string, v variables) (T, error) {
	address := s.api + "graphql"
	if kit.Home(s.api) == s.URL+"/api/v3" {
		address = s.URL + "/api/graphql"
	}
	return call(ctx, s, func(client *api.Client) (T, *api.Response, error) {
		var reply struct {
			Data   T
			Errors []struct{ Type, Message string }
		}
		request, err := client.NewRequest(ctx, http.MethodPost, address, struct {
			Query     string    `json:"query"`
			Variables variables `json:"variables"`
		}{text, v})
		if err != nil {
			return reply.Data, nil, err
		}
		response, err := client.Do(request, &reply)
		if err == nil && len(reply.Errors) > 0 {
			statuses := map[string]int{"FORBIDDEN": 403, "INSUFFICIENT_SCOPES": 403, "NOT_FOUND": 404, "RATE_LIMITED": 429, "RATE_LIMIT": 429}
			response.StatusCode, err = cmp.Or(statuses[reply.Errors[0].Type], http.StatusUnprocessableEntity), errors.New(reply.Errors[0].Message)
		}
		return reply.Data, response, err
	})
}

func (s server) Threads(ctx context.Context, pr forge.PullRequest) (threads []forge.Thread, err error) {
	me, err := s.account(ctx)
	if err != nil {
		return nil, err
	}
	for v := (variables{Owner: pr.Owner, Name: pr.Repo, Number: pr.Number}); ; {
		reply, err := query[struct {
			Repository struct {
				PullRequest struct{ ReviewThreads connection[thread] }
			}
		}](ctx, s, threadsQuery, v)
		if err != nil {
			return nil, fmt.Errorf("read the threads of %s: %w", pr, err)
		}
		page := reply.Repository.PullRequest.ReviewThreads
		for _, t := range page.Nodes {
			notes, err := s.notes(ctx, me, t)
			if err != nil {
				return nil, fmt.Errorf("read a thread of %s: %w", pr, err)
			}
			if ours, ok := kit.Thread(t.ID, notes); ok {
				ours.Resolved, ours.Outdated = t.IsResolved, t.IsOutdated
				threads = append(threads, ours)
			}
		}
		if v.After = page.PageInfo.EndCursor; !page.PageInfo.HasNextPage {
			return threads, nil
		}
	}
}

func (s server) notes(ctx context.Context, me account, t thread) (notes []kit.Note, err error) {
	for page := t.Comments; ; {
		for _, c := range page.Nodes {
			// Here a bot's name lacks its suffix, and may be a person's too.
			if c.Author.Type == "Bot" {
				c.Author.Login += "[bot]"
			}
			// The token sees what its owner has drafted and not yet sent.
			if c.State != "PENDING" || kit.Reply.Mark(c.Body) != "" {
				notes = append(notes, kit.Note{ID: c.ID, Author: c.Author.Login, Body: c.Body, Mine: me.is(c.Author.Login)})
			}
		}
		if !page.PageInfo.HasNextPage {
			return notes, nil
		}
		reply, err := query[struct{ Node thread }](ctx, s, commentsQuery, variables{Thread: t.ID, After: page.PageInfo.EndCursor})
		if err != nil {
			return nil, err
		}
		page = reply.Node.Comments
	}
}

func (s server) Reply(ctx context.Context, pr forge.PullRequest, t forge.Thread, key, body string) error {
	return kit.ReplyOnce(ctx, s, pr, t, key, body, func(text string) error {
		_, err := query[struct{}](ctx, s, replyMutation, variables{Thread: t.ID, Body: text})
		return err
	})
}

func (s server) Resolve(ctx context.Context, pr forge.PullRequest, t forge.Thread) error {
	_, err := query[struct{}](ctx, s, resolveMutation, variables{Thread: t.ID})
	if kit.Status(err) == http.StatusForbidden {
		return fmt.Errorf("resolve a thread of %s: %w: GITHUB_TOKEN needs to write contents for that", pr, errors.ErrUnsupported)
	} else if err != nil {
		return fmt.Errorf("resolve a thread of %s: %w", pr, err)
	}
	return nil
}
