package flowtest

import (
	"net/http"
	"strconv"
	"strings"
)

const tgMaxDownload = 20 << 20

type tgFile struct {
	ID   string `json:"file_id"`
	Path string `json:"file_path"`
}

func (tg *Telegram) attachment(fileID string) ([]byte, bool) {
	id, _ := strconv.Atoi(strings.TrimPrefix(fileID, "file"))
	return tg.posted[id].File, tg.posted[id].FileName != ""
}

func (tg *Telegram) getFile(r tgRequest) (any, *TelegramFault) {
	id := r.Get("file_id")
	data, found := tg.attachment(id)
	switch {
	case !found:
		return nil, tgBadRequest("invalid file_id")
	case len(data) > tgMaxDownload:
		return nil, tgBadRequest("file is too big")
	}
	return tgFile{ID: id, Path: "documents/" + id}, nil
}

func (tg *Telegram) download(w http.ResponseWriter, r *http.Request) {
	tg.mu.Lock()
	data, found := tg.attachment(strings.TrimPrefix(r.URL.Path, "/file/bot"+tg.Token+"/documents/"))
	tg.mu.Unlock()
	if !found {
		http.NotFound(w, r)
		return
	}
	_, _ = w.Write(data) // a client may hang up
}
