package telegram

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"aiflow/core/flowtest"
	"aiflow/core/internal/channel"
)

// next returns the oldest update's event, and confirms it.
func next(t *testing.T, client *Client) channel.Event {
	t.Helper()
	updates, err := client.poll(t.Context(), 0, 30*time.Second)
	if err != nil || len(updates) == 0 {
		t.Fatalf("poll = %v, %v", updates, err)
	}
	u := updates[0]
	if u.Text != "" && u.date == 0 {
		t.Errorf("%+v has no date", u)
	}
	_, err = client.poll(t.Context(), u.id+1, 0)
	must(t, err)
	return u.Event
}

func TestPollSaysWhoAskedAndWhere(t *testing.T) {
	type post = flowtest.TelegramMessage
	type event = channel.Event
	tg, client := standIn(t)
	who := channel.User{ID: owner.ID, Name: "Owner"}
	for _, c := range []struct {
		name string
		post post
		want event
	}{
		{"private", post{}, event{From: who, Chat: owner, Private: true}},
		{"stranger", post{From: 9}, event{From: channel.User{ID: "9", Name: "User 9"}, Chat: at(9, 0, 0), Private: true}},
		{"topic", post{Chat: forum, Thread: 7}, event{From: who, Chat: at(forum, 7, 0)}},
		{"reply in a topic", post{Chat: forum, Thread: 7, ReplyTo: 50}, event{From: who, Chat: at(forum, 7, 0), RepliedTo: "50"}},
		{"General", post{Chat: forum, Thread: 1}, event{From: who, Chat: at(forum, 0, 0)}},
		{"reply in General", post{Chat: forum, ReplyTo: 50}, event{From: who, Chat: at(forum, 0, 0), RepliedTo: "50"}},
		{"anonymous admin", post{Chat: forum, From: anonymousAdmin}, event{Chat: at(forum, 0, 0)}},
		{"channel", post{Chat: forum, From: anyChannel}, event{Chat: at(forum, 0, 0)}},
		{"service", post{Chat: forum, From: serviceAccount}, event{Chat: at(forum, 0, 0)}},
	} {
		c.post.Text, c.want.Text, c.want.Words = "/digest", "/digest", "/digest"
		if c.want.RepliedTo != "" {
			c.want.Replied.From = who.ID
		}
		id := tg.Post(c.post)
		if !c.want.Private {
			c.want.Chat.ReplyTo = idText(id)
		}
		got := next(t, client)
		if !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %+v\nwant %+v", c.name, got, c.want)
		}
	}
	tg.Post(post{Text: "/review", FileName: "a.diff", File: []byte("+x")})
	got := next(t, client)
	if data, err := got.Attachment.Download(t.Context()); got.Text != "/review" || got.Attachment.Name != "a.diff" || string(data) != "+x" || err != nil {
		t.Errorf("a document came as %+v", got)
	}
}

func TestAnEditIsNoCommand(t *testing.T) {
	tg, client := standIn(t)
	tg.Edit(tg.Say("/digest"), "/digest --json")
	if first, edit := next(t, client), next(t, client); first.Text != "/digest" || !reflect.DeepEqual(edit, channel.Event{}) {
		t.Errorf("got %+v and %+v", first, edit)
	}
}

func TestPressAndAcknowledge(t *testing.T) {
	tg, client := standIn(t)
	tg.AddChat(forum, 7)
	id, err := client.Send(t.Context(), at(forum, 7, 0), channel.Message{Plain: "vote", Keys: [][]channel.Key{{{Label: "1 👍", Data: "b:1"}}}})
	must(t, err)
	tg.Press(9, tg.Wait("vote"), "1 👍")
	got := next(t, client)
	if got.From.ID != "9" || got.Press.Data != "b:1" || got.Chat != at(forum, 7, idNumber(id)) || got.Text != "" {
		t.Errorf("got %+v", got)
	}
	must(t, client.Acknowledge(t.Context(), got.Press.ID, strings.Repeat("😀", 300)))
	if notices := tg.Notices(); len(notices) != 1 || notices[0] != strings.Repeat("😀", 99)+"…" {
		t.Errorf("the notices are %q", notices)
	}
}

func TestAGroupBecomesASupergroup(t *testing.T) {
	tg, client := standIn(t)
	tg.Migrate(-5, forum)
	if got := next(t, client); got.Chat.ID != "-5" || got.MovedTo != fmt.Sprint(forum) {
		t.Errorf("got %+v", got)
	}
	if _, err := client.Send(t.Context(), at(-5, 0, 0), hello); neutral(t, err).MovedTo != fmt.Sprint(forum) {
		t.Errorf("got %#v", err)
	}
}

func TestAnUnreadableUpdateBlocksNoOther(t *testing.T) {
	client := oddServer(t, func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"ok":true,"result":[
			{"message":{"text":"/a","chat":"odd"},"update_id":1}, null, 7,
			{"update_id":2,"news":{}},
			{"update_id":3,"message":{"message_id":5,"chat":{"id":6,"type":"private"},"text":"/b","photo":"odd"}}]}`)
	})
	got, err := client.poll(t.Context(), 0, 0)
	want := []update{{id: 1}, {id: 2}, {id: 3, Event: channel.Event{Chat: at(6, 0, 0), Private: true, Text: "/b", Words: "/b"}}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("Poll = %+v, %v", got, err)
	}
}

func TestAFormattedPasteIsReadAsItsText(t *testing.T) {
	got, _ := new(Client).decodeUpdate([]byte(`{"update_id":1,"message":{"chat":{"id":6},"rich_message":{"blocks":[
		{"type":"paragraph","text":[{"type":"bot_command","text":"/review","bot_command":"/review"}," ",{"type":"bold","text":{"type":"italic","text":"this"}}]},
		{"type":"pre","text":"if a {\n\treturn\n}","language":"go"},
		{"type":"list","items":[{"label":"1.","blocks":[{"type":"paragraph","text":{"type":"url","text":"docs","url":"https://example.org"}}]}]},
		{"type":"table","cells":[[{"text":"a"},{"text":"b"}]],"caption":"Sizes"},{"type":"divider"}]}}}`))
	if want := "/review this\nif a {\n\treturn\n}\n1. docs (https://example.org)\n| a | b |\nSizes"; got.Text != want {
		t.Errorf("text = %q, want %q", got.Text, want)
	}
}

func TestPollingRecoversFromAHang(t *testing.T) {
	tg := flowtest.NewTelegram(t)
	tg.Say("/digest")
	behind, err := url.Parse(tg.URL)
	must(t, err)
	var hanging atomic.Bool
	hanging.Store(true)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if hanging.Load() {
			<-t.Context().Done() // as on a dead connection, no answer ever comes
			return
		}
		httputil.NewSingleHostReverseProxy(behind).ServeHTTP(w, r)
	}))
	t.Cleanup(proxy.Close)
	client := connect(t, tg.Token, proxy.URL)
	client.pollGrace = 100 * time.Millisecond
	if _, err := client.poll(t.Context(), 0, 0); !failure(t, err).says("timed out") {
		t.Errorf("got %v", err)
	}
	hanging.Store(false)
	client.pollGrace = time.Minute
	if got := next(t, client); got.Text != "/digest" {
		t.Errorf("got %+v", got)
	}
}

func TestASecondPollerIsNamed(t *testing.T) {
	tg, client := standIn(t)
	older := make(chan error)
	go func() {
		_, err := client.poll(t.Context(), 0, time.Minute)
		older <- err
	}()
	tg.WaitUntil("the first poll", func() bool { return tg.Polls() == 1 })
	_, err := connect(t, tg.Token, tg.URL).poll(t.Context(), 0, 0)
	must(t, err)
	if e := failure(t, <-older); neutral(t, e).Fault != channel.Conflict || neutral(t, e).Permanent() || !strings.Contains(e.Error(), "another program polls") {
		t.Errorf("got %v", e)
	}
}
