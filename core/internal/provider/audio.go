package provider

import (
	"bytes"
	"context"
	"encoding/binary"
	"math"
	"strings"

	"github.com/openai/openai-go/v3"
	"github.com/tidwall/gjson"
)

// A recording that is sold by the minute counts as this many input tokens a second, so that
// one ledger and one set of caps hold for it. Models that count tokens count fewer.
const audioTokensPerSecond = 32

// An Audio is a recording to transcribe.
type Audio struct {
	// Name has the ending by which a server knows the format.
	Name string
	Data []byte
}

// seconds returns the recording's length, or for a format that is not read here the most that it may be.
func (a Audio) seconds() (seconds float64, exact bool) {
	const opusRate, leastBytesPerSecond, fewestOpusBytes = 48_000, 2000, 50
	data, size := a.Data, float64(len(a.Data))
	// The last page of an Ogg Opus stream has the number of samples so far.
	if last := bytes.LastIndex(data, []byte("OggS\x00")); last > 0 && len(data) >= max(last+14, 36) && string(data[28:36]) == "OpusHead" {
		if seconds = float64(binary.LittleEndian.Uint64(data[last+6:])) / opusRate; seconds <= size/fewestOpusBytes {
			return seconds, true
		}
	}
	if len(data) > 44 && string(data[8:16]) == "WAVEfmt " {
		return size / max(leastBytesPerSecond, float64(binary.LittleEndian.Uint32(data[28:]))), true
	}
	return size / leastBytesPerSecond, false
}

func audioTokens(seconds float64) int { return int(math.Ceil(seconds)) * audioTokensPerSecond }

// Bound returns the most tokens that a transcription can take. The API has no cap on its output.
func (a Audio) Bound() (input, output int) {
	const framing, spokenPerSecond = 200, 12
	seconds, _ := a.seconds()
	return framing + audioTokens(seconds), framing + int(seconds*spokenPerSecond)
}

// transcribe sends a Request that has a recording.
func (m *modelState) transcribe(ctx context.Context, req Request) (Reply, *Error) {
	x := newExchange(ctx, m.server, req.silence)
	defer x.end()
	service := openai.NewAudioTranscriptionService()
	_, err := service.New(x.ctx, openai.AudioTranscriptionNewParams{
		Model: m.id, File: openai.File(bytes.NewReader(req.Audio.Data), req.Audio.Name, "application/octet-stream"),
	}, x.options()...)
	if failure := x.open(err); failure != nil {
		return x.conclude(Reply{}, failure, false), failure
	}
	got := gjson.ParseBytes(x.whole)
	text := got.Get("text")
	if text.Type != gjson.String {
		return Reply{Usage: Usage{Missing: true}}, &Error{Kind: Rejected, Cause: "its reply holds no transcript"}
	}
	reply := Reply{Message: Message{Role: Assistant, Text: strings.TrimSpace(text.Str)}}
	seconds, exact := req.Audio.seconds()
	if billed := got.Get("usage.seconds").Float(); billed > 0 {
		seconds, exact = billed, true
	}
	reply.Usage = Usage{Input: audioTokens(seconds), Missing: !exact}
	if tokens := got.Get("usage.input_tokens").Int(); tokens > 0 && !req.byMinute {
		reply.Usage = Usage{Input: int(tokens), Output: int(max(0, got.Get("usage.output_tokens").Int()))}
	} else if !req.byMinute {
		reply.Usage.Output, reply.Usage.Missing = Estimate(text.Str), true
	}
	return reply, nil
}

// minutePrice returns the list price of a model that is sold by the minute, or zero.
func minutePrice(id string) Price {
	return Price{PerMinute: map[string]float64{"whisper-1": 0.006, "whisper-large-v3": 0.111 / 60, "whisper-large-v3-turbo": 0.04 / 60}[id]}
}

// Transcriber returns the transcription model of the provider that serves a model, or "" if none is known.
func (r *Router) Transcriber(model string) string {
	switch server, _ := r.route(model); {
	case server == nil:
	case server.is(openAIName):
		return server.Name + "/gpt-4o-mini-transcribe"
	case server.is("groq"):
		return server.Name + "/whisper-large-v3-turbo"
	}
	return ""
}
