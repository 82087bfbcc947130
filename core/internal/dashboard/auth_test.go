package dashboard_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/internal/dashboard"
)

func TestOnlyHealthNeedsNoToken(t *testing.T) {
	r := install(t, echo).serve()
	for _, route := range dashboard.APIRoutes() {
		method, path, _ := strings.Cut(strings.NewReplacer("{", "", "}", "").Replace(route), " ")
		status := 401
		if path == "/healthz" {
			status = 200
		}
		got := r.want(status, method, path, "", "Authorization", "")
		r.Has(got.header.Get("Content-Security-Policy"), "default-src 'none'", "frame-ancestors 'none'")
	}
	r.want(401, get, "/api/runs?token="+token, "", "Authorization", "", "Cookie", "aiflow_session="+token)
}

func TestWrongTokensAreSlowEvenSideBySide(t *testing.T) {
	r := install(t, echo).serve()
	started := time.Now()
	var clients sync.WaitGroup
	for _, wrong := range []string{"mistyped-token", token + "x"} {
		clients.Go(func() { r.Has(r.send(get, "/api/runs", "", "Authorization", "Bearer "+wrong).body, "not the token") })
	}
	if clients.Wait(); time.Since(started) < 2*time.Second {
		t.Errorf("two wrong tokens took %s", time.Since(started))
	}
	r.get("/api/runs")
	r.Has(r.daemon.Stderr.String(), "a wrong HTTP token was tried")
	r.Lacks(r.daemon.Stderr.String(), "mistyped-token", token)
}

func TestAnotherOriginChangesNothing(t *testing.T) {
	r := install(t, echo).serve()
	for _, header := range [][]string{{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"}, {"Origin", "http://other.example"}} {
		r.want(403, post, "/api/runs", `{"flow":"try"}`, header...)
		r.want(403, post, "/login", "token="+token, header...)
	}
	r.Has(r.get("/api/runs"), `"runs":[]`)
	r.want(201, post, "/api/runs", `{"flow":"try"}`, "Origin", r.url)
}

func TestATokenIsMadeKeptAndMasked(t *testing.T) {
	r := install(t, func(_ context.Context, j *tryJob) (delivery.Report, error) {
		return delivery.Report{}, errors.New(j.Text)
	})
	r.Set("AIFLOW_HTTP_TOKEN=")
	path := filepath.Join(r.State, "http-token")
	r.serve().daemon.Stop()
	kept, err := os.ReadFile(path)
	r.Must(err)
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 || len(kept) < 26 {
		t.Fatalf("the token has %d bytes, in %v: %v", len(kept), info, err)
	}

	made := strings.TrimSpace(string(kept))
	got := r.serve().want(201, post, "/api/runs", `{"flow":"try","args":["`+made+`"]}`, "Authorization", "Bearer "+made)
	r.Eventually("the run's failure", func() bool { return strings.Contains(r.daemon.Stderr.String(), "run stopped") })
	r.Has(r.daemon.Stderr.String(), path, "masked by aiflow")
	r.Lacks(r.daemon.Stderr.String()+got.body, made)
}

func TestAStartThatCannotWorkSaysWhy(t *testing.T) {
	r := install(t, echo).serve()
	r.Has(r.Run(2, "serve", "--http", strings.TrimPrefix(r.url, "http://")).All(), "address already in use")
	r.Has(r.Run(2, "serve", "--http", "127.0.0.1").All(), "such as 127.0.0.1:8377")
	r.daemon.Stop()
	r.Set("AIFLOW_HTTP_TOKEN=short")
	r.Has(r.Run(2, "serve", "--http", "127.0.0.1:0").All(), "at least 8 characters")
}
