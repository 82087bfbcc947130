package fetch

import (
	"fmt"
	"net/http"
	"testing"
)

func TestACookieLastsThroughRedirectsAndNoLonger(t *testing.T) {
	client, address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch cookies := len(r.Cookies()); {
		case r.URL.Path == "/count":
			fmt.Fprint(w, cookies)
		case r.URL.Path == "/gate":
			http.SetCookie(w, &http.Cookie{Name: "seen", Value: "1"})
			http.Redirect(w, r, "/feed", http.StatusFound)
		case cookies == 0:
			http.Redirect(w, r, "/gate", http.StatusFound)
		default:
			fmt.Fprint(w, "<rss/>")
		}
	})
	if resp, err := get(t, client, address+"/feed"); err != nil || string(resp.Body) != "<rss/>" {
		t.Errorf("got %q, %v", resp.Body, err)
	}
	if resp, err := get(t, client, address+"/count"); err != nil || string(resp.Body) != "0" {
		t.Errorf("the next request has %s cookies, %v", resp.Body, err)
	}
}
