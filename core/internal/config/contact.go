package config

import (
	"errors"
	"net/mail"
	"net/url"
	"strings"
)

// A Contact is an e-mail or web address at which a site can reach the owner. Wikimedia asks for
// that of whoever runs a program, so there is no default.
type Contact string

// UserAgent has the form that Wikimedia's policy gives.
func (c Contact) UserAgent(version string) string {
	if c == "" {
		return "aiflow/" + version
	}
	return "aiflow/" + version + " (" + string(c) + ")"
}

func (c Contact) check() error {
	text := string(c)
	_, notMail := mail.ParseAddress(text)
	site, err := url.Parse(text)
	isSite := err == nil && Address(text).check() == nil && site.User == nil
	if !isSite && notMail != nil || strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune("();<>", r) }) {
		return errors.New("expected one e-mail address, or a web address that starts with https://, in ASCII and without spaces or brackets")
	}
	return nil
}
