package search

import (
	"bytes"
	"encoding/json"
	"errors"
	"html"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"aiflow/core/internal/fetch"
)

// endpoint takes a service's address with or without the path of its search.
func endpoint(base, path string, query url.Values) string {
	u, err := url.Parse(base)
	if err != nil {
		return "" // the call says that it is no address
	}
	u.Path = strings.TrimSuffix(strings.TrimRight(u.Path, "/"), path) + path
	u.RawQuery, u.Fragment = query.Encode(), ""
	return u.String()
}

func searXNG(base string) backEnd {
	ask := func(query string) fetch.Call {
		return fetch.Call{URL: endpoint(base, "/search", url.Values{"q": {query}, "format": {"json"}})}
	}
	return backEnd{name: "SearXNG", addressIn: "SEARXNG_URL", ask: ask, read: func(reply fetch.Reply) ([]Hit, error) {
		switch reply.Status {
		case http.StatusForbidden:
			return nil, errors.New("HTTP 403: add json to search.formats in its settings.yml")
		case http.StatusNotFound:
			return nil, errors.New("HTTP 404: no search is served there; check SEARXNG_URL")
		case http.StatusTooManyRequests:
			return nil, passing("HTTP 429: blocked by its limiter; put this server's address on the limiter's pass_ip list")
		}
		var body struct {
			Results      []Hit
			Unresponsive []json.RawMessage `json:"unresponsive_engines"`
		}
		switch err := decode(reply, &body); {
		case err != nil:
			return nil, err
		case body.Results == nil:
			return nil, errStrangeReply
		case len(body.Results) == 0 && len(body.Unresponsive) > 0:
			return nil, passing("no results, and " + strconv.Itoa(len(body.Unresponsive)) + " of its engines were blocked or did not answer")
		}
		return body.Results, nil
	}}
}

func brave(base, key string) backEnd {
	ask := func(query string) fetch.Call {
		return fetch.Call{
			Gap:    1100 * time.Millisecond, // the smallest plan allows one a second
			URL:    endpoint(base, "/res/v1/web/search", url.Values{"q": {query}, "count": {strconv.Itoa(maxHits)}, "text_decorations": {"false"}}),
			Header: http.Header{"X-Subscription-Token": {key}, "Accept": {"application/json"}},
		}
	}
	return backEnd{name: "Brave", ask: ask, read: func(reply fetch.Reply) ([]Hit, error) {
		switch refused := reply.Status/100 == 4; {
		case refused && bytes.Contains(reply.Body, []byte("SUBSCRIPTION_TOKEN_INVALID")):
			return nil, errors.New("the key was refused: check BRAVE_API_KEY")
		case refused && bytes.Contains(reply.Body, []byte("QUOTA_LIMITED")):
			return nil, errors.New("the plan's quota is spent: raise it, or set another search service")
		}
		var body struct {
			Web struct {
				Results []struct{ URL, Title, Description string }
			}
		}
		if err := decode(reply, &body); err != nil {
			return nil, err
		}
		var hits []Hit
		for _, r := range body.Web.Results {
			hits = append(hits, Hit{URL: r.URL, Title: html.UnescapeString(r.Title), Snippet: html.UnescapeString(r.Description)})
		}
		return hits, nil
	}}
}

// Tavily's own statuses for a plan and for a spending limit that are used up.
const tavilyPlanSpent, tavilyLimitSpent = 432, 433

func tavily(base, key string) backEnd {
	ask := func(query string) fetch.Call {
		body, _ := json.Marshal(struct { // text and a number always marshal
			Query      string `json:"query"`
			MaxResults int    `json:"max_results"`
			Depth      string `json:"search_depth"`
		}{query, maxHits, "basic"})
		return fetch.Call{
			Method: http.MethodPost, URL: endpoint(base, "/search", nil), Body: body,
			Header: http.Header{"Authorization": {"Bearer " + key}, "Content-Type": {"application/json"}},
		}
	}
	return backEnd{name: "Tavily", ask: ask, read: func(reply fetch.Reply) ([]Hit, error) {
		switch reply.Status {
		case http.StatusUnauthorized:
			return nil, errors.New("the key was refused: check TAVILY_API_KEY")
		case tavilyPlanSpent, tavilyLimitSpent:
			return nil, errors.New("the plan's credit is spent: add more, or set another search service")
		}
		var body struct{ Results []Hit }
		if err := decode(reply, &body); err != nil {
			return nil, err
		}
		if body.Results == nil {
			return nil, errStrangeReply
		}
		return body.Results, nil
	}}
}
