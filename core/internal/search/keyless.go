package search

import (
	"bytes"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/PuerkitoBio/goquery"

	"aiflow/core/internal/fetch"
	"aiflow/core/text/snip"
)

const setAService = "set SEARXNG_URL, BRAVE_API_KEY or TAVILY_API_KEY for a search that does not block servers"

func duckDuckGo(base string) backEnd {
	ask := func(query string) fetch.Call {
		return fetch.Call{
			Gap:    time.Second, // a burst gets the server blocked
			Method: http.MethodPost, URL: endpoint(base, "/html", nil) + "/", Body: []byte(url.Values{"q": {query}}.Encode()),
			Header: http.Header{"Content-Type": {"application/x-www-form-urlencoded"}},
		}
	}
	return backEnd{name: "DuckDuckGo", atOnce: 1, ask: ask, read: readDuckDuckGo}
}

// readDuckDuckGo looks for results first, since they may be about challenges.
func readDuckDuckGo(reply fetch.Reply) ([]Hit, error) {
	page, err := goquery.NewDocumentFromReader(bytes.NewReader(reply.Body))
	if err != nil {
		return nil, fmt.Errorf("parse the results: %w", err)
	}
	var hits []Hit
	links := page.Find("div.web-result a.result__a")
	for _, link := range links.EachIter() {
		if address := destination(link.AttrOr("href", "")); address != "" {
			hits = append(hits, Hit{URL: address, Title: link.Text(), Snippet: link.Closest("div.web-result").Find(".result__snippet").Text()})
		}
	}
	switch {
	case links.Length() > 0:
		return hits, nil
	case reply.Status == http.StatusAccepted || reply.Status == http.StatusForbidden ||
		page.Find(`form#challenge-form, [class*="anomaly-modal"]`).Length() > 0:
		return nil, blocked("blocked by a challenge page; " + setAService)
	case reply.Status == http.StatusTooManyRequests:
		return nil, blocked("HTTP 429: blocked for too many searches; " + setAService)
	case reply.Refusal() != nil:
		return nil, reply.Refusal()
	case page.Find(".no-results, .result--no-result").Length() == 0:
		return nil, passing("its page has neither results nor word that there are none, so it may have blocked this server; " + setAService)
	}
	return nil, nil
}

// destination unwraps DuckDuckGo's redirect. It is empty for an advert.
func destination(href string) string {
	u, err := url.Parse(href)
	if err == nil && u.Path == "/l/" && u.Query().Has("uddg") {
		u, err = url.Parse(u.Query().Get("uddg"))
	}
	if err != nil || u.Path == "/y.js" {
		return ""
	}
	return u.String()
}

func wikipedia(base string, hasContact bool) backEnd {
	const path = "/w/api.php"
	ask := func(query string) fetch.Call {
		const longestQuery = 300
		return fetch.Call{URL: endpoint(base, path, url.Values{
			"action": {"query"}, "format": {"json"}, "list": {"search"},
			"srsearch": {fmt.Sprintf("%.*s", longestQuery, query)}, "srlimit": {strconv.Itoa(maxHits)},
		})}
	}
	advice := setAService
	if !hasContact {
		advice = "set AIFLOW_CONTACT to your e-mail or web address, since it limits callers who give none"
	}
	// Wikimedia's robot policy allows one request at a time without a login.
	return backEnd{name: "Wikipedia", atOnce: 1, ask: ask, read: func(reply fetch.Reply) ([]Hit, error) {
		var body struct {
			Error struct{ Code string }
			Query struct {
				Search []struct{ Title, Snippet string }
			}
		}
		switch err := decode(reply, &body); {
		case reply.Status == http.StatusForbidden:
			return nil, blocked("HTTP 403: it refuses this server; " + advice)
		case reply.Status == http.StatusTooManyRequests:
			return nil, passing("HTTP 429: too many searches; " + advice)
		case err != nil:
			return nil, err
		case body.Error.Code == "ratelimited":
			return nil, block{"the search was refused as ratelimited; " + advice, time.Now().Add(usualWait)}
		case body.Error.Code != "":
			return nil, passing("the search was refused: " + snip.Line(body.Error.Code, maxTitleRunes))
		case body.Query.Search == nil:
			return nil, errStrangeReply
		}
		site := strings.TrimSuffix(endpoint(base, path, nil), path)
		var hits []Hit
		for _, r := range body.Query.Search {
			snippet, err := goquery.NewDocumentFromReader(strings.NewReader(r.Snippet))
			if err != nil {
				return nil, fmt.Errorf("parse the results: %w", err)
			}
			article := url.URL{Path: "/wiki/" + strings.ReplaceAll(r.Title, " ", "_")}
			hits = append(hits, Hit{URL: site + article.EscapedPath(), Title: r.Title, Snippet: snippet.Text()})
		}
		return hits, nil
	}}
}
