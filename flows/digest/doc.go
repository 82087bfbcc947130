// Package digest turns feeds into a short page of what is new and worth reading.
//
// Code does the cheap work: it fetches, drops what was seen or muted, merges,
// and ranks. The triage agent cuts up to 400 titles down to a shortlist, from which
// the curator agent picks. So the cost does not grow past that with the feeds, and
// the digest still arrives without either.
//
// # Which feeds are read
//
// Only an OPML list that is itself a file may name files. At most 32 feeds are fetched at
// once, of which 3 may be over 2 MiB. Four feeds of up to 2 MiB and one larger are parsed
// at once. A feed that is first found to be over 2 MiB is requested a second time. Requests
// carry If-None-Match and If-Modified-Since, and bodies are kept in the state folder.
//
// A dead feed is reported even by a digest with nothing new. A run started by hand counts
// as having reported it.
//
// # Credentials in a feed's address
//
// xxxxx stands for the password, and for a user, a part of the path or a query value that
// is named as a key or looks like one: a UUID, or 16 letters and digits in a row that do
// not read as words and a number. Messages also hide every other query value, except a
// topic, a format, a small number or a YouTube channel, and number the feeds that then read
// alike.
//
// An item's link loses the feed's credentials, and is left out, with a note, if it needs
// them. If the address ends with #public, only a password or a value named as a key stays
// hidden.
//
// # What is new
//
//   - An item is known by its link less tracking parameters, by its id and by its text, so
//     it needs no date and no id. ?ref= counts as a tracking parameter unless it holds a
//     version, a number or a hash.
//   - An item at a link that its feed has used before is new if two of three things have
//     changed: its id, its title, and its summary together with its date. One change is an
//     edit, and so is any change under the same id.
//   - Delivered items are recorded together with the result. A record lasts while a feed
//     carries the item, and for at least 150 days after.
//   - Items that the curator passed over, on a page with room to spare, rank after all
//     others for 30 days, unless the page has become larger. For those that triage passed
//     over it is 7 days. If only such items are left, nothing is new.
//   - With since, a schedule's window reaches back to that of the first run in which the
//     feed failed.
//   - A new feed with only old items offers its latest 20 for a week.
//   - Items with no date, or one in the future, are never too old.
//
// # One story or two
//
// Items with the same link are one story, which names its other sources. Items from
// different feeds are compared if their titles share half their words, and at least three.
// In doubt they stay apart, since a repeat costs less than a loss.
//
//   - They are one story if the titles are reordered or inflected, or one has a site's name
//     or other words added.
//   - If each title has a word of its own, as "buys" and "acquires" or "passes" and
//     "rejects", they are two, unless the summaries agree. Summaries agree if they mention
//     the titles' subject, share half of what the shorter adds to it, and do not differ in
//     the same words as the titles.
//   - They are two if their numbers or names differ, only one is negated, or they are dated
//     over four days apart.
//
// Two items of one feed are one, whatever their links, if they have:
//
//   - the same title, summary and date. With no summary, the title needs three words.
//   - the same title and summary, which no third item has, and dates under 12 hours apart or none.
//   - the same summary and date, a link or id that no third item has, and the same numbers in
//     their titles.
//
// Words are compared in any script. A retelling in quite different words is left to the
// curator.
//
// # Ranking and curating
//
// Rare words count most. A feed gets a third of the page before any feed gets more.
//
// Triage runs if there are more new stories than the shortlist holds, in one call. Its task has
// at most 32,000 bytes: the interests, the latest 20 votes, the latest 70 deliveries of the week,
// and 120 bytes of each title. [rank.Pool] says which titles. It gets fewer if they do not fit its
// context, or the budget less the curator's share. The ranking fills the places that it leaves.
//
// The curator picks by id, and may read only the shortlisted stories. It may give one feed
// two thirds of the page, or more if the others cannot fill it. For an article, it gets the
// feed's own text if that has 1,500 characters or more, or if the page cannot be read.
// Links to reserved names such as example.org are never fetched.
//
// # Figures
//
// Package figure holds each summary against its story's titles, source names, date and feed text,
// and the article if the curator read it. The reason may also draw on the interests.
package digest
