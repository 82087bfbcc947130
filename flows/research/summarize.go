package research

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"aiflow/core/agent"
	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/text/snip"
	"aiflow/flows/internal/cite"
)

const (
	summaryQuestion = "Summarise the document that the notes are from, in the language of its quotes. " +
		"Say first what it is about and concludes. Then cover all of it, in the order of the notes, and give its end as much care as its start."
	maxFileBytes = 20 << 20
)

type summaryJob struct {
	Document flow.Location `arg:"URL|FILE,optional" ask:"Which page or file?" help:"the address of a page or PDF; in the shell, also the path of a text, HTML or PDF file"`
	File     flow.File     `flag:"file" help:"the document, in place of the argument; - is stdin"`
}

func (j *summaryJob) Validate() error {
	if (j.Document == "") == (j.File.Name == "") {
		return errors.New("give one document to summarise: an address or a file")
	}
	return nil
}

func (j *summaryJob) Run(ctx context.Context) (delivery.Report, error) {
	if !writer().HasModel(ctx) {
		return delivery.Report{}, agent.ErrNoModel
	}
	q, err := newInquiry(ctx, summaryQuestion, settings{Depth: "normal"})
	if err != nil {
		return delivery.Report{}, err
	}
	page, err := j.open(ctx, q.sources)
	if err != nil {
		return delivery.Report{}, err
	}
	release := q.reserve(ctx)
	parts := q.readParts(ctx, page)
	notes := q.choose(ctx, parts)
	release()

	var report delivery.Report
	switch failures := parts.failures(); {
	case context.Cause(ctx) != nil:
		return report, context.Cause(ctx)
	case len(notes) > 0:
		report = q.summary(ctx, parts, notes)
	case len(failures) > 0:
		return report, fmt.Errorf("no summary, since no part of the document gave a note: %w", causes(failures))
	case q.dropped() > 0:
		report = q.nothing("No summary: the document was read, but none of the model's notes passed the check against it. A stronger model may do better.")
	default:
		report = q.nothing("No summary: the model found nothing to note in the document.")
	}
	report.Title = snip.Line("Summary: "+page.Name(), 200)
	return report, nil
}

func (q *inquiry) summary(ctx context.Context, parts readings, notes []cite.Note) delivery.Report {
	remarks, missed := parts.gaps()
	q.remarks, q.checks = append(remarks, q.remarks...), slices.Insert(q.checks, 0, parts.count())
	report := q.complete(q.write(ctx, notes))
	report.Missed = report.Missed || missed
	return report
}

func (j *summaryJob) open(ctx context.Context, sources *cite.Sources) (cite.Page, error) {
	switch where := string(j.Document); {
	case where == "":
		return sources.OpenFile(ctx, j.File.Name, func() ([]byte, error) { return j.File.Data, nil })
	case j.Document.IsFile():
		return sources.OpenFile(ctx, cite.WithoutPasswords(where), func() ([]byte, error) { return readFile(where) })
	default:
		return sources.Open(ctx, strings.TrimSpace(where))
	}
}

// readFile takes only a regular file: opening a pipe could wait for ever.
func readFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, flow.Misuse(errors.New("there is no such file, and an address starts with http:// or https://"))
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, flow.Misuse(errors.New("it is a folder"))
	case !info.Mode().IsRegular():
		return nil, flow.Misuse(errors.New("it is not a regular file: give a pipe with --file"))
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	if len(data) > maxFileBytes {
		return nil, flow.Misuse(errors.New("it is larger than the limit of 20 MiB"))
	}
	return data, err
}
