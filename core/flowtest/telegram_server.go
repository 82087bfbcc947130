package flowtest

import (
	"encoding/json"
	"io"
	"mime"
	"net/http"
	"net/url"
	"strconv"
	"strings"
)

const tgMaxUpload = 50 << 20

// A tgRequest holds a call's parameters, however they were encoded. Those that
// are objects or lists are JSON text.
type tgRequest struct {
	url.Values
	fileName string
	file     []byte
}

func (r tgRequest) number(name string) int64 {
	n, _ := strconv.ParseInt(r.Get(name), 10, 64)
	return n
}

// decode reads a parameter that is JSON, and reports false if it is there but malformed.
func (r tgRequest) decode(name string, into any) bool {
	return r.Get(name) == "" || json.Unmarshal([]byte(r.Get(name)), into) == nil
}

func (tg *Telegram) serve(w http.ResponseWriter, r *http.Request) {
	if strings.HasPrefix(r.URL.Path, "/file/") {
		tg.download(w, r)
		return
	}
	result, fault := tg.answer(r)
	w.Header().Set("Content-Type", "application/json")
	var body any = struct {
		OK     bool `json:"ok"`
		Result any  `json:"result"`
	}{true, result}
	if fault != nil {
		refusal := fault.wire()
		w.WriteHeader(refusal.Code)
		body = refusal
	}
	_ = json.NewEncoder(w).Encode(body) // A client that has hung up is no fault of the server's.
}

func (tg *Telegram) answer(r *http.Request) (result any, fault *TelegramFault) {
	token, method, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/bot"), "/")
	method = strings.ToLower(method)
	request, err := tgReadRequest(r)
	var down bool
	var poll *tgPoll
	tg.change(func() {
		if method == "getupdates" {
			tg.polls++
		}
		switch down = tg.down; {
		case down:
		case !strings.HasPrefix(r.URL.Path, "/bot") || !strings.Contains(token, ":"):
			fault = &TelegramFault{Status: http.StatusNotFound}
		case token != tg.Token:
			fault = &TelegramFault{Status: http.StatusUnauthorized}
		case err != nil:
			fault = tgBadRequest(err.Error())
		case len(tg.faults[method]) > 0:
			fault = tg.nextFault(method)
		case method == "getupdates":
			poll, fault = tg.startPoll(request)
		default:
			result, fault = tg.call(method, request)
		}
	})
	if down {
		panic(http.ErrAbortHandler)
	}
	if poll != nil {
		return tg.finishPoll(r.Context(), poll)
	}
	return result, fault
}

func (tg *Telegram) call(method string, r tgRequest) (any, *TelegramFault) {
	switch method {
	case "getme":
		return tgWireUser(tgBotID), nil
	case "getwebhookinfo":
		return struct {
			URL     string `json:"url"`
			Pending int    `json:"pending_update_count"`
		}{tg.webhook, len(tg.updates)}, nil
	case "getfile":
		return tg.getFile(r)
	case "getchat":
		return tg.getChat(r)
	case "sendmessage":
		return tg.send(r, false)
	case "senddocument":
		return tg.send(r, true)
	case "editmessagetext":
		return tg.edit(r, true)
	case "editmessagereplymarkup":
		return tg.edit(r, false)
	case "answercallbackquery":
		return true, tg.answerPress(r)
	case "setmycommands":
		return true, tg.setMenu(r)
	}
	return nil, &TelegramFault{Status: http.StatusNotFound}
}

func tgReadRequest(r *http.Request) (tgRequest, error) {
	request := tgRequest{Values: r.URL.Query()}
	switch kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind {
	case "application/json":
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return request, err
		}
		var fields map[string]json.RawMessage
		err = json.Unmarshal(body, &fields)
		for name, raw := range fields {
			var text string
			if json.Unmarshal(raw, &text) != nil {
				text = string(raw)
			}
			request.Set(name, text)
		}
		return request, err
	case "multipart/form-data":
		if err := r.ParseMultipartForm(2 * tgMaxUpload); err != nil {
			return request, err
		}
		request.Values = r.Form
		if len(r.MultipartForm.File["document"]) == 0 {
			return request, nil
		}
		file, header, err := r.FormFile("document")
		if err != nil {
			return request, err
		}
		defer file.Close()
		request.fileName = header.Filename
		request.file, err = io.ReadAll(file)
		return request, err
	}
	err := r.ParseForm()
	request.Values = r.Form
	return request, err
}
