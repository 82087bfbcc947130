package notify

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"aiflow/core/guard"
	"aiflow/core/internal/channel"
	"aiflow/core/text/snip"
)

// A service is one address, read.
type service struct {
	format *format
	// server is where it connects to.
	server *url.URL
	send   func(exchange, channel.Message) error
}

func open(address string) (*destination, error) {
	u, err := url.Parse(address)
	if err != nil || strings.Contains(address, "#") {
		return nil, errors.New("its address is not a URL: in a password or a room's name, write # as %23, / as %2F and % as %25")
	}
	d := &destination{address: new(*u)}
	u = fromWebhook(u)
	var read func(*url.URL) (service, error)
	var form string
	switch u.Scheme {
	case "slack":
		read, form = openSlack, "https://hooks.slack.com/services/… or slack://xoxb:TOKEN@CHANNEL"
	case "discord":
		read, form = openDiscord, "https://discord.com/api/webhooks/ID/TOKEN or discord://TOKEN@ID"
	case "ntfy":
		read, form = openNtfy, "ntfy://HOST/TOPIC"
	case "smtp":
		read, form = openMail, "smtp://USER:PASSWORD@HOST:PORT/?from=SENDER&to=RECIPIENT"
	case "matrix":
		read, form = openMatrix, "matrix://:TOKEN@HOST/?rooms=!ROOM:SERVER"
	case "generic", "generic+https", "generic+http":
		read, form = openWebhook, "generic+https://HOST/PATH"
	default:
		return nil, errors.New("its address must start with slack://, discord://, ntfy://, smtp://, matrix:// or, for any other webhook, generic+https://")
	}
	if u.Hostname() == "" {
		return nil, errors.New("its address has no host: the form is " + form)
	}
	if d.service, err = read(u); err != nil {
		return nil, fmt.Errorf("%s; the form is %s", d.scrub(err.Error()), form)
	}
	return d, nil
}

// fromWebhook takes an address as Slack and Discord hand it out.
func fromWebhook(u *url.URL) *url.URL {
	if token, ok := strings.CutPrefix(u.Path, "/services/"); ok && u.Scheme == "https" && u.Host == "hooks.slack.com" {
		return &url.URL{Scheme: "slack", User: url.UserPassword("hook", strings.ReplaceAll(token, "/", "-")), Host: "webhook", RawQuery: u.RawQuery}
	}
	if rest, ok := strings.CutPrefix(u.Path, "/api/webhooks/"); ok && u.Scheme == "https" && (u.Host == "discord.com" || u.Host == "discordapp.com") {
		id, token, _ := strings.Cut(rest, "/")
		return &url.URL{Scheme: "discord", User: url.User(token), Host: id, RawQuery: u.RawQuery}
	}
	return u
}

// scrub returns a library's or a server's words as a short line without any part of the address.
func (d *destination) scrub(text string) string {
	u := d.address
	password, _ := u.User.Password()
	parts := slices.Concat([]string{u.Host, u.Hostname(), u.User.Username(), password}, strings.Split(u.Path, "/"), strings.Split(password, "-"))
	for _, values := range u.Query() {
		parts = append(parts, strings.FieldsFunc(strings.Join(values, ","), func(r rune) bool { return r == ',' || r == ' ' })...)
	}
	slices.SortFunc(parts, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var pairs []string
	for _, part := range parts {
		if len(part) > 3 {
			pairs = append(pairs, part, "…", url.QueryEscape(part), "…", url.PathEscape(part), "…")
		}
	}
	return snip.Start(guard.Line(strings.NewReplacer(pairs...).Replace(text)), 300)
}
