package sandbox

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"aiflow/flows/internal/sandbox/e2btest"
)

func standIn(t *testing.T) (*e2btest.Server, Settings) {
	server := e2btest.New(t)
	return server, Settings{Backend: "e2b", E2BSettings: E2BSettings{E2BKey: e2btest.Key, E2BURL: server.URL, E2BSandboxURL: server.SandboxURL}}
}

func e2bSettings(t *testing.T) Settings {
	_, s := standIn(t)
	return s
}

func TestE2BOrdersTheRegistriesForAnInstallAlone(t *testing.T) {
	server, s := standIn(t)
	s.ExtraRegistries = []string{"https://me:secret@npm.example.com/path"}
	mustPrint(t, mustOpen(t, s), Command{Install: true, Timeout: 5 * time.Minute, Script: `echo "[$HTTPS_PROXY]"`}, "[]")

	orders := server.Orders()
	trial, install := orders[0], orders[1]
	if trial.Internet || len(trial.Network.Allow) > 0 {
		t.Errorf("a plain command may go out: %+v", trial)
	}
	if !slices.Equal(install.Network.Allow, append(publicRegistries(), "npm.example.com")) || install.Seconds != 360 {
		t.Errorf("the order for an install is %+v", install)
	}
	for _, order := range orders {
		if order.Network.Public || !slices.Equal(order.Network.Deny, []string{"0.0.0.0/0"}) {
			t.Errorf("the machine is open: %+v", order)
		}
	}
}

// The stand-in fails any test that leaves a machine behind.
func TestE2BNamesARefusalAndKeepsTheFolder(t *testing.T) {
	server, s := standIn(t)
	box, dir := mustOpen(t, s), t.TempDir()
	kept := plant(t, filepath.Join(dir, "kept"), "mine")
	for _, c := range []struct {
		request string
		status  int
		want    string
	}{
		{"POST /v2/sandboxes", http.StatusUnauthorized, "check E2B_API_KEY"},
		{"POST /v2/sandboxes", http.StatusTooManyRequests, "too many sandboxes"},
		{"POST /files", http.StatusInsufficientStorage, "disk is full"},
		{"POST /process.Process/Start", http.StatusBadGateway, "sandbox is gone"},
		{"GET /files", http.StatusBadGateway, "sandbox is gone"},
	} {
		server.Fail(c.request, c.status)
		_, err := box.Run(t.Context(), Command{Dir: dir, Script: "rm kept"})
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), e2btest.Key) || readText(kept) != "mine" {
			t.Errorf("%d to %s: error %v, and the file holds %q", c.status, c.request, err, readText(kept))
		}
	}
	if _, err := box.Run(t.Context(), Command{Dir: dir, Timeout: 2 * time.Hour}); err == nil || !strings.Contains(err.Error(), "1 hour") {
		t.Errorf("past the plan's time: %v", err)
	}
}

func TestE2BSaysThatAMachineIsLeft(t *testing.T) {
	server, s := standIn(t)
	box := mustOpen(t, s)
	server.Fail("DELETE /sandboxes/{id}", http.StatusInternalServerError)
	r := mustRun(t, box, Command{Script: "true"})
	id := server.Machines()[0]
	server.End(id)
	if r.ExitCode != 0 || !strings.Contains(r.Output, id+" was not deleted") || strings.Contains(r.Output, e2btest.Key) {
		t.Errorf("result = %+v", r)
	}
}

func TestE2BCommandEndsWithItsMachineOrItsCaller(t *testing.T) {
	server, s := standIn(t)
	box := mustOpen(t, s)
	for want, interrupt := range map[string]func(id string, cancel func()){
		"E2B":              func(id string, _ func()) { server.End(id) },
		"context canceled": func(_ string, cancel func()) { cancel() },
	} {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		ended := make(chan error)
		go func() {
			_, err := box.Run(ctx, Command{Dir: t.TempDir(), Script: "sleep 600"})
			ended <- err
		}()
		for len(server.Machines()) == 0 {
			time.Sleep(50 * time.Millisecond)
		}
		interrupt(server.Machines()[0], cancel)
		if err := <-ended; err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}

func TestE2BSettingsThatCannotWork(t *testing.T) {
	server, good := standIn(t)
	detour := httptest.NewServer(http.RedirectHandler(server.URL+"/v2/sandboxes", http.StatusTemporaryRedirect))
	defer detour.Close()
	for want, change := range map[string]func(*Settings){
		"needs E2B_API_KEY": func(s *Settings) { s.E2BKey = " " },
		"check E2B_API_KEY": func(s *Settings) { s.E2BKey = "e2b_other" },
		"no such template":  func(s *Settings) { s.E2BTemplate = "mine" },
		"answered 307":      func(s *Settings) { s.E2BURL = detour.URL },
	} {
		s := good
		change(&s)
		if _, err := Open(t.Context(), s, nil); !errors.Is(err, ErrUnavailable) || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
	for address, ok := range map[string]bool{"https://api.example.com": true, "http://[::1]:3000": true, "http://api.example.com": false, "api.example.com": false} {
		if err := checkE2BAddress("e2b_url", address); (err == nil) != ok {
			t.Errorf("%s: %v", address, err)
		}
	}
}

func TestE2BBringsAFolderBackAsItWas(t *testing.T) {
	dir := t.TempDir()
	file := plant(t, filepath.Join(dir, "-ü x", strings.Repeat("n", 200)), "text")
	then := time.Date(2020, 1, 2, 3, 4, 5, 0, time.UTC)
	if err := errors.Join(os.Chtimes(file, then, then), os.Symlink("/nowhere", filepath.Join(dir, "link"))); err != nil {
		t.Fatal(err)
	}
	mustPrint(t, mustOpen(t, e2bSettings(t)), Command{Dir: dir, Script: "ln ./-*/n* twin; mkdir empty"}, "")

	info, err := os.Stat(file)
	if err != nil || info.Mode() != 0o755 || !info.ModTime().Equal(then) {
		t.Errorf("the file came back as %+v, %v", info, err)
	}
	target, _ := os.Readlink(filepath.Join(dir, "link"))
	if _, err := os.Stat(filepath.Join(dir, "empty")); err != nil || target != "/nowhere" || readText(filepath.Join(dir, "twin")) != "text" {
		t.Errorf("a link or a folder is lost: %q, %v", target, err)
	}
}
