package doctor

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"image"
	"image/png"

	"aiflow/core/internal/provider"
)

// media says where a message's voice notes and photos go, if a flow takes plain messages.
func (e *examination) media(ctx context.Context) {
	if e.runner.Catalog.ForMessages() == nil || len(e.ModelsInUse("")) == 0 {
		return
	}
	usual := cmp.Or(e.Config.Model, e.Models.DefaultModel())
	e.voice(ctx, cmp.Or(e.Config.TranscriptionModel, e.Models.Transcriber(usual)))
	e.photos(ctx, usual)
}

// voice fails only for a model that the owner has named, since nothing else needs speech.
func (e *examination) voice(ctx context.Context, model string) {
	const check, advice = "voice notes", "Set transcription_model to one such as openai/gpt-4o-mini-transcribe or groq/whisper-large-v3-turbo."
	if model == "" {
		e.report(Finding{Check: check, OK: true, Detail: "will not work, since no model for speech is set", Fixes: []string{advice}})
	} else if err := e.runner.TryTranscriber(ctx, model, silence()); err != nil {
		e.report(Finding{Check: check, OK: e.Config.TranscriptionModel == "", Detail: "will not work: " + err.Error(), Fixes: []string{advice}})
	} else {
		e.pass(check, "%s takes them", model)
	}
}

// photos tries only a vision_model: a picture can take a local text model minutes, or make its server fail.
func (e *examination) photos(ctx context.Context, usual string) {
	const check = "photos"
	if model := e.Config.VisionModel; model == "" {
		e.pass(check, "go to %s, which was not tried with one; set vision_model to have that tried", usual)
	} else if err := e.runner.TryModel(ctx, model, blankPicture()); err != nil {
		e.fail(check, "will not work: "+err.Error(), "Set vision_model to a model that takes pictures.")
	} else {
		e.pass(check, "%s takes them", model)
	}
}

// silence is one second of 16-bit mono WAV.
func silence() provider.Audio {
	const rate, size = 8000, 2 * 8000
	le := binary.LittleEndian
	wav := append(le.AppendUint32([]byte("RIFF"), 36+size), "WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00"...)
	wav = append(le.AppendUint32(le.AppendUint32(wav, rate), size), "\x02\x00\x10\x00data"...)
	return provider.Audio{Name: "silence.wav", Data: append(le.AppendUint32(wav, size), make([]byte, size)...)}
}

func blankPicture() provider.Image {
	var data bytes.Buffer
	_ = png.Encode(&data, image.NewGray(image.Rect(0, 0, 64, 64))) // a buffer cannot fail
	picture, _ := provider.NewImage(data.Bytes())
	return picture
}
