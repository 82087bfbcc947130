// Package mute drops the items that the owner never wants to see.
package mute

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"aiflow/flows/digest/internal/terms"
)

// Rules are safe for concurrent use. The zero value mutes nothing.
type Rules struct {
	phrases  []string
	sites    []string
	sources  []string
	patterns []*regexp.Regexp
}

// Parse reads rules of four kinds: a word or phrase, which matches whole words
// whatever their case and accents; "site:example.org", which matches links to
// that site and its subdomains; "from:NAME", which matches feeds and linked hosts of
// that name; and "/a regular expression/", which ignores case.
func Parse(rules []string) (Rules, error) {
	var parsed Rules
	for _, rule := range rules {
		rule = strings.TrimSpace(rule)
		site, isSite := strings.CutPrefix(strings.ToLower(rule), "site:")
		source, isSource := strings.CutPrefix(strings.ToLower(rule), "from:")
		switch {
		case rule == "":
		case isSource:
			if source = nameWords(source); strings.TrimSpace(source) == "" {
				return Rules{}, fmt.Errorf("mute rule %q: name a source, such as from:reddit", rule)
			}
			parsed.sources = append(parsed.sources, source)
		case isSite:
			if site = strings.TrimSpace(site); site == "" || strings.ContainsAny(site, "/: ") {
				return Rules{}, fmt.Errorf("mute rule %q: write a bare host, such as site:example.org", rule)
			}
			parsed.sites = append(parsed.sites, "."+site)
		case len(rule) > 2 && rule[0] == '/' && rule[len(rule)-1] == '/':
			pattern, err := regexp.Compile("(?i)" + rule[1:len(rule)-1])
			if err != nil {
				return Rules{}, fmt.Errorf("mute rule %q: %w", rule, err)
			}
			parsed.patterns = append(parsed.patterns, pattern)
		case strings.TrimSpace(spaced(rule)) == "":
			return Rules{}, fmt.Errorf("mute rule %q has no word; to match symbols, put them between slashes", rule)
		default:
			parsed.phrases = append(parsed.phrases, spaced(rule))
		}
	}
	return parsed, nil
}

// Match reports whether a rule matches the link or one of the texts.
func (r Rules) Match(link string, texts ...string) bool {
	if address, err := url.Parse(link); err == nil {
		host := "." + strings.ToLower(address.Hostname())
		if slices.ContainsFunc(r.sites, func(site string) bool { return strings.HasSuffix(host, site) }) || r.namesSource(host) {
			return true
		}
	}
	return slices.ContainsFunc(texts, r.matchText)
}

// MatchSource reports whether a rule matches a feed's title or host. A rule of several words may
// also match its path, as from:r/golang does.
func (r Rules) MatchSource(title, feedAddress string) bool {
	address, err := url.Parse(feedAddress)
	if err != nil || address.Host == "" {
		return r.namesSource(title)
	}
	whole := nameWords(address.Hostname() + address.Path)
	return r.namesSource(title) || r.namesSource(address.Hostname()) ||
		slices.ContainsFunc(r.sources, func(source string) bool { return strings.Count(source, " ") > 2 && strings.Contains(whole, source) })
}

func (r Rules) namesSource(name string) bool {
	if len(r.sources) == 0 {
		return false
	}
	words := nameWords(name)
	return slices.ContainsFunc(r.sources, func(source string) bool { return strings.Contains(words, source) })
}

// nameWords is spaced, with each label of a host as a word.
func nameWords(name string) string { return spaced(strings.ReplaceAll(name, ".", " ")) }

func (r Rules) matchText(text string) bool {
	if slices.ContainsFunc(r.patterns, func(pattern *regexp.Regexp) bool { return pattern.MatchString(text) }) {
		return true
	}
	if len(r.phrases) == 0 {
		return false
	}
	words := spaced(text)
	return slices.ContainsFunc(r.phrases, func(phrase string) bool { return strings.Contains(words, phrase) })
}

// spaced puts a space on both sides of every word.
func spaced(text string) string {
	return " " + strings.ToLower(strings.Join(slices.Collect(terms.Words(text)), " ")) + " "
}
