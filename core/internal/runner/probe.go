package runner

import (
	"context"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/internal/command"
	"aiflow/core/internal/guardrails"
	"aiflow/core/internal/provider"
	"aiflow/core/internal/scope"
)

// TryModel makes one small call, which is the only proof that key, address,
// model and credit are all in order. It shows the model any pictures that are given.
func (r *Runner) TryModel(ctx context.Context, model string, pictures ...provider.Image) error {
	const promptTokens, replyTokens = 600, 200
	return r.try(ctx, &modelProbe{model: model, input: promptTokens, request: provider.Request{
		System: "This is a connection test.", MaxOutput: replyTokens,
		Messages: []provider.Message{{Role: provider.User, Text: "Reply with the word OK.", Images: pictures}},
	}})
}

// TryTranscriber is TryModel for a model that takes speech.
func (r *Runner) TryTranscriber(ctx context.Context, model string, audio provider.Audio) error {
	input, output := audio.Bound()
	return r.try(ctx, &modelProbe{model: model, input: input, request: provider.Request{Audio: &audio, MaxOutput: output}})
}

func (r *Runner) try(ctx context.Context, probe *modelProbe) error {
	cmd := &command.Command{Flow: flow.Flow{Name: "doctor", New: func() flow.Job { return probe }}}
	in, err := cmd.Parse(r.Services().Config, nil)
	if err == nil {
		_, err = r.Inspect(ctx, in)
	}
	return err
}

type modelProbe struct {
	model   string
	request provider.Request
	// input is the most tokens that the request's text or recording may count for.
	input int
}

func (p *modelProbe) Run(ctx context.Context) (delivery.Report, error) {
	run := scope.From(ctx)
	_, err := run.Models.Complete(ctx, provider.Call{
		Models: []string{p.model}, Request: p.request,
		Meter: run.Budget.Open("doctor").Meter(guardrails.Need{Input: p.input, MinOutput: p.request.MaxOutput}),
	})
	return delivery.Report{}, err
}
