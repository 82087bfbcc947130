package sandbox

import (
	"archive/zip"
	"bytes"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
)

// withoutHostSettings keeps the tests from the registries and proxies of whoever runs them.
func withoutHostSettings(t *testing.T) {
	for _, key := range []string{"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "NPM_CONFIG_REGISTRY", "PIP_INDEX_URL", "PIP_EXTRA_INDEX_URL"} {
		t.Setenv(key, "")
		t.Setenv(strings.ToLower(key), "")
	}
}

// serve starts a registry that holds the given files.
func serve(t *testing.T, start func(http.Handler) *httptest.Server, files map[string]string) *httptest.Server {
	server := start(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		text, ok := files[r.URL.Path]
		if !ok {
			http.NotFound(w, r)
			return
		}
		_, _ = io.WriteString(w, strings.ReplaceAll(text, "$HOST", r.Host))
	}))
	t.Cleanup(server.Close)
	return server
}

func TestProxyReachesOnlyTheRegistries(t *testing.T) {
	withoutHostSettings(t)
	registry := serve(t, httptest.NewServer, map[string]string{"/": "package\n"})
	other := serve(t, httptest.NewServer, map[string]string{"/": "private\n"})
	gone := serve(t, httptest.NewServer, nil)
	box := mustOpen(t, Settings{ExtraRegistries: []string{registry.URL, gone.URL}})
	gone.Close()

	get := func(server *httptest.Server, scheme string) string {
		return fmt.Sprintf("%s via %s%s/\n", SelfPath, scheme, strings.TrimPrefix(server.URL, "http"))
	}
	r := mustRun(t, box, Command{Install: true, Script: get(registry, "http") + get(other, "http") + get(other, "https") + get(gone, "https")})
	want := fmt.Sprintf("package\n%[1]s\nno connection\nno connection\n%[1]s\nsandbox: could not reach %s: ",
		`sandbox: refused "`+other.Listener.Addr().String()+`", which is not a package registry (sandbox.registries adds one)`, gone.Listener.Addr())
	if !strings.HasPrefix(r.Output, want) {
		t.Errorf("output:\n%s\nwant:\n%s", r.Output, want)
	}
	if r := mustRun(t, box, Command{Self: true, Script: get(registry, "http")}); r.Output != "no connection\n" {
		t.Errorf("outside an install: %s", r.Output)
	}
}

func trust(t *testing.T, server *httptest.Server) string {
	return plant(t, filepath.Join(t.TempDir(), "ca.pem"), string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}))+
		string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: []byte("secret")})))
}

func TestGoesThroughTheHostsProxy(t *testing.T) {
	withoutHostSettings(t)
	registry := serve(t, httptest.NewTLSServer, map[string]string{"/": "package\n"})
	var asked atomic.Value
	upstream := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked.Store(r.Host + " " + r.Header.Get("Proxy-Authorization"))
		server, err := net.Dial("tcp", registry.Listener.Addr().String())
		if err != nil {
			t.Error(err)
			return
		}
		client, _, _ := http.NewResponseController(w).Hijack()
		_, _ = io.WriteString(client, "HTTP/1.1 200 OK\r\n\r\n")
		splice(client, server)
	}))
	defer upstream.Close()
	t.Setenv("HTTPS_PROXY", "http://me:secret@"+upstream.Listener.Addr().String())
	t.Setenv("NODE_EXTRA_CA_CERTS", trust(t, registry))

	mustPrint(t, mustOpen(t, Settings{ExtraRegistries: []string{"example.com"}}),
		Command{Install: true, Script: SelfPath + " get https://example.com/; ! env | grep secret"}, "package")
	if got := asked.Load(); got != "example.com:443 Basic bWU6c2VjcmV0" {
		t.Errorf("the host's proxy was asked for %v", got)
	}
}

func zipOf(files map[string]string) string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for name, text := range files {
		f, _ := w.Create(name)
		_, _ = io.WriteString(f, text)
	}
	w.Close()
	return b.String()
}

func TestPackageManagersUseTheHostsRegistriesWithoutItsCredentials(t *testing.T) {
	withoutHostSettings(t)
	plain := serve(t, httptest.NewServer, map[string]string{
		"/npm/@own/dep":                   `{"name":"@own/dep","dist-tags":{"latest":"1.2.3"},"versions":{"1.2.3":{"name":"@own/dep","version":"1.2.3"}}}`,
		"/example.com/dep/@v/v1.0.0.info": `{"Version":"v1.0.0"}`,
		"/example.com/dep/@v/v1.0.0.mod":  "module example.com/dep\n",
		"/example.com/dep/@v/v1.0.0.zip":  zipOf(map[string]string{"example.com/dep@v1.0.0/from": "go"}),
	})
	secure := serve(t, httptest.NewTLSServer, map[string]string{
		"/simple/dep/": `<html><a href="/dep-1.0-py3-none-any.whl">dep-1.0-py3-none-any.whl</a>`,
		"/dep-1.0-py3-none-any.whl": zipOf(map[string]string{
			"dep.py":                     "pip",
			"dep-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: dep\nVersion: 1.0\n",
			"dep-1.0.dist-info/WHEEL":    "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n",
			"dep-1.0.dist-info/RECORD":   "",
		}),
		"/crates/config.json": `{"dl":"https://$HOST/dl"}`,
		"/crates/3/d/dep":     `{"name":"dep","vers":"1.0.7","deps":[],"features":{},"cksum":"` + strings.Repeat("0", 64) + `"}`,
	})
	host, settings := "https://me:secret@"+secure.Listener.Addr().String(), t.TempDir()
	plainHost := "http://me:secret@" + plain.Listener.Addr().String()
	box := mustOpen(t, Settings{})
	t.Setenv("GOPROXY", plainHost+",direct")
	t.Setenv("GOSUMDB", "off")
	t.Setenv("NPM_CONFIG_USERCONFIG", plant(t, settings+"/npmrc",
		"\uFEFF@own:registry = \""+plainHost+"/npm/\"\r\n//127.0.0.1/:_authToken=secret\r\n"))
	t.Setenv("PIP_CONFIG_FILE", plant(t, settings+"/pip.conf",
		"[global]\nindex_url = "+host+"/empty\n[install]\nextra-index-url =\n  "+host+"/none\n  "+host+"/simple\n"))
	t.Setenv("CARGO_HOME", filepath.Dir(plant(t, settings+"/config.toml", fmt.Sprintf(`
		source.crates-io.replace-with = "own"
		http.cainfo = %q
		[registries.own]
		index = "sparse+%s/crates/"
		token = "secret"`, trust(t, secure), host))))

	for program, c := range map[string]struct{ script, want string }{
		"go":    {"go mod download example.com/dep@v1.0.0 && cat ~/go/pkg/mod/example.com/dep@v1.0.0/from", "go"},
		"npm":   {"npm view --fetch-retries 0 @own/dep version", "1.2.3"},
		"pip3":  {"python3 -m pip install --quiet --target . dep && cat dep.py", "pip"},
		"cargo": {`cargo init -q --vcs none && echo 'dep = "1"' >>Cargo.toml && cargo generate-lockfile -q && grep -o 1.0.7 Cargo.lock`, "1.0.7"},
		"grep":  {"! { env; cat " + npmrcPath + " " + rootsPath + " " + cargoConfigPath + "; } | grep -e secret -e 'PRIVATE KEY'", ""},
	} {
		t.Run(program, func(t *testing.T) {
			need(t, program)
			mustPrint(t, box, Command{Install: true, Script: c.script}, c.want)
		})
	}
}

func TestATokenInARegistrysPathStaysOutOfTheOutput(t *testing.T) {
	withoutHostSettings(t)
	need(t, "npm")
	const token = "Zq7xK2mPv9RtW4yB"
	registry := serve(t, httptest.NewServer, nil)
	t.Setenv("NPM_CONFIG_REGISTRY", registry.URL+"/"+token+"/npm-repository/")
	r, err := mustOpen(t, Settings{}).Run(t.Context(), Command{Install: true, Dir: t.TempDir(), Script: "npm view --fetch-retries 0 dep"})
	if err != nil || strings.Contains(r.Output, token) || !strings.Contains(r.Output, registry.URL+"/***/npm-repository/dep") {
		t.Errorf("got %v and:\n%s", err, r.Output)
	}
}
