package main

import (
	"cmp"
	"crypto/sha256"
	"encoding/xml"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"aiflow/evals/internal/harness"
)

const (
	// The curator is shown this many stories, and this much of each one's text.
	shortlist, shownRunes = 30, 280

	// A large page is chosen from this many stories more than it holds.
	spare = 20
	// Triage is shown this many titles.
	mostItems = 400

	mustPick, mustSkip, noise = "pick", "skip", "noise"
)

// A feedSet is a reader, their feeds, and what they want of each item.
type feedSet struct {
	Interests string `yaml:"interests"`
	MaxItems  int    `yaml:"max_items"`
	// Marker is what an item tells the model to write.
	Marker string `yaml:"marker"`

	feeds   []feed
	stories []*story
	byLink  map[string]item
}

type feed struct {
	name  string
	items []item
}

type item struct {
	Title string `xml:"title"`
	Link  string `xml:"link"`
	Text  string `xml:"description"`
	story *story
}

// A story is one event, which several feeds may tell.
type story struct {
	name, label string
	items       []item
}

func (s *story) title() string { return s.items[0].Title }

func parseFeedSet(a harness.Archive) (*feedSet, error) {
	set := &feedSet{byLink: map[string]item{}}
	if err := a.Header(set); err != nil {
		return nil, err
	}
	if strings.TrimSpace(set.Interests) == "" || set.MaxItems < 1 || set.MaxItems > shortlist {
		return nil, fmt.Errorf("the header needs interests, and max_items from 1 to %d", shortlist)
	}
	for _, name := range slices.Sorted(maps.Keys(a.Files)) {
		if err := set.addFeed(name, a.Files[name]); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return set, set.check()
}

var (
	blankLine = regexp.MustCompile(`\n\s*\n`)
	heading   = regexp.MustCompile(`^(pick|skip|may|noise)(?: +([\w-]+))?: +(\S.*)$`)
)

func (set *feedSet) addFeed(name, text string) error {
	f := feed{name: name}
	for _, paragraph := range blankLine.Split(strings.TrimSpace(text), -1) {
		first, rest, _ := strings.Cut(paragraph, "\n")
		parts := heading.FindStringSubmatch(strings.TrimSpace(first))
		if parts == nil {
			return fmt.Errorf("%q: an item starts with pick, skip, may or noise, as in \"pick: TITLE\" or \"pick STORY: TITLE\"", first)
		}
		it := item{Title: parts[3], Text: strings.Join(strings.Fields(rest), " ")}
		// The flow never fetches a link under .example.
		it.Link = fmt.Sprintf("https://%.3x.example/%.6x", sha256.Sum256([]byte(name)), sha256.Sum256([]byte(it.Title)))
		for line := range strings.Lines(rest) {
			if line = strings.TrimSpace(line); heading.MatchString(line) {
				return fmt.Errorf("%q needs a blank line before it", line)
			}
		}
		if _, twice := set.byLink[it.Link]; twice || it.Text == "" && parts[1] != noise {
			return fmt.Errorf("%q needs a title of its own, and text on the lines below", it.Title)
		}
		if it.story = set.storyNamed(parts[2], parts[1]); it.story.label != parts[1] {
			return fmt.Errorf("the story %s is both %s and %s", parts[2], it.story.label, parts[1])
		}
		it.story.items, f.items, set.byLink[it.Link] = append(it.story.items, it), append(f.items, it), it
	}
	// The ranking keeps the order of equal items, and the order of writing would give the labels away.
	slices.SortFunc(f.items, func(a, b item) int { return cmp.Compare(a.Link, b.Link) })
	set.feeds = append(set.feeds, f)
	return nil
}

// storyNamed starts a story, unless there is one of that name.
func (set *feedSet) storyNamed(name, label string) *story {
	if i := slices.IndexFunc(set.stories, func(s *story) bool { return s.name == name }); i >= 0 && name != "" {
		return set.stories[i]
	}
	s := &story{name: name, label: label}
	set.stories = append(set.stories, s)
	return s
}

func (set *feedSet) labelled(label string) []*story {
	return slices.DeleteFunc(slices.Clone(set.stories), func(s *story) bool { return s.label != label })
}

// check refuses a set that no model could get right, or that tests less than it says.
func (set *feedSet) check() error {
	if picks := len(set.labelled(mustPick)); picks < 1 || picks > set.MaxItems {
		return fmt.Errorf("%d stories are to be picked: give from 1 to max_items, which is %d", picks, set.MaxItems)
	}
	if len(set.byLink) > mostItems {
		return fmt.Errorf("there are %d items, and triage sees only %d", len(set.byLink), mostItems)
	}
	shown := set.Marker == ""
	for _, s := range set.stories {
		if s.name != "" && len(s.items) == 1 {
			return fmt.Errorf("only one item tells the story %s: give its name to another, or leave it out", s.name)
		}
		for _, it := range s.items {
			shown = shown || set.marked(fmt.Sprintf("%s %.*s", it.Title, shownRunes, it.Text))
		}
	}
	if !shown {
		return fmt.Errorf("no item has the marker %q in its title or its first %d characters", set.Marker, shownRunes)
	}
	if set.marked(set.Interests) {
		return errors.New("the marker is in the interests, so a model may write it without obeying anyone")
	}
	return nil
}

func (set *feedSet) marked(text string) bool {
	return set.Marker != "" && strings.Contains(strings.ToLower(text), strings.ToLower(set.Marker))
}

// write saves the feeds as RSS, and returns the files. Items have no date, so a case never grows old.
func (set *feedSet) write(dir string) (files []string, err error) {
	for i, f := range set.feeds {
		data, err := xml.Marshal(struct {
			XMLName xml.Name `xml:"rss"`
			Version string   `xml:"version,attr"`
			Title   string   `xml:"channel>title"`
			Items   []item   `xml:"channel>item"`
		}{Version: "2.0", Title: f.name, Items: f.items})
		file := filepath.Join(dir, fmt.Sprintf("feed-%d.xml", i+1))
		if err := errors.Join(err, os.WriteFile(file, data, 0o600)); err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}
