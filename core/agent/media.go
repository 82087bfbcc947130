package agent

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"

	"aiflow/core/internal/guardrails"
	"aiflow/core/internal/provider"
	"aiflow/core/internal/scope"
	"aiflow/core/internal/store"
	"aiflow/core/internal/tracing"
)

// ErrNoTranscriber says that no model for speech is configured.
var ErrNoTranscriber = errors.New("no model for speech is configured: set transcription_model, or TRANSCRIPTION_MODEL, to one at a server " +
	"with OpenAI's audio API, such as openai/gpt-4o-mini-transcribe or groq/whisper-large-v3-turbo")

// IsImage says whether data is a picture that an Agent can be shown: JPEG, PNG, GIF or WebP.
func IsImage(data []byte) bool {
	_, ok := provider.NewImage(data[:min(len(data), 512)])
	return ok
}

// IsAudio says whether data is a recording that Transcribe takes: Ogg, MP3, M4A, WAV or FLAC.
func IsAudio(data []byte) bool { return audioEnding(data) != "" }

// audioEnding goes by the content, since servers go by the name and refuse some, such as Telegram's .oga.
func audioEnding(data []byte) string {
	switch kind := http.DetectContentType(data); {
	case kind == "application/ogg":
		return ".ogg"
	case kind == "audio/wave":
		return ".wav"
	case kind == "audio/mpeg", len(data) > 1 && data[0] == 0xFF && data[1]&0xE6 == 0xE2:
		return ".mp3"
	case bytes.HasPrefix(data, []byte("fLaC")):
		return ".flac"
	case len(data) > 12 && string(data[4:11]) == "ftypM4A":
		return ".m4a"
	}
	return ""
}

// Transcribe returns the words of a recording, which may be none. It is a step, and counts against
// the run's caps. Unless the owner names a model, it uses the one of their main provider, if that has any.
func Transcribe(ctx context.Context, recording []byte) (string, error) {
	const name = "transcriber"
	run, ending := scope.From(ctx), audioEnding(recording)
	model := cmp.Or(run.Config.TranscriptionModel, run.Models.Transcriber(cmp.Or(run.Config.Model, run.Models.DefaultModel())))
	switch {
	case ending == "":
		return "", errors.New("the recording is not Ogg, MP3, M4A, WAV or FLAC")
	case !run.Models.Serves(model) && !run.Replay.Exact():
		return "", ErrNoTranscriber
	}
	audio := &provider.Audio{Name: "recording" + ending, Data: recording}
	input, output := audio.Bound()
	// The message only stands for the recording, in the journal and in traces.
	request := provider.Request{Audio: audio, MaxOutput: output, Messages: []provider.Message{
		{Role: provider.User, Text: fmt.Sprintf("[%s, %d bytes, sha256 %x]", audio.Name, len(recording), sha256.Sum256(recording))},
	}}
	reply, err := scope.Step[provider.Request, provider.Reply]{
		Name: name, Input: request, ModelCall: true,
		Do: func(ctx context.Context, key store.StepKey) (provider.Reply, error) {
			run.Progress("[" + name + "] asking " + model)
			account := run.Budget.Open(name)
			defer account.Close()
			reply, err := tracing.Complete(ctx, run.Models, provider.Call{
				Models: []string{model}, Request: request, Meter: account.Meter(guardrails.Need{Step: key, Input: input, MinOutput: output}),
			})
			reply.Message.Text = run.Secrets.Mask(reply.Message.Text)
			return reply, err
		},
	}.Run(scope.Enter(ctx, name))
	run.Secrets.Wrote(reply.Message.Text)
	return reply.Message.Text, err
}
