package review

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"aiflow/core/flow"
	"aiflow/flows/internal/forge/forges"
	"aiflow/flows/internal/repos"
	"aiflow/flows/review/internal/change"
)

// A memory is what earlier reviews of a repository left.
type memory struct {
	// Key names the repository, and Series one scheduled review of it.
	Key, Series string
	// Since is the commit that the series has reached.
	Since string
	// Backlog is what the series has left unread up to there.
	Backlog   map[string]change.BacklogEntry `json:"Owed"`
	Dismissed map[string]severity
	// Reasons is why maintainers have dismissed findings, for the chair.
	Reasons string `json:",omitempty"`
	// Pull is set for a pull request that has been reviewed before.
	Pull *pull `json:",omitempty"`
}

// A pull is the latest review of a pull request.
type pull struct {
	Draft   draft
	Backlog map[string]change.BacklogEntry
	// Posted says that the pull request has this review or an earlier one.
	Posted bool
	// Earlier has the last few reviews, newest first, in case a push goes back to one's head.
	Earlier []draft `json:",omitempty"`
}

func (p pull) save(ctx context.Context) error {
	return flow.Save(ctx, pullKey(p.Draft.Key, p.Draft.PR.Number), p, keepPulls)
}

func (m memory) savePull(ctx context.Context, p pull) error {
	const mostEarlier = 5
	if last := m.Pull; last != nil {
		p.Earlier = slices.DeleteFunc(append([]draft{last.Draft}, last.Earlier...), func(d draft) bool { return d.PR.Head == p.Draft.PR.Head || d.Incomplete })
		p.Posted, p.Earlier = p.Posted || last.Posted, p.Earlier[:min(len(p.Earlier), mostEarlier)]
	}
	return p.save(ctx)
}

func (m memory) earlierHeads() (heads []string) {
	if m.Since != "" && m.Pull != nil {
		for _, d := range m.Pull.Earlier {
			heads = append(heads, d.PR.Head)
		}
	}
	return heads
}

// rewind makes the review of an earlier head the last one, if the pull request is back at that.
func (m memory) rewind(c change.Change) {
	i := slices.Index(m.earlierHeads(), c.HeadCommit)
	if i < 0 {
		return
	}
	left, again := m.Pull.Draft, &m.Pull.Earlier[i]
	for _, f := range left.Findings {
		again.Closed = append(again.Closed, f.ID)
	}
	m.Pull.Draft, *again = *again, left
}

const keepPulls = 366 * 24 * time.Hour

// pullKey ends in a slash, so that it is the prefix of no other.
func pullKey(key string, number int) string { return fmt.Sprintf("pulls/%s/%d/", key, number) }

func loadPull(ctx context.Context, key string, number int) (*pull, error) {
	found, err := flow.Load[*pull](ctx, pullKey(key, number))
	return found[""], err
}

// pullLock has the runs on one pull request take turns. It is "" for any other target.
func pullLock(access forges.Access, target string) string {
	pr, _ := access.FindPull(target) // the run explains a bad address
	if pr == nil || strings.Contains(target, "\n") {
		return ""
	}
	return "pull-" + digest(repos.Identity(pr.CloneURL), strconv.Itoa(pr.Number))
}

// open returns the findings that the last review of the pull request left, and nobody has dismissed.
func (m memory) open() []finding {
	if m.Pull == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(m.Pull.Draft.Findings), func(f finding) bool { return f.among(m.Dismissed) })
}

func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return fmt.Sprintf("%x", sum[:8])
}

func recall(ctx context.Context, request change.Request) (memory, error) {
	return flow.Step(ctx, "recall", nil, func(ctx context.Context) (memory, error) {
		repository, number, err := change.Key(ctx, request)
		if err != nil {
			return memory{}, asMisuse(err)
		}
		m := memory{Key: digest(repository), Series: "reached/" + digest(repository, request.Target)}
		var errs [5]error
		m.Dismissed, errs[0] = flow.Load[severity](ctx, dismissals(m.Key))
		m.Reasons, errs[1] = loadReasons(ctx, m.Key)
		if number > 0 {
			m.Pull, errs[2] = loadPull(ctx, m.Key, number)
		}
		if request.Scheduled && m.Pull != nil {
			m.Since, m.Backlog = m.Pull.Draft.PR.Head, m.Pull.Backlog
		} else if request.Scheduled {
			var reached map[string]string
			var backlog map[string]map[string]change.BacklogEntry
			reached, errs[3] = flow.Load[string](ctx, m.Series)
			backlog, errs[4] = flow.Load[map[string]change.BacklogEntry](ctx, "owed/"+m.Series)
			m.Since, m.Backlog = reached[""], backlog[""]
		}
		return m, errors.Join(errs[:]...)
	})
}

// stillUnread returns the files of a pull request that the last review could not read, and this one leaves out.
func (m memory) stillUnread(c change.Change) (files []change.File) {
	if !c.Partial || m.Pull == nil {
		return nil
	}
	for _, file := range m.Pull.Draft.Unread {
		if _, changed := c.PR.Hunks[file.Path]; changed && !slices.ContainsFunc(c.Files, func(f change.File) bool { return f.Path == file.Path }) {
			files = append(files, change.File{Path: file.Path, Status: "modified", Unread: file.Reason})
		}
	}
	return files
}

func (m memory) advance(ctx context.Context, commit string, backlog map[string]change.BacklogEntry) error {
	return errors.Join(flow.Save(ctx, m.Series, commit, 0), flow.Save(ctx, "owed/"+m.Series, backlog, 0))
}
