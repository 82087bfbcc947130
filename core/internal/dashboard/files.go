package dashboard

import (
	"bytes"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/internal/history"
	"aiflow/core/internal/store"
)

type fileLink struct {
	Name string `json:"name"`
	URL  string `json:"url"`
}

func linkTo(run, name string) fileLink {
	return fileLink{name, "/api/runs/" + run + "/files/" + url.PathEscape(name)}
}

type fileList struct {
	Files []fileLink `json:"files"`
}

func listFiles(_ store.Reader, run store.Run) (fileList, error) {
	list := fileList{Files: []fileLink{}}
	for _, file := range history.Report(run).Files {
		list.Files = append(list.Files, linkTo(run.ID, file.Name))
	}
	return list, nil
}

const plainText, binary = "text/plain; charset=utf-8", "application/octet-stream"

// harmlessType is never one that a browser would run, whatever the file's name: HTML
// and SVG are text.
func harmlessType(data []byte) string {
	switch sniffed := http.DetectContentType(data); {
	case slices.Contains([]string{"image/png", "image/jpeg", "image/gif", "image/webp"}, sniffed):
		return sniffed
	case strings.HasPrefix(sniffed, "text/"):
		return plainText
	}
	return binary
}

func (s *site) file(w http.ResponseWriter, r *http.Request) error {
	run, err := namedRun(s.db.Reader, r)
	if err != nil {
		return err
	}
	name := r.PathValue("name")
	if !slices.ContainsFunc(history.Report(run).Files, func(f delivery.File) bool { return f.Name == name }) {
		return fmt.Errorf("file %q of run %s: %w", name, run.ID, store.ErrNotFound)
	}
	data, err := s.db.Output(run.ID, name)
	if err != nil {
		return err
	}
	kind, disposition := harmlessType(data), "inline"
	if kind == binary {
		disposition = "attachment"
	}
	w.Header().Set("Content-Type", kind)
	w.Header().Set("Content-Disposition", mime.FormatMediaType(disposition, map[string]string{"filename": name}))
	w.Header().Set("Content-Security-Policy", contentPolicy+"; sandbox")
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
	return nil
}
