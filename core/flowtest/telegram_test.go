package flowtest

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"
)

type tgAnswer struct {
	tgRefusal
	Result json.RawMessage `json:"result"`
}

// tgAsk posts a JSON body. A request that got no answer has the code -1.
func tgAsk(tg *Telegram, method, body string) (answer tgAnswer) {
	response, err := http.Post(tg.URL+"/bot"+tg.Token+"/"+method, "application/json", strings.NewReader(body))
	if err == nil {
		defer response.Body.Close()
		err = json.NewDecoder(response.Body).Decode(&answer)
	}
	if err != nil {
		answer.Code, answer.Description = -1, err.Error()
	}
	return answer
}

func tgAskHTML(tg *Telegram, html string) tgAnswer {
	return tgAsk(tg, "sendMessage", fmt.Sprintf(`{"chat_id":%d,"parse_mode":"HTML","text":%q}`, Owner, html))
}

func TestTelegramRefusesBadHTML(t *testing.T) {
	tg := NewTelegram(t)
	longLink := `<a href="https://example.com/` + strings.Repeat("x", 1000) + `">x</a>`
	for html, want := range map[string]string{
		"hello<p>x</p>":                  `can't parse entities: Unsupported start tag "p" at byte offset 5`,
		"a < b":                          `Unsupported start tag "" at byte offset 2`,
		"<b>x":                           `Can't find end tag corresponding to start tag "b"`,
		"<b>xy</i>":                      `Unmatched end tag at byte offset 5, expected "</b>", found "</i>"`,
		"hello</b>":                      "Unexpected end tag at byte offset 5",
		"hello<b":                        "Unclosed start tag at byte offset 5",
		`<a href="x>y</a>`:               "Unclosed start tag at byte offset 0",
		"<span>x</span>":                 `must have class "tg-spoiler"`,
		"<b> \n\u200b</b>":               "text must be non-empty",
		strings.Repeat("é", 4097):        "message is too long",
		strings.Repeat("<b>x</b>", 4097): "text is too long",
		strings.Repeat(longLink, 10):     "ENTITIES_TOO_LONG",
	} {
		if got := tgAskHTML(tg, html); got.Code != http.StatusBadRequest || !strings.Contains(got.Description, want) {
			t.Errorf("%.40q gave %d %q, want %q", html, got.Code, got.Description, want)
		}
	}
	if sent := tg.Sent(); len(sent) > 0 {
		t.Errorf("%d refused messages arrived", len(sent))
	}
}

func TestTelegramShowsHTMLAsTelegramDoes(t *testing.T) {
	tg := NewTelegram(t)
	for _, c := range []struct{ html, text, links, ignored string }{
		{"&lt;&amp;lt;&#233;&#x41;&quot;&nbsp; & >", `<&lt;éA"&nbsp; & >`, "", ""},
		{`<a href="https://a.b/?x=1&amp;y"><b>l</b></a> <a href='nowhere'>m</a>`, "l m", "https://a.b/?x=1&y", "a"},
		{`<blockquote expandable><pre><code class="language-go">x</code></pre></blockquote>`, "x", "", ""},
		{`<b><code>x</code></b><code><a href="https://a.b">y</a></code>`, "xy", "", "code a"},
		{"<blockquote><blockquote>x</blockquote></blockquote>", "x", "", "blockquote"},
		{strings.Repeat("<b>x</b>", 100) + `<a href="https://a.b">y</a>`, strings.Repeat("x", 100) + "y", "", "a"},
		{strings.Repeat("😀", 4096), strings.Repeat("😀", 4096), "", ""},
	} {
		if got := tgAskHTML(tg, c.html); !got.OK {
			t.Fatalf("%.40q: %s", c.html, got.Description)
		}
		m := tg.Sent()[len(tg.Sent())-1]
		if m.Text != c.text || strings.Join(m.Links, " ") != c.links || strings.Join(m.Ignored, " ") != c.ignored {
			t.Errorf("%.40q shows %.40q, links %q, ignored %q", c.html, m.Text, m.Links, m.Ignored)
		}
	}
}

func TestTelegramRefusesBadCalls(t *testing.T) {
	tg := NewTelegram(t)
	tg.AddChat(-1001000000000, 7)
	tg.Migrate(-5, -1002000000000)
	tg.SetBlocked(9, true)
	tg.SetBlocked(-9, true)
	tgAskHTML(tg, "first")
	first := tg.Wait("first").ID
	for _, c := range []struct{ method, body, want string }{
		{"sendMessage", `{"chat_id":1,"text":"x"}`, "chat not found"},
		{"sendMessage", `{"chat_id":9,"text":"x"}`, "bot was blocked by the user"},
		{"sendMessage", `{"chat_id":-9,"text":"x"}`, "bot was kicked from the group chat"},
		{"sendMessage", `{"chat_id":"-5","text":"x"}`, "upgraded to a supergroup"},
		{"sendMessage", `{"chat_id":-1001000000000,"message_thread_id":1,"text":"x"}`, "message thread not found"},
		{"sendMessage", `{"chat_id":-1001000000000,"message_thread_id":8,"text":"x"}`, "message thread not found"},
		{"sendMessage", `{"chat_id":4242,"text":"x","reply_parameters":{"message_id":5}}`, "message to be replied not found"},
		{"sendMessage", `{"chat_id":4242,"text":"x","reply_markup":{"inline_keyboard":[[{"text":"a","callback_data":"` + strings.Repeat("é", 33) + `"}]]}}`, "BUTTON_DATA_INVALID"},
		{"sendDocument", `{"chat_id":4242}`, "there is no document"},
		{"editMessageText", fmt.Sprintf(`{"chat_id":4242,"message_id":%d,"text":"first"}`, first), "message is not modified"},
		{"editMessageText", `{"chat_id":4242,"message_id":5,"text":"x"}`, "message to edit not found"},
		{"answerCallbackQuery", `{"callback_query_id":"1"}`, "query is too old"},
		{"setMyCommands", `{"commands":[{"command":"feeds add","description":"x"}]}`, "BOT_COMMAND_INVALID"},
		{"setMyCommands", `{"commands":[{"command":"feeds","description":""}]}`, "must be non-empty"},
		{"sendPigeon", `{}`, "Not Found"},
	} {
		if got := tgAsk(tg, c.method, c.body); got.OK || !strings.Contains(got.Description, c.want) {
			t.Errorf("%s %s gave %q, want %q", c.method, c.body, got.Description, c.want)
		}
	}
}

func TestTelegramKeepsUpdatesUntilTheyAreConfirmed(t *testing.T) {
	tg := NewTelegram(t)
	poll := func(body string, want ...string) []tgUpdate {
		t.Helper()
		var updates []tgUpdate
		if err := json.Unmarshal(tgAsk(tg, "getUpdates", body).Result, &updates); err != nil {
			t.Fatal(err)
		}
		if !slices.EqualFunc(updates, want, func(u tgUpdate, text string) bool { return u.Message != nil && u.Message.Text == text }) {
			t.Fatalf("%s gave %+v, want %q", body, updates, want)
		}
		return updates
	}
	id := tg.Say("a")
	tg.Say("b")
	tg.Say("c")
	poll(`{"limit":2}`, "a", "b")
	updates := poll(`{"allowed_updates":["message"]}`, "a", "b", "c")
	poll(fmt.Sprintf(`{"offset":%d}`, updates[1].ID), "b", "c")
	tg.Edit(id, "unheard")
	poll(`{"offset":-1}`, "c")
	poll(`{}`, "c")
	if tg.Pending() != 1 || tg.Polls() != 5 {
		t.Errorf("%d pending after %d polls", tg.Pending(), tg.Polls())
	}
}

func TestTelegramEndsLongPolls(t *testing.T) {
	tg := NewTelegram(t)
	open := func() <-chan tgAnswer {
		answer, before := make(chan tgAnswer, 1), tg.Polls()
		go func() { answer <- tgAsk(tg, "getUpdates", `{"timeout":50}`) }()
		tg.WaitUntil("the poll", func() bool { return tg.Polls() > before })
		return answer
	}
	older, newer := open(), open()
	if got := <-older; got.Code != http.StatusConflict {
		t.Errorf("the older poll got %+v", got)
	}
	tg.SetDown(true)
	if got := <-newer; got.Code != -1 {
		t.Errorf("a server that is down answered %+v", got)
	}
	tg.SetDown(false)
	again := open()
	tg.Say("hello")
	if got := <-again; !strings.Contains(string(got.Result), "hello") {
		t.Errorf("the waiting poll got %+v", got)
	}
}

func TestTelegramLimitsTheRate(t *testing.T) {
	tg := NewTelegram(t)
	tg.AddChat(-5)
	tg.SetRateLimited(true)
	for range 21 {
		if got := tgAsk(tg, "sendMessage", `{"chat_id":-5,"text":"x"}`); !got.OK {
			if got.Code != http.StatusTooManyRequests || got.Parameters.RetryAfter < 1 || len(tg.Sent()) < 3 {
				t.Errorf("after %d messages: %+v", len(tg.Sent()), got)
			}
			return
		}
	}
	t.Error("a group took 21 messages at once")
}

func TestTelegramTakesFormsOverTLS(t *testing.T) {
	tg := NewTelegramTLS(t)
	cert, err := os.ReadFile(strings.TrimPrefix(tg.Env()[3], "SSL_CERT_FILE="))
	if err != nil {
		t.Fatal(err)
	}
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(cert)
	client := http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}}}
	response, err := client.PostForm(tg.URL+"/bot"+tg.Token+"/sendMessage", url.Values{"chat_id": {"4242"}, "text": {"a <b>"}})
	if err != nil {
		t.Fatal(err)
	}
	response.Body.Close()
	if m := tg.Wait("a <b>"); m.Chat != Owner || m.HTML != "" {
		t.Errorf("got %+v", m)
	}
}
