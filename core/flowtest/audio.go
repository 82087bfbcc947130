package flowtest

import (
	"encoding/binary"
	"io"
	"net/http"
	"path"
	"slices"
	"strings"
)

const recordingWords = "\nwords:"

// Recording returns a file with the framing of a voice note of that length. The model server
// transcribes it as the words, and Transcribed counts how often.
func Recording(seconds int, words string) []byte {
	page := func(samples int, body string) []byte {
		header := binary.LittleEndian.AppendUint64([]byte("OggS\x00\x00"), uint64(samples))
		return slices.Concat(header, make([]byte, 12), []byte{1, 19}, []byte(body))
	}
	return slices.Concat(page(0, "OpusHead"), make([]byte, 1000*seconds), page(48_000*seconds, recordingWords+words))
}

// Transcribed returns the model of each transcription so far.
func (w *World) Transcribed() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.transcribed)
}

func (w *World) transcribe(rw http.ResponseWriter, r *http.Request) {
	file, header, err := r.FormFile("file")
	switch {
	case r.Header.Get("Authorization") != "Bearer "+apiKey:
		writeModelError(rw, http.StatusUnauthorized, "Incorrect API key provided.")
		return
	case err != nil || !slices.Contains([]string{".flac", ".m4a", ".mp3", ".ogg", ".wav"}, path.Ext(header.Filename)):
		writeModelError(rw, http.StatusBadRequest, "Invalid file format.")
		return
	}
	defer file.Close()
	data, _ := io.ReadAll(file) // it is in memory
	_, words, _ := strings.Cut(string(data), recordingWords)
	w.mu.Lock()
	w.transcribed = append(w.transcribed, r.FormValue("model"))
	w.mu.Unlock()
	writeModelJSON(rw, http.StatusOK, map[string]string{"text": words})
}
