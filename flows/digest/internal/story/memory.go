package story

import (
	"net/url"
	"slices"
	"time"
)

// A Mark is what one feed last said of an item, kept to tell an edit of it from
// a new item at the same link. Each string is a Key, or empty.
type Mark struct {
	Link    string `json:"link,omitempty"`
	GUID    string `json:"guid,omitempty"`
	Title   string `json:"title,omitempty"`
	Summary string `json:"summary,omitempty"`
	// Ref is the link's ref parameter, which names a referrer on most sites and a
	// branch on some.
	Ref       string    `json:"ref,omitempty"`
	Published time.Time `json:"published,omitzero"`
}

// Mark returns the item's mark. Identify must have seen the item.
func (item Item) Mark() Mark {
	mark := Mark{Link: item.Link, GUID: item.GUID, Title: Key(item.Title), Published: item.Published}
	if item.Summary != "" {
		mark.Summary = Key(item.Summary)
	}
	if address, err := url.Parse(item.URL); err == nil && address.Query().Has("ref") {
		mark.Ref = Key(address.Query().Get("ref"))
	}
	return mark
}

// Marks returns a mark for each of the story's feeds.
func (s Story) Marks() map[string]Mark {
	marks := map[string]Mark{}
	for _, item := range s.Sources() {
		marks[item.Feed] = item.Mark()
	}
	return marks
}

// follows reports whether a feed has put a new item at the link of an earlier
// one. That takes two of three changes: its id, its title, and its text together
// with its date. Any one of them is an edit.
func (m Mark) follows(earlier Mark) bool {
	differ := func(a, b string) bool { return a != "" && b != "" && a != b }
	id := differ(m.GUID, earlier.GUID) || differ(m.Ref, earlier.Ref)
	if !id && m.GUID != "" && m.GUID == earlier.GUID {
		return false
	}
	title := m.Title != earlier.Title
	text := !m.Published.Equal(earlier.Published) && (m.Summary != earlier.Summary || m.Summary == "")
	return id && (title || text) || title && text
}

// A Memory recognises the items of stories that were added to it. Once they all
// are, it is safe for concurrent use.
type Memory struct {
	byKey  map[string]string
	byLink map[place][]marked
}

type place struct{ feed, link string }

type marked struct {
	Mark
	id string
}

// NewMemory returns an empty Memory.
func NewMemory() Memory {
	return Memory{byKey: map[string]string{}, byLink: map[place][]marked{}}
}

// Add takes a story's Keys and Marks, and the id that Find is to give for it.
func (m Memory) Add(id string, keys []string, marks map[string]Mark) {
	for _, key := range keys {
		m.byKey[key] = id
	}
	for feed, mark := range marks {
		if mark.GUID != "" {
			m.byKey[mark.GUID] = id
		}
		if mark.Link != "" {
			at := place{feed, mark.Link}
			m.byLink[at] = append(m.byLink[at], marked{mark, id})
		}
	}
}

// Find returns the id of the item's story, or nothing if the item is new.
func (m Memory) Find(item Item) string {
	for _, key := range item.Keys {
		if id := m.byKey[key]; id != "" && key != item.Link {
			return id
		}
	}
	if !slices.Contains(item.Keys, item.Link) {
		return ""
	}
	earlier := m.byLink[place{item.Feed, item.Link}]
	if len(earlier) == 0 {
		return m.byKey[item.Link]
	}
	mark := item.Mark()
	if i := slices.IndexFunc(earlier, func(e marked) bool { return !mark.follows(e.Mark) }); i >= 0 {
		return earlier[i].id
	}
	return ""
}
