package digest

import (
	"slices"

	"aiflow/core/delivery"
	"aiflow/flows/digest/internal/story"
)

// threads returns where a story is discussed, each titled with its feed's name.
func threads(told story.Story) (found []delivery.Source) {
	for _, item := range told.Sources() {
		if item.Comments != "" && !slices.ContainsFunc(found, func(s delivery.Source) bool { return s.URL == item.Comments }) {
			found = append(found, delivery.Source{Title: item.Source, URL: item.Comments})
		}
	}
	return found
}

// commentLinks labels the threads for a reader, but for one that the story's title already leads to.
func commentLinks(told story.Story) (links []delivery.Source) {
	for _, thread := range threads(told) {
		switch lead := told[0]; thread.URL {
		case lead.URL:
		case lead.Comments:
			links = append(links, delivery.Source{Title: "comments", URL: thread.URL})
		default:
			links = append(links, delivery.Source{Title: "comments on " + thread.Title, URL: thread.URL})
		}
	}
	return links
}
