package giteatest

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
)

const password = "a-test-password"

type object = map[string]any

// session returns a browser in which an account is signed in. A new one signs up, and may read the repository.
func (s *Server) session(login string) *http.Client {
	s.t.Helper()
	s.mu.Lock()
	browser, known := s.sessions[login]
	if !known {
		jar, _ := cookiejar.New(nil) // it has no error without options
		browser = &http.Client{Jar: jar}
		s.sessions[login] = browser
	}
	s.mu.Unlock()
	if !known {
		s.submit(login, "/user/sign_up", url.Values{"user_name": {login}, "email": {login + "@example.org"}, "password": {password}, "retype": {password}})
		if login != Owner {
			s.Grant(login, "read")
		}
	}
	return browser
}

// submit sends a form of Gitea's pages, for what its API cannot do.
func (s *Server) submit(login, path string, form url.Values) {
	s.t.Helper()
	browser := s.session(login)
	home, _ := url.Parse(s.URL + "/") // httptest made it
	for _, cookie := range browser.Jar.Cookies(home) {
		if cookie.Name == "_csrf" {
			form.Set("_csrf", cookie.Value)
		}
	}
	response, err := browser.PostForm(s.URL+path, form)
	s.must(err)
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		s.t.Fatalf("%s as %s: %s", path, login, response.Status)
	}
}

// Call uses the API as an account, which it makes if need be. The path is below /api/v1.
func (s *Server) Call(login, method, path string, in, out any) {
	s.t.Helper()
	s.session(login)
	sent, err := json.Marshal(in)
	s.must(err)
	request, err := http.NewRequest(method, s.URL+"/api/v1"+path, bytes.NewReader(sent))
	s.must(err)
	request.SetBasicAuth(login, password)
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	s.must(err)
	defer response.Body.Close()
	got, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode/100 != 2 {
		s.t.Fatalf("%s %s as %s: %s: %s %v", method, path, login, response.Status, got, err)
	}
	if out != nil {
		s.must(json.Unmarshal(got, out))
	}
}

// Grant lets an account read, write or admin the repository.
func (s *Server) Grant(login, permission string) {
	s.t.Helper()
	s.session(login)
	s.Call(Owner, http.MethodPut, repo+"/collaborators/"+login, object{"permission": permission}, nil)
}

// AllowWrite lets accounts push.
func (s *Server) AllowWrite(logins ...string) {
	s.t.Helper()
	for _, login := range logins {
		s.Grant(login, "write")
	}
}
