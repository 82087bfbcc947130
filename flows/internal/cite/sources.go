package cite

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"sync"

	"aiflow/core/text/snip"
)

// Sources are what one agent may read and has read. They are safe for its
// parallel tool calls. Agents that work at the same time each need a Fork, or
// what they see would depend on timing and a resumed run would go another way.
type Sources struct {
	mu   sync.Mutex
	byID map[string]source
}

// A source is a value whose parts never change, so forks can share them.
type source struct {
	id string
	// address may hold the owner's password. Show url instead.
	address, url string
	// offered is the title that came with the address.
	offered string
	// owners says that the owner wrote the address.
	owners bool
	// pages has an entry for each different text that the address has given.
	pages []*page
}

func (s source) title() string {
	if len(s.pages) > 0 && s.pages[0].Title != "" {
		return s.pages[0].Title
	}
	return cmp.Or(s.offered, s.url)
}

// NewSources returns Sources with nothing to read yet.
func NewSources() *Sources { return &Sources{byID: map[string]source{}} }

// Fork returns a copy that goes its own way.
func (s *Sources) Fork() *Sources {
	s.mu.Lock()
	defer s.mu.Unlock()
	return &Sources{byID: maps.Clone(s.byID)}
}

// Merge adds all that from may read and has read. The order of merges does not
// matter.
func (s *Sources) Merge(from *Sources) {
	for _, other := range from.all() {
		s.add(other)
	}
}

// add says whether the source now has its id, which in rare cases another
// address has taken.
func (s *Sources) add(more source) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	known, ok := s.byID[more.id]
	if !ok {
		s.byID[more.id] = more
		return true
	}
	if identity(known.url) != identity(more.url) {
		return false
	}
	// Each choice is by value, so that it is the same whichever came first.
	if more.owners && !known.owners || more.owners == known.owners && more.address > known.address {
		known.address, known.url, known.owners = more.address, more.url, more.owners
	}
	known.offered = max(known.offered, more.offered)
	known.pages = slices.Concat(known.pages, more.pages)
	slices.SortFunc(known.pages, comparePages)
	known.pages = slices.CompactFunc(known.pages, func(a, b *page) bool { return comparePages(a, b) == 0 })
	s.byID[more.id] = known
	return true
}

func (s *Sources) all() []source {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.SortedFunc(maps.Values(s.byID), func(a, b source) int { return strings.Compare(a.id, b.id) })
}

// find takes an id as a model may write it, or a source's address.
func (s *Sources) find(name string) (source, bool) {
	name = strings.Trim(name, " \t\n[]<>\"'`")
	s.mu.Lock()
	defer s.mu.Unlock()
	if found, ok := s.byID[strings.ToLower(name)]; ok {
		return found, true
	}
	found, ok := s.byID[ID(name)]
	return found, ok && identity(found.url) == identity(name)
}

// ID returns the id of an address: an s and six hexadecimal digits.
func ID(address string) string {
	sum := sha256.Sum256([]byte(identity(address)))
	return "s" + hex.EncodeToString(sum[:3])
}

// identity is what the ways to write one address share.
func identity(address string) string {
	u, err := url.Parse(withScheme(address))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" {
		return address
	}
	return strings.TrimSuffix(strings.ToLower(u.Host)+strings.TrimSuffix(u.Path, "/")+"?"+u.RawQuery, "?")
}

// newSource returns false for anything but a web address.
func newSource(address, title string) (source, bool) {
	u, err := url.Parse(withScheme(address))
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return source{}, false
	}
	u.Fragment = ""
	address = u.String()
	u.User = nil
	return source{id: ID(address), address: address, url: u.String(), offered: snip.Line(title, maxTitleBytes)}, true
}

// Offer makes the addresses in the owner's own text readable. It returns a line
// for each that gives its id, or "" if there is none.
func (s *Sources) Offer(text string) string {
	var lines []string
	for _, id := range s.Given(text) {
		given, _ := s.find(id)
		lines = append(lines, fmt.Sprintf("[%s] %s", id, given.url))
	}
	return strings.Join(lines, "\n")
}

// Given is Offer for code: it returns the ids, in the order of the text.
func (s *Sources) Given(text string) []string {
	var ids []string
	seen := map[string]bool{}
	for _, address := range addresses(text) {
		given, ok := newSource(address, "")
		given.owners = true
		if ok && s.add(given) && !seen[given.id] {
			ids, seen[given.id] = append(ids, given.id), true
		}
	}
	return ids
}

// Allow makes readable an address that a search, a feed or an earlier report
// gave. It returns the id, or "" for what is no web address.
func (s *Sources) Allow(address, title string) string {
	if allowed, ok := newSource(address, title); ok && s.add(allowed) {
		return allowed.id
	}
	return ""
}

// Lookup returns the id of a source that may be read, given as a model may
// write it, or "".
func (s *Sources) Lookup(name string) string {
	if found, ok := s.find(name); ok {
		return found.id
	}
	return ""
}

// ReadSoFar returns a line with the id and title of each page that has been
// read, or "" if there is none.
func (s *Sources) ReadSoFar() string {
	var lines []string
	for _, read := range s.all() {
		if len(read.pages) > 0 {
			lines = append(lines, read.heading())
		}
	}
	return strings.Join(lines, "\n")
}

func (s source) heading() string { return "[" + s.id + "] " + s.title() }

const maxTitleBytes = 200
