package feed

import (
	"net/netip"
	"net/url"
	"path"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"aiflow/core/text/lazy"
)

var (
	redditName  = lazy.Regexp(`(?i)^/?[ru]/[\w+-]+(?:/(?:hot|new|top|rising))?/?(?:\?.*)?$`)
	handleName  = lazy.Regexp(`^@[\pL\pM\pN_.·-]+$`)
	repoName    = lazy.Regexp(`^[A-Za-z\d][A-Za-z\d-]*/[\w.-]+$`)
	bareService = lazy.Regexp(`(?i)^(?:(?:www|old|new|m)\.)?(?:reddit\.com|github\.com|youtube\.com|news\.ycombinator\.com)(?:/|$)`)
)

// Expand returns the address for a short name: hn, r/golang, u/name, @handle on YouTube, owner/name
// on GitHub, or an address without its scheme. It returns anything else as it is.
//
// It goes by form alone, so a name means the same in the shell and in chat. A path that
// ends as a feed or a list does, or that starts with ./, is no name.
func Expand(name string) string {
	switch {
	case strings.HasPrefix(name, "https://"), strings.HasPrefix(name, "http://"):
		return name
	case strings.EqualFold(name, "hn"):
		return hackerNews + "/rss"
	case bareService().MatchString(name):
		return Locate("https://" + name)
	case redditName().MatchString(name):
		return Locate("https://www.reddit.com/" + strings.TrimPrefix(name, "/"))
	case handleName().MatchString(name):
		return youTube + "/" + name
	case repoName().MatchString(name) && !namesDocument(name):
		return Locate("https://github.com/" + name)
	}
	return withScheme(name)
}

// withScheme completes an address that starts with a host: a name under a real top-level domain, or
// an IP address, which seldom has a certificate.
func withScheme(name string) string {
	u, err := url.Parse("//" + name)
	if err != nil || u.User != nil || strings.Contains(name, "://") && !strings.Contains(u.RawQuery, "://") {
		return name
	}
	host := strings.ToLower(u.Hostname())
	if _, err := netip.ParseAddr(host); err == nil {
		return "http://" + name
	}
	labels := strings.Split(host, ".")
	if _, known := publicsuffix.PublicSuffix(labels[len(labels)-1]); known && len(labels) > 1 && !slices.Contains(labels, "") {
		return "https://" + name
	}
	return name
}

func namesDocument(name string) bool {
	return slices.Contains([]string{".xml", ".opml", ".rss", ".atom", ".rdf", ".json"}, strings.ToLower(path.Ext(name)))
}

const hackerNews, youTube = "https://news.ycombinator.com", "https://www.youtube.com"

// Locate returns the feed for a page of Hacker News, Reddit, GitHub or YouTube. For a YouTube
// channel that is known only by name, it returns the page that advertises the feed. It returns any
// other address as it is, and so that of a feed.
func Locate(address string) string {
	u, err := url.Parse(address)
	if err != nil || u.User != nil || u.Port() != "" || u.Scheme != "http" && u.Scheme != "https" {
		return address
	}
	parts := strings.FieldsFunc(u.EscapedPath(), func(r rune) bool { return r == '/' })
	found := ""
	switch host := strings.TrimPrefix(strings.ToLower(u.Host), "www."); {
	case host == "news.ycombinator.com":
		found = hackerNewsFeed(strings.Join(parts, "/"))
	case host == "github.com":
		found = gitHubFeed(parts)
	case within(u, "reddit.com"):
		found = redditFeed(parts, u.Query())
	case within(u, "youtube.com"):
		found = youTubeFeed(parts, u.Query())
	}
	if found == "" {
		return address
	}
	if strings.HasSuffix(address, "#public") {
		found += "#public"
	}
	return found
}

func hackerNewsFeed(page string) string {
	switch page {
	case "", "news":
		return hackerNews + "/rss"
	case "show":
		return hackerNews + "/showrss"
	}
	return ""
}

func gitHubFeed(parts []string) string {
	ownPages := []string{"orgs", "topics", "trending", "collections", "marketplace", "sponsors", "features", "resources", "users", "apps"}
	if len(parts) < 2 || slices.Contains(ownPages, parts[0]) || path.Ext(parts[len(parts)-1]) == ".atom" {
		return ""
	}
	repo := "https://github.com/" + parts[0] + "/" + strings.TrimSuffix(parts[1], ".git")
	switch rest := parts[2:]; {
	case len(rest) == 0, rest[0] == "releases" && !slices.Contains(rest, "download"), rest[0] == "tree":
		return repo + "/releases.atom"
	case rest[0] == "tags", rest[0] == "commits":
		return repo + "/" + strings.Join(rest, "/") + ".atom"
	}
	return ""
}

// redditFeed keeps the part of a query that selects posts or logs in, and not what a share button adds.
func redditFeed(parts []string, query url.Values) string {
	if len(parts) < 2 || namesDocument(parts[len(parts)-1]) {
		return ""
	}
	switch parts[0] = strings.ToLower(parts[0]); parts[0] {
	case "u", "user":
		parts[0] = "user"
	case "r":
		if len(parts) > 2 && parts[2] == "s" { // a share link, which only redirects
			parts = parts[:2]
		}
	default:
		return ""
	}
	parts[1] = strings.ToLower(parts[1])
	for name := range query {
		if !slices.Contains([]string{"t", "sort", "limit", "q", "restrict_sr", "feed", "user"}, name) {
			query.Del(name)
		}
	}
	return strings.TrimSuffix("https://www.reddit.com/"+strings.Join(parts, "/")+"/.rss?"+query.Encode(), "?")
}

func youTubeFeed(parts []string, query url.Values) string {
	const videos = youTube + "/feeds/videos.xml?"
	// From Europe, a page without this leads to a form about cookies.
	const noForm = "?ucbcb=1"
	switch {
	case len(parts) == 0:
	case (parts[0] == "playlist" || parts[0] == "watch") && query.Get("list") != "":
		return videos + "playlist_id=" + url.QueryEscape(query.Get("list"))
	case strings.HasPrefix(parts[0], "@"), strings.HasPrefix(parts[0], "%40"):
		return youTube + "/" + parts[0] + noForm
	case len(parts) == 1:
	case parts[0] == "channel":
		return videos + "channel_id=" + parts[1]
	case parts[0] == "c", parts[0] == "user":
		return youTube + "/" + parts[0] + "/" + parts[1] + noForm
	}
	return ""
}

// Advice says what to do about an address of one of these services that gave no feed, or nothing.
func Advice(address string) string {
	switch u, err := url.Parse(address); {
	case err != nil:
	case within(u, "youtube.com") && !strings.HasPrefix(u.Path, "/feeds/"):
		return "give a channel as @handle or youtube.com/channel/ID, or a playlist's address"
	case within(u, "reddit.com"):
		return "Reddit blocks some servers, and allows others about one request a minute, so follow several subreddits as one feed: r/a+b+c"
	case within(u, "github.com") && strings.HasSuffix(u.Path, "/releases.atom"):
		return "the repository must be public; start the path of a file with ./"
	}
	return ""
}

// Headline is the item's title. For a release on GitHub, which is often a bare "v1.2", it names the repository too.
func (item Item) Headline() string {
	rest, onGitHub := strings.CutPrefix(item.URL, "https://github.com/")
	repo, _, isRelease := strings.Cut(rest, "/releases/tag/")
	if name := path.Base(repo); onGitHub && isRelease && strings.HasPrefix(item.ID, "tag:github.com,") && !strings.Contains(strings.ToLower(item.Title), strings.ToLower(name)) {
		return strings.TrimSpace(name + " " + item.Title)
	}
	return item.Title
}
