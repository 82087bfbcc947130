package telegram

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"aiflow/core/flowtest"
	"aiflow/core/internal/channel"
	"aiflow/core/internal/config"
)

const (
	token = "123456:a-secret-for-tests"
	forum = -1001000000001
)

var (
	owner = at(flowtest.Owner, 0, 0)
	hello = channel.Message{Markup: "<b>hello</b>", Plain: "hello"}
)

func at(chat int64, thread, replyTo int) channel.Address {
	return channel.Address{Channel: Name, ID: idText(chat), Thread: idText(thread), ReplyTo: idText(replyTo)}
}

// neutral returns an error as the rest of aiflow sees it.
func neutral(t *testing.T, err error) *channel.Error {
	t.Helper()
	e, ok := errors.AsType[*channel.Error](err)
	if !ok || e.Error() != err.Error() {
		t.Fatalf("%v is no channel.Error with the same text", err)
	}
	return e
}

func connect(t *testing.T, token, url string) *Client {
	t.Helper()
	cfg, err := config.Load(config.Source{Env: []string{"HOME=" + t.TempDir(), "TELEGRAM_BOT_TOKEN=" + token}})
	must(t, err)
	client, err := New(token, url, cfg.Mask)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(client.CloseIdle)
	return client
}

func standIn(t *testing.T) (*flowtest.Telegram, *Client) {
	t.Helper()
	tg := flowtest.NewTelegram(t)
	return tg, connect(t, tg.Token, tg.URL+"/")
}

// oddServer is for answers that Telegram itself would not give.
func oddServer(t *testing.T, handle http.HandlerFunc) *Client {
	t.Helper()
	server := httptest.NewServer(handle)
	t.Cleanup(server.Close)
	return connect(t, token, server.URL)
}

func failure(t *testing.T, err error) *Error {
	t.Helper()
	e, ok := errors.AsType[*Error](err)
	if !ok {
		t.Fatalf("got %v, want an *Error", err)
	}
	return e
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestNewRefusesBadSettingsWithoutEchoingThem(t *testing.T) {
	for _, c := range []struct{ token, url, want string }{
		{"", "", "TELEGRAM_BOT_TOKEN"},
		{token + "\r", "", "TELEGRAM_BOT_TOKEN"},
		{"123456: a-secret", "", "TELEGRAM_BOT_TOKEN"},
		{"“" + token + "”", "", "TELEGRAM_BOT_TOKEN"},
		{token, "example.com/bot" + token, "TELEGRAM_API_URL"},
	} {
		if _, err := New(c.token, c.url, strings.Clone); err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("New(%q, %q) gave %v", c.token, c.url, err)
		}
	}
}

func TestOnlyALoopbackServerGoesUnpaced(t *testing.T) {
	for url, want := range map[string]bool{"": true, "https://example.com": true, "http://127.0.0.1:1": false, "http://[::1]": false, "http://localhost": false} {
		if got := connect(t, token, url).limiter.paced; got != want {
			t.Errorf("%q: paced is %t", url, got)
		}
	}
}

func TestNoErrorHoldsTheToken(t *testing.T) {
	for name, handle := range map[string]http.HandlerFunc{
		"error page": func(w http.ResponseWriter, r *http.Request) { http.Error(w, r.URL.Path, http.StatusForbidden) },
		"description": func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprintf(w, `{"ok":false,"error_code":500,"description":"%s %s"}`, r.URL.Path, url.QueryEscape(r.URL.Path))
		},
		"redirect": func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, r.URL.Path, http.StatusFound) },
		"result":   func(w http.ResponseWriter, r *http.Request) { fmt.Fprintf(w, `{"ok":true,"result":%q}`, r.URL.Path) },
		"hang-up":  func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	} {
		client := oddServer(t, handle)
		_, sendErr := client.Send(t.Context(), owner, hello)
		_, pollErr := client.poll(t.Context(), 0, 0)
		for _, err := range []error{sendErr, pollErr} {
			if e := failure(t, err); neutral(t, e).Permanent() || strings.Contains(fmt.Sprintf("%v %#v", e, e), "secret") {
				t.Errorf("%s: %#v", name, e)
			}
		}
	}
}

func TestErrorsNameTheNextStep(t *testing.T) {
	tg, client := standIn(t)
	tg.SetBlocked(7, true)
	tg.SetBlocked(-7, true)
	tg.Fail("sendMessage", 1, flowtest.TelegramFault{Status: http.StatusBadGateway})
	for _, c := range []struct {
		client    *Client
		chat      int64
		permanent bool
		want      string
	}{
		{client, flowtest.Owner, false, "try again later"},
		{client, 7, true, "unblock the bot"},
		{client, -7, true, "add the bot to the chat"},
		{client, 8, true, "send /start"},
		{connect(t, token, tg.URL), flowtest.Owner, false, "TELEGRAM_BOT_TOKEN"},
		{connect(t, "no-colon", tg.URL), flowtest.Owner, false, "TELEGRAM_BOT_TOKEN"},
	} {
		_, err := c.client.Send(t.Context(), at(c.chat, 0, 0), hello)
		if e := failure(t, err); neutral(t, e).Permanent() != c.permanent || !strings.Contains(e.Error(), c.want) {
			t.Errorf("got %q, permanent %t; want %q, %t", e, neutral(t, e).Permanent(), c.want, c.permanent)
		}
	}
}

func TestChecksForDoctor(t *testing.T) {
	tg, client := standIn(t)
	if name, err := client.Name(t.Context()); err != nil || name != flowtest.BotName {
		t.Errorf("Me = %q, %v", name, err)
	}
	must(t, client.CheckChat(t.Context(), owner))
	if e := failure(t, client.CheckChat(t.Context(), at(8, 0, 0))); neutral(t, e).Fault != channel.UnknownChat {
		t.Error(e)
	}
	must(t, client.CheckReceiving(t.Context()))
	tg.SetWebhook("https://example.com/" + tg.Token)
	if err := client.CheckReceiving(t.Context()); err == nil || !strings.Contains(err.Error(), "webhook") || strings.Contains(err.Error(), tg.Token) {
		t.Errorf("CheckReceiving = %v", err)
	}
	if _, err := client.poll(t.Context(), 0, 0); !strings.Contains(failure(t, err).Error(), "a webhook takes") {
		t.Error(err)
	}
}

func TestSetMenuFitsDescriptions(t *testing.T) {
	tg, client := standIn(t)
	must(t, client.SetMenu(t.Context(), []channel.Command{{Name: "digest", Description: strings.Repeat("é", 300)}, {Name: "help", Description: " "}}))
	if want := map[string]string{"digest": strings.Repeat("é", 255) + "…", "help": "help"}; !maps.Equal(tg.Commands(), want) {
		t.Errorf("the menu is %q", tg.Commands())
	}
}

func TestCancellingIsNoFaultOfTelegrams(t *testing.T) {
	_, client := standIn(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := client.Send(ctx, owner, hello); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
