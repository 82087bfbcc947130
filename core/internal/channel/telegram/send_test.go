package telegram

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/flowtest"
	"aiflow/core/internal/channel"
)

func TestSendFindsAPlaceInTheChat(t *testing.T) {
	tg, client := standIn(t)
	asked := tg.Post(flowtest.TelegramMessage{Chat: forum, Thread: 7, Text: "/digest"})
	for to, want := range map[channel.Address]channel.Address{
		at(forum, 7, asked): at(forum, 7, asked),
		at(forum, 7, 99):    at(forum, 7, 0),
		at(forum, 8, 0):     at(forum, 0, 0),
		at(forum, 1, 0):     at(forum, 0, 0),
	} {
		id, err := client.Send(t.Context(), to, hello)
		must(t, err)
		m := tg.Sent()[len(tg.Sent())-1]
		if got := at(m.Chat, m.Thread, m.ReplyTo); got != want || m.ID != idNumber(id) || m.HTML != hello.Markup {
			t.Errorf("sent to %v, arrived as %+v", to, m)
		}
	}
}

func TestSendFallsBackToPlainText(t *testing.T) {
	link := `<a href="https://example.com/` + strings.Repeat("x", 1000) + `">x</a>`
	for _, html := range []string{"", "a <br> b", "<b> </b>", strings.Repeat(link, 10), strings.Repeat("x", 5000)} {
		tg, client := standIn(t)
		_, err := client.Send(t.Context(), owner, channel.Message{Markup: html, Plain: "a <br> b", Keys: [][]channel.Key{{{Label: "Go", Data: "1"}}}})
		must(t, err)
		if sent := tg.Sent(); len(sent) != 1 || sent[0].Text != "a <br> b" || sent[0].HTML != "" || len(sent[0].Buttons) != 1 {
			t.Errorf("%.20q arrived as %+v", html, sent)
		}
	}
}

func TestSendSplitsLongPlainText(t *testing.T) {
	tg, client := standIn(t)
	var plain strings.Builder
	for i := range 500 {
		fmt.Fprintf(&plain, "😀 (https://example.com/%d) ", i)
	}
	file := &delivery.File{Name: `résumé "1".txt`, Data: []byte("a\r\n\x00")}
	id, err := client.Send(t.Context(), owner, channel.Message{Plain: plain.String(), File: file, Keys: [][]channel.Key{{{Label: "Go", Data: "1"}}}})
	must(t, err)
	sent := tg.Sent()
	var words []string
	for i, m := range sent {
		words = append(words, strings.Fields(m.Text)...)
		if last := i == len(sent)-1; (m.ID == idNumber(id)) != last || (m.Buttons != nil) != last || (m.File != nil) != (i == 0) {
			t.Errorf("message %d of %d has id %d, keys %v and file %q", i+1, len(sent), m.ID, m.Buttons, m.File)
		}
	}
	if !slices.Equal(words, strings.Fields(plain.String())) {
		t.Error("words were cut or lost")
	}
	if sent[0].FileName != file.Name || string(sent[0].File) != string(file.Data) {
		t.Errorf("the file arrived as %q: %q", sent[0].FileName, sent[0].File)
	}
}

func TestSendNeedsAMessageID(t *testing.T) {
	for _, body := range []string{`{"ok":true,"result":{}}`, `{"ok":true,"result":null}`, `{"ok":true}`, `{}`, ``} {
		client := oddServer(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) })
		if _, err := client.Send(t.Context(), owner, hello); failure(t, err).Code != 0 {
			t.Errorf("%s gave %v", body, err)
		}
	}
}

func TestSendCountsAnIDWhateverComesWithIt(t *testing.T) {
	client := oddServer(t, func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"ok":true,"result":{"message_id":5,"reply_to_message":{"forward_origin":{"type":"new"},"photo":"changed"}}}`)
	})
	if id, err := client.Send(t.Context(), owner, hello); id != "5" || err != nil {
		t.Errorf("Send = %q, %v", id, err)
	}
}

func TestSendHonoursRetryAfter(t *testing.T) {
	tg, client := standIn(t)
	tg.AddChat(forum)
	tg.Fail("sendMessage", 1, flowtest.TelegramFault{Status: http.StatusTooManyRequests, RetryAfter: time.Hour})
	for range 2 {
		_, err := client.Send(t.Context(), owner, hello)
		if e := failure(t, err); neutral(t, e).Permanent() || neutral(t, e).RetryAfter < 59*time.Minute || e.RetryAfter > time.Hour {
			t.Errorf("got %#v", e)
		}
	}
	_, err := client.Send(t.Context(), at(forum, 0, 0), hello)
	must(t, err)
	if sent := tg.Sent(); len(sent) != 1 || sent[0].Chat != forum {
		t.Errorf("sent %+v", sent)
	}
}

func TestEdit(t *testing.T) {
	tg, client := standIn(t)
	working := channel.Message{Markup: "<i>working</i>", Keys: [][]channel.Key{{{Label: "Cancel", Data: "c"}}}, Silent: true}
	id, err := client.Send(t.Context(), owner, working)
	must(t, err)
	must(t, client.Edit(t.Context(), owner, id, working))
	must(t, client.Edit(t.Context(), owner, id, channel.Message{Markup: "1 < 2", Plain: "done"}))
	if m := tg.Wait("done"); m.Buttons != nil || !m.Silent || !slices.Equal(m.Edits, []string{"working"}) {
		t.Errorf("got %+v", m)
	}
	if e := failure(t, client.Edit(t.Context(), owner, idText(idNumber(id)+1), hello)); !neutral(t, e).Permanent() {
		t.Errorf("editing a missing message gave %#v", e)
	}
}
