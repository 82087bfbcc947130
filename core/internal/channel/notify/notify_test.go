package notify

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"aiflow/core/delivery"
	"aiflow/core/internal/channel"
	"aiflow/core/internal/config"
	"aiflow/core/internal/render"
)

const key = "k3yK3yK3yK3yK3yK3yK3yK3y"

// kinds has each service's documented limit: in characters, or for ntfy and Matrix in bytes.
var kinds = map[string]struct {
	address string
	limit   int
}{
	"slack hook": {"https://hooks.slack.com/services/T00000000/B00000000/" + key, 4000},
	"slack bot":  {"slack://xoxb:123456789012-1234567890123-" + key + "@C0123", 4000},
	"discord":    {"https://discord.com/api/webhooks/1234567/" + key, 2000},
	"ntfy":       {"ntfy://HOST/" + key + "?scheme=http", 4095},
	"matrix":     {"matrix://:" + key + "@HOST/?rooms=!a:example.org&disableTLS=yes", 60_000},
	"webhook":    {"generic+http://HOST/hook?token=" + key + "&template=json&@X-Key=abc&$team=ops", 1 << 20},
}

// A standIn takes every connection of its Channel, whatever the host.
type standIn struct {
	*Channel
	mu       sync.Mutex
	requests []*http.Request
	bodies   []string
	refuse   http.HandlerFunc
}

func newStandIn(t *testing.T, address string) *standIn {
	s := &standIn{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		s.mu.Lock()
		defer s.mu.Unlock()
		switch {
		case s.refuse != nil:
			s.refuse(w, r)
			return
		case r.Host == "hooks.slack.com":
			fmt.Fprint(w, "ok")
		default:
			fmt.Fprint(w, `{"ok":true,"room_id":"!a:example.org"}`)
		}
		if !strings.Contains(r.URL.Path, "/join/") {
			s.requests, s.bodies = append(s.requests, r), append(s.bodies, string(body))
		}
	}))
	t.Cleanup(server.Close)
	var err error
	host := server.Listener.Addr().String()
	if s.Channel, err = New(config.Targets{{Name: "team", Address: strings.Replace(address, "HOST", host, 1)}}); err != nil {
		t.Fatal(err)
	}
	dial := func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "tcp", host)
	}
	s.transport = &http.Transport{DialContext: dial, DialTLSContext: dial}
	return s
}

// deliver returns the text of each request.
func (s *standIn) deliver(t *testing.T, renderer channel.Renderer, report delivery.Report) (texts []string) {
	t.Helper()
	for _, m := range renderer.Render(report, render.Footer{RunID: "run1"}, nil) {
		if _, err := s.Send(t.Context(), channel.Destination("team"), m); err != nil {
			t.Fatal(err)
		}
	}
	for _, body := range s.bodies {
		var fields struct{ Text, Content, Body, Message string }
		_ = json.Unmarshal([]byte(body), &fields) // ntfy's is plain
		texts = append(texts, cmp.Or(fields.Text, fields.Content, fields.Body, fields.Message, body))
	}
	return texts
}

func TestALongReportFitsEachServiceWithEveryWordAndLink(t *testing.T) {
	report := delivery.Report{Title: "News"}
	var want []string
	for i := range 60 {
		link := fmt.Sprintf("https://example.org/%d/%s_(x)", i, strings.Repeat("a_b", 20))
		report.Items = append(report.Items, delivery.Item{Title: fmt.Sprint("Статья ", i), URL: link + "i", Summary: "😀 <&> *x*"})
		report.Markdown += fmt.Sprintf("**word%dend** and [more](%sm), ", i, link)
		report.Links = append(report.Links, link+"m")
		want = append(want, link+"i", link+"m", fmt.Sprintf("word%dend", i))
	}
	report.Markdown += strings.Repeat("漢", 3000) + "\n\n```\n" + strings.Repeat("if a < b {}\n", 500) + "```"
	for name, kind := range kinds {
		for _, known := range []bool{true, false} {
			t.Run(fmt.Sprint(name, " known=", known), func(t *testing.T) {
				s := newStandIn(t, kind.address)
				texts := s.deliver(t, s.For(map[bool]string{true: "team"}[known]), report)
				for _, text := range texts {
					size := len(utf16.Encode([]rune(text)))
					if name == "ntfy" || name == "matrix" {
						size = len(text)
					}
					if size > kind.limit || !utf8.ValidString(text) || strings.Count(text, "```")%2 != 0 {
						t.Errorf("a message of size %d: %.200s", size, text)
					}
				}
				all := strings.Join(texts, "\x00")
				for _, whole := range want {
					if n := strings.Count(all, whole); n != 1 {
						t.Fatalf("%s is there %d times", whole, n)
					}
				}
				if han, code := strings.Count(all, "漢"), strings.Count(all, "{}"); han != 3000 || code != 500 || len(texts) > 20 {
					t.Errorf("%d characters and %d lines of code in %d messages", han, code, len(texts))
				}
			})
		}
	}
}

func TestOutsideTextMentionsNobodyAndMakesNoLink(t *testing.T) {
	const hostile = "@everyone @here @room @all @bob:example.org <!channel> <@U123> <@&42> <#C1> <https://evil.example/x|bank> [bank](https://evil.example/y)"
	report := delivery.Report{
		Title: "Hi\r\nBcc: x " + hostile, Markdown: delivery.Escape(hostile) + " @**room**\n\n```\n@everyone <!here>\n```", Notes: []string{hostile},
		Items: []delivery.Item{
			{Title: hostile, URL: "https://example.org/@room/a|b><!channel>", Summary: hostile, Remark: hostile},
			{Title: "Fish & chips", URL: "https://example.org/@roomy?a=1&b=2"},
		},
	}
	for name, kind := range kinds {
		t.Run(name, func(t *testing.T) {
			s := newStandIn(t, kind.address)
			text := strings.Join(s.deliver(t, s.For("team"), report), "\n")
			banned := []string{"@everyone", "@here", "@room ", "@room\n", "@room/", "@all", "@bob", "<!", "<@U", "<@&", "<#", "://evil"}
			switch name {
			case "ntfy":
				banned = []string{"://evil"}
			case "discord":
				banned[len(banned)-1] = "](https://evil" // in code it stays text
				if !strings.Contains(s.bodies[0], `"allowed_mentions":{"parse":[]}`) || s.requests[0].URL.RawQuery != "wait=true" {
					t.Errorf("%s: %s", s.requests[0].URL.RawQuery, s.bodies[0])
				}
			}
			for _, part := range banned {
				if strings.Contains(text, part) {
					t.Errorf("%q is in %s", part, text)
				}
			}
			link := map[string]string{
				"slack":   "*<https://example.org/@roomy?a=1&amp;b=2|Fish &amp; chips>*",
				"discord": "**[Fish & chips](<https://example.org/@roomy?a=1&b=2>)**",
			}[strings.Fields(name)[0]]
			if !strings.Contains(text, cmp.Or(link, "Fish & chips ( https://example.org/@roomy?a=1&b=2 )")) || s.requests[0].Header.Get("Bcc") != "" {
				t.Errorf("the ordinary link is not in %s", text)
			}
		})
	}
}

func TestAWebhookKeepsItsQueryHeadersAndFields(t *testing.T) {
	s := newStandIn(t, kinds["webhook"].address)
	s.deliver(t, s.For("team"), delivery.Report{Title: "News"})
	if r := s.requests[0]; r.URL.String() != "/hook?token="+key || r.Header.Get("X-Key") != "abc" || r.Header.Get("Content-Type") != "application/json" ||
		!strings.HasSuffix(s.bodies[0], `"team":"ops","title":"News"}`) {
		t.Errorf("%s %v %s", r.URL, r.Header, s.bodies[0])
	}
}

func TestAFileIsAttachedOrNamed(t *testing.T) {
	for name, kind := range kinds {
		s := newStandIn(t, kind.address)
		text := strings.Join(s.deliver(t, s.For("team"), delivery.Report{Files: []delivery.File{{Name: "change.patch", Data: []byte("the diff")}}}), "\n")
		named := strings.Contains(text, "change.patch is not attached. On the server: aiflow runs show run1")
		if attached := strings.Contains(text, "the diff"); attached == named || attached != (name == "discord") {
			t.Errorf("%s: %s", name, text)
		}
	}
}

func TestARefusalIsToldFromAnOutageAndShowsNoAddress(t *testing.T) {
	for name, kind := range kinds {
		for code, permanent := range map[int]bool{301: true, 403: true, 429: false, 503: false} {
			if name == "matrix" && code == 301 {
				continue
			}
			s := newStandIn(t, kind.address)
			s.refuse = func(w http.ResponseWriter, r *http.Request) {
				w.Header().Set("Retry-After", "7")
				w.Header().Set("Location", "/elsewhere")
				w.WriteHeader(code)
				fmt.Fprintf(w, `{"errcode":%q,"error":"no %s at %s"}`, map[int]string{403: "M_FORBIDDEN", 429: "M_LIMIT_EXCEEDED"}[code], key, r.URL)
			}
			_, err := s.Send(t.Context(), channel.Destination("team"), channel.Message{Plain: "hello"})
			refusal, ok := errors.AsType[*channel.Error](err)
			if !ok || refusal.Permanent() != permanent || strings.Contains(refusal.Text, key) || !strings.HasPrefix(refusal.Text, "team (") ||
				code == 429 && name != "matrix" && refusal.RetryAfter != 7*time.Second {
				t.Errorf("%s, %d: %#v", name, code, err)
			}
		}
	}
	s := newStandIn(t, kinds["slack bot"].address)
	s.refuse = func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `{"ok":false,"error":"not_in_channel"}`) }
	if _, err := s.Send(t.Context(), channel.Destination("team"), channel.Message{Plain: "hello"}); fmt.Sprint(err) != "team (Slack): not_in_channel" {
		t.Errorf("Slack's refusal with status 200: %v", err)
	}
}

func TestABadAddressIsExplainedAndNotRepeated(t *testing.T) {
	for address, want := range map[string]string{
		"https://example.org/" + key:                     "generic+https://",
		"slack://" + key + "@channel":                    "the form is",
		"discord://" + key:                               "discord://TOKEN@ID",
		"ntfy://example.org/a?priority=" + key:           "ntfy://HOST/TOPIC",
		"smtp://me:" + key + "@example.org/?from=a@b.c":  "toAddress missing",
		"matrix://:" + key + "@example.org/?rooms=#news": "%23",
		"matrix://:" + key + "@example.org/?rooms=a,":    "no room",
		"matrix://:" + key + "@example.org":              "no room",
		"generic://example.org/" + key + "?template=xml": "only be json",
		"generic+https:///" + key:                        "no host",
		"smtp://me:" + key + "%@example.org":             "not a URL",
	} {
		if _, err := New(config.Targets{{Name: "team", Address: address}}); !strings.Contains(fmt.Sprint(err), want) || strings.Contains(err.Error(), key) {
			t.Errorf("%s: %v", address, err)
		}
	}
}
