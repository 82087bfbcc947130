package notify

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"mime"
	"mime/quotedprintable"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/nicholas-fedor/shoutrrr/pkg/services/chat/discord"
	"github.com/nicholas-fedor/shoutrrr/pkg/services/chat/matrix"
	"github.com/nicholas-fedor/shoutrrr/pkg/services/chat/slack"
	"github.com/nicholas-fedor/shoutrrr/pkg/services/email/smtp"
	"github.com/nicholas-fedor/shoutrrr/pkg/services/push/ntfy"
	"github.com/nicholas-fedor/shoutrrr/pkg/services/specialized/generic"
	"github.com/nicholas-fedor/shoutrrr/pkg/types"

	"aiflow/core/internal/channel"
)

func openSlack(u *url.URL) (service, error) {
	cfg, err := slack.CreateConfigFromURL(u)
	if err != nil {
		return service{}, err
	}
	address, header := cfg.Token.WebhookURL(), http.Header{"Content-Type": {"application/json; charset=utf-8"}}
	if cfg.Token.IsAPIToken() {
		address = "https://slack.com/api/chat.postMessage"
		header.Set("Authorization", cfg.Token.Authorization())
	}
	server, err := url.Parse(address)
	return service{slackFormat, server, func(e exchange, m channel.Message) error {
		// The text goes in the message itself: shoutrrr would make an attachment of each line.
		payload := struct {
			slack.MessagePayload
			Unfurl bool `json:"unfurl_links"`
		}{MessagePayload: slack.CreateJSONPayload(cfg, "").(slack.MessagePayload)}
		payload.Text = m.Markup
		body, _ := json.Marshal(payload) // strings always marshal
		reply, err := e.post(http.MethodPost, address, header, bytes.NewReader(body))
		var answer slack.APIResponse
		if err != nil || string(reply) == "ok" || json.Unmarshal(reply, &answer) == nil && answer.Ok {
			return err
		}
		if slices.Contains([]string{"", "ratelimited", "rate_limited", "internal_error", "fatal_error", "service_unavailable", "request_timeout"}, answer.Error) {
			return &channel.Error{Text: cmp.Or(answer.Error, "its answer is not Slack's")}
		}
		return &channel.Error{Fault: channel.Forbidden, Text: answer.Error}
	}}, err
}

func openDiscord(u *url.URL) (service, error) {
	var opened discord.Service
	err := opened.Initialize(u, nil)
	return service{discordFormat, &url.URL{Scheme: "https", Host: "discord.com"}, func(e exchange, m channel.Message) error {
		s := opened
		s.Config, s.HTTPClient = new(*opened.Config), confirmed{e}
		if m.File != nil {
			return s.SendItems([]types.MessageItem{{Text: m.Markup, File: &types.File{Name: m.File.Name, Data: m.File.Data}}}, nil)
		}
		const noPreviews = 1 << 2
		body, _ := json.Marshal(struct { // strings always marshal
			discord.WebhookPayload
			Mentions json.RawMessage `json:"allowed_mentions"`
			Flags    int             `json:"flags"`
		}{discord.WebhookPayload{Content: m.Markup, Username: s.Config.Username, AvatarURL: s.Config.Avatar}, []byte(`{"parse":[]}`), noPreviews})
		s.Config.JSON = true
		return s.Send(string(body), nil)
	}}, err
}

// confirmed has Discord answer once it has stored the message. Otherwise it reports no failure to.
type confirmed struct{ exchange }

func (c confirmed) Do(req *http.Request) (*http.Response, error) {
	query := req.URL.Query()
	query.Set("wait", "true")
	req.URL.RawQuery = query.Encode()
	return c.RoundTrip(req)
}

func openNtfy(u *url.URL) (service, error) {
	var opened ntfy.Service
	err := opened.Initialize(u, nil)
	return service{ntfyFormat, &url.URL{Scheme: opened.Config.Scheme, Host: u.Host}, func(e exchange, m channel.Message) error {
		s := opened
		s.Config = new(*opened.Config)
		s.Config.Title = subject(s.Config.Title, m.Title)
		if m.Silent {
			s.Config.Priority = ntfy.PriorityLow
		}
		if s.Config.DisableTLSVerification {
			e.transport = &http.Transport{Proxy: e.transport.Proxy, DisableKeepAlives: true, TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}
		}
		s.SetHTTPClient(&http.Client{Transport: e})
		return s.Send(strings.TrimPrefix(m.Markup, m.Title+"\n\n"), nil)
	}}, err
}

func openMail(u *url.URL) (service, error) {
	var opened smtp.Service
	err := opened.Initialize(u, nil)
	server := &url.URL{Scheme: "smtp", Host: net.JoinHostPort(u.Hostname(), strconv.Itoa(int(opened.Config.Port)))}
	return service{mailFormat, server, func(_ exchange, m channel.Message) error {
		s := opened
		s.Config = new(opened.Config.Clone())
		s.Config.UseHTML = false
		// shoutrrr writes the subject as it is, and has no other place for the two headers without
		// which servers refuse a long line, or the whole mail.
		domain := s.Config.FromAddress[strings.LastIndex(s.Config.FromAddress, "@")+1:]
		s.Config.Subject = fmt.Sprintf("%s\nContent-Transfer-Encoding: quoted-printable\nMessage-ID: <%s@%s>", subject(s.Config.Subject, m.Title), rand.Text(), domain)
		var body strings.Builder
		encoder := quotedprintable.NewWriter(&body)
		_, err := encoder.Write([]byte(m.Markup))
		if err := cmp.Or(err, encoder.Close()); err != nil {
			return err
		}
		return s.Send(body.String(), nil)
	}}, err
}

// subject returns a header's value: the address's own title, if any, and then the message's.
func subject(own, title string) string {
	return mime.BEncoding.Encode("utf-8", strings.TrimSpace(own+" "+title))
}

func openMatrix(u *url.URL) (service, error) {
	// With no room shoutrrr posts to all that the account has joined, and succeeds if that is none.
	query := u.Query()
	rooms := slices.Concat(query["rooms"], query["room"])
	if slices.Contains(strings.Split(strings.Join(rooms, ","), ","), "") {
		return service{}, errors.New("it names no room")
	}
	var cfg matrix.Config
	err := cfg.SetURL(u)
	server := &url.URL{Scheme: "https", Host: u.Host}
	if cfg.DisableTLS {
		server.Scheme = "http"
	}
	var mu sync.Mutex
	var session *matrix.Service // kept, since each login with a password adds a device
	return service{matrixFormat, server, func(_ exchange, m channel.Message) error {
		mu.Lock()
		defer mu.Unlock()
		if session == nil {
			fresh := &matrix.Service{}
			if err := fresh.Initialize(u, nil); err != nil {
				return matrixError(err)
			}
			session = fresh
		}
		err := matrixError(session.Send(m.Markup, nil))
		if refusal, ok := errors.AsType[*channel.Error](err); ok && refusal.Permanent() {
			session = nil
		}
		return err
	}}, err
}

// matrixError reads the code of a server's refusal, whose type shoutrrr does not export.
func matrixError(err error) error {
	for cause := err; cause != nil; cause = errors.Unwrap(cause) {
		var reply struct{ Errcode string }
		if encoded, _ := json.Marshal(cause); json.Unmarshal(encoded, &reply) != nil || reply.Errcode == "" {
			continue
		}
		refusal := &channel.Error{Fault: channel.Forbidden, Text: reply.Errcode + ": " + cause.Error()}
		if reply.Errcode == "M_LIMIT_EXCEEDED" || reply.Errcode == "M_UNKNOWN" {
			refusal.Fault = channel.Temporary
		}
		return refusal
	}
	return err
}

func openWebhook(u *url.URL) (_ service, err error) {
	var s generic.Service
	if u.Scheme != generic.Scheme {
		if u, err = s.GetConfigURLFromCustom(u); err != nil {
			return service{}, err
		}
	}
	if err := s.Initialize(u, nil); err != nil {
		return service{}, err
	}
	cfg, header := s.Config, http.Header{"Content-Type": {"text/plain; charset=utf-8"}}
	if _, err := s.GetPayload(cfg, types.Params{}); err != nil {
		return service{}, errors.New("template can only be json")
	} else if cfg.Template != "" {
		header.Set("Content-Type", cfg.ContentType)
	}
	for key, values := range u.Query() {
		if name, ok := strings.CutPrefix(key, "@"); ok {
			header.Set(name, values[0])
		}
	}
	return service{webhookFormat, cfg.WebhookURL(), func(e exchange, m channel.Message) error {
		body, err := s.GetPayload(cfg, types.Params{cfg.TitleKey: cmp.Or(cfg.Title, m.Title), cfg.MessageKey: m.Markup})
		if err == nil {
			_, err = e.post(cfg.RequestMethod, cfg.WebhookURL().String(), header, body)
		}
		return err
	}}, nil
}
