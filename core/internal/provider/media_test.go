package provider

import (
	"encoding/binary"
	"encoding/json"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"aiflow/core/flowtest"
)

func (d dialect) sees(t *testing.T) {
	const encoded = "iVBORw0KGgo="
	image, _ := NewImage([]byte("\x89PNG\r\n\x1a\n"))
	req := question()
	req.Messages[0].Images = []Image{image}
	tl := d.trial(t, inTurn(t, d.says(speech{text: "A fern."})))
	tl.ask(req)
	sent := tl.sent()[0]
	if d.program {
		same(t, "input format", strings.Contains(sent.Get("args").Raw, `"--input-format","stream-json"`), true)
		sent = gjson.Parse(sent.Get("stdin").Str)
	}
	const source = `["image","base64","image/png","` + encoded + `"]`
	want := map[string][2]string{
		"chat":      {"messages.1.content.0.[type,image_url.url]", `["image_url","data:image/png;base64,` + encoded + `"]`},
		"responses": {"input.1.content.0.[type,image_url]", `["input_image","data:image/png;base64,` + encoded + `"]`},
		"anthropic": {"messages.0.content.0.[type,source.type,source.media_type,source.data]", source},
		ClaudeCLI:   {"message.content.0.[type,source.type,source.media_type,source.data]", source},
	}[d.name]
	same(t, "image", sent.Get(want[0]).Raw, want[1])
	same(t, "text", strings.Contains(sent.Raw, "Why?"), true)
	same(t, "reserved", tl.attempts[0].ExtraInput >= 8000, true)
	journalled, _ := json.Marshal(req)
	same(t, "bytes in the journal", strings.Contains(string(journalled), encoded), false)
}

func TestARecordingIsPricedByTheMinuteOrByItsTokens(t *testing.T) {
	note, mp3 := flowtest.Recording(30, ""), append([]byte("ID3"), make([]byte, 119_997)...)
	wav := slices.Concat([]byte("RIFF....WAVEfmt ............"), binary.LittleEndian.AppendUint32(nil, 32_000), make([]byte, 319_968))
	for _, c := range []struct {
		model, usage string
		data         []byte
		dollars      float64
		estimated    bool
	}{
		{"whisper-1", `null`, note, 0.003, false},
		{"whisper-1", `null`, wav, 0.001, false},
		{"whisper-1", `{"type":"duration","seconds":10}`, mp3, 0.001, false},
		{"whisper-1", `null`, mp3, 0.006, true},
		{"gpt-4o-mini-transcribe", `{"type":"tokens","input_tokens":400,"output_tokens":100}`, note, 0.001, false},
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if _, file, err := r.FormFile("file"); err != nil || r.URL.Path != "/v1/audio/transcriptions" || file.Size != int64(len(c.data)) || r.FormValue("model") != c.model {
				http.NotFound(w, r)
				return
			}
			_, _ = io.WriteString(w, `{"text":" Hello. ","usage":`+c.usage+`}`)
		}))
		defer server.Close()
		r := newRig(t, Server{Name: "own", BaseURL: server.URL + "/v1", APIKey: testKey})
		audio := &Audio{Name: "a.ogg", Data: c.data}
		input, output := audio.Bound()
		reply := r.must(Request{Audio: audio, MaxOutput: output}, c.model)
		used := r.booked[0]
		if cost := r.attempts[0].Price.Cost(used); reply.Message.Text != "Hello." || math.Abs(cost-c.dollars) > 1e-9 || used.Missing != c.estimated || used.Input > input {
			t.Errorf("%s with %s: %q for $%g, %+v of %d reserved", c.model, c.usage, reply.Message.Text, cost, used, input)
		}
	}
}

func TestOnlyTheMainProviderGetsRecordingsUnasked(t *testing.T) {
	r := NewRouter(Options{Servers: []Server{{Name: "openai", APIKey: testKey}, {Name: "groq", APIKey: testKey}, {Name: "anthropic", APIKey: testKey}, {Name: Ollama}}})
	for model, want := range map[string]string{
		"gpt-5": "openai/gpt-4o-mini-transcribe", "groq/llama": "groq/whisper-large-v3-turbo", "anthropic/claude-haiku-4-5": "", "ollama/qwen3": "",
	} {
		same(t, model, r.Transcriber(model), want)
	}
}
