package story

import (
	"cmp"
	"slices"
)

// A title is compared only with the latest few that share one of its rarest
// words, which keeps the cost of Merge linear.
const (
	rareWords = 4
	latest    = 12
)

// A Story is one event, as told by one or more items. The first item leads it.
type Story []Item

// ID names the story for as long as its first item leads it.
func (s Story) ID() string { return s[0].Keys[0] }

// Keys returns the keys of all its items.
func (s Story) Keys() []string {
	var keys []string
	for _, item := range s {
		keys = append(keys, item.Keys...)
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// Sources returns the first item from each of its feeds.
func (s Story) Sources() []Item {
	if len(s) == 1 {
		return s
	}
	found := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(s), func(item Item) bool {
		again := found[item.Feed]
		found[item.Feed] = true
		return again
	})
}

// Merge puts each item in one story, and keeps the order of both. Items are of
// one story if they share a key, or if they come from different feeds and one
// title retells the other. In doubt it keeps them apart: a repeat costs the reader
// less than a loss.
func Merge(items []Item) []Story {
	m := merger{
		items:     items,
		headlines: make([]headline, len(items)),
		storyOf:   make([]int, len(items)),
		byKey:     make(map[string]int, 2*len(items)),
		byWord:    map[string][]int{},
		uses:      map[string]int{},
	}
	for i, item := range items {
		m.headlines[i] = newHeadline(item)
		for _, word := range m.headlines[i].words {
			m.uses[word]++
		}
	}
	for i := range items {
		m.place(i)
	}
	stories := make([]Story, len(m.members))
	for i, item := range items {
		stories[m.storyOf[i]] = append(stories[m.storyOf[i]], item)
	}
	return stories
}

// A merger knows items and stories by their index.
type merger struct {
	items     []Item
	headlines []headline
	storyOf   []int
	members   [][]int
	byKey     map[string]int
	byWord    map[string][]int
	uses      map[string]int
}

func (m *merger) place(i int) {
	rare := m.rarest(m.headlines[i].words)
	story, found := m.find(i, rare)
	if !found {
		story = len(m.members)
		m.members = append(m.members, nil)
	}
	m.storyOf[i] = story
	m.members[story] = append(m.members[story], i)
	for _, key := range m.items[i].Keys {
		m.byKey[key] = story
	}
	for _, word := range rare {
		m.byWord[word] = append(m.byWord[word], i)
	}
}

// rarest leaves out the words that no other title has.
func (m *merger) rarest(words []string) []string {
	rare := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return m.uses[word] < 2 })
	slices.SortStableFunc(rare, func(a, b string) int { return cmp.Compare(m.uses[a], m.uses[b]) })
	return rare[:min(len(rare), rareWords)]
}

func (m *merger) find(i int, rare []string) (story int, found bool) {
	for _, key := range m.items[i].Keys {
		if story, found := m.byKey[key]; found {
			return story, true
		}
	}
	for _, word := range rare {
		others := m.byWord[word]
		for _, other := range others[max(0, len(others)-latest):] {
			if m.headlines[i].retells(m.headlines[other]) && m.fits(i, m.storyOf[other]) {
				return m.storyOf[other], true
			}
		}
	}
	return 0, false
}

// fits asks the story's other items too, so that a vague title does not join
// two precise ones. A feed that uses a title again has something new to say.
func (m *merger) fits(i, story int) bool {
	members := m.members[story]
	return !slices.ContainsFunc(members[:min(len(members), latest)], func(member int) bool {
		theirs, ours := m.headlines[member], m.headlines[i]
		return m.items[member].Feed == m.items[i].Feed || theirs.resembles(ours) && theirs.contradicts(ours)
	})
}
