package sandbox

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const (
	npmrcPath = "/aiflow/npmrc"
	rootsPath = "/aiflow/roots.pem"
	// cargoConfigPath is read by a cargo that runs in any folder, whatever its CARGO_HOME.
	cargoConfigPath = "/.cargo/config.toml"
	// hostAlias stands for a Go proxy on the host's loopback, since go sends no
	// loopback address through a proxy.
	hostAlias = "host.aiflow.internal"
)

// An ownFile is one that a command finds at path, and cannot change.
type ownFile struct{ path, text string }

// registries is where an install may go, and how its package managers are told.
// It is built from the host's settings, key by key, so that no credential comes along.
type registries struct {
	// routes maps each host:port that may be asked for to the one that is dialled.
	routes map[string]string
	env    []string
	files  []ownFile
	// roots are the host's files of CA certificates.
	roots []string
}

func publicRegistries() []string {
	return []string{
		"proxy.golang.org", "sum.golang.org",
		"storage.googleapis.com", // where the Go proxy sends one for a large module
		"registry.npmjs.org", "registry.yarnpkg.com",
		"pypi.org", "files.pythonhosted.org",
		"index.crates.io", "static.crates.io",
		"repo.maven.apache.org", "repo1.maven.org", "plugins.gradle.org", "plugins-artifacts.gradle.org", "services.gradle.org",
	}
}

// checkRegistries refuses an entry of sandbox.registries that names no host.
func checkRegistries(entries []string) error {
	for i, entry := range entries {
		if parseRegistry(withScheme(entry)) == nil {
			return fmt.Errorf("sandbox.registries: entry %d is neither a host, such as npm.example.com, nor an http or https URL", i+1)
		}
	}
	return nil
}

func findRegistries(ctx context.Context, extra []string) *registries {
	r := &registries{routes: map[string]string{}}
	for _, entry := range slices.Concat(publicRegistries(), extra) {
		r.allow(withScheme(entry))
	}
	for _, key := range []string{"HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"} {
		r.env = append(r.env, key+"=http://"+relayAddress)
	}
	r.addGo(ctx)
	r.addNPM()
	r.addPip()
	r.addCargo()
	r.addJava()
	r.addRoots()
	return r
}

// allow opens the way to a registry, and returns its URL as a command may know it, or "".
func (r *registries) allow(address string) string {
	u := parseRegistry(address)
	if u == nil {
		return ""
	}
	r.routes[hostPort(u)] = hostPort(u)
	return u.String()
}

func (r *registries) addGo(ctx context.Context) {
	keys := []string{"GOPROXY", "GOSUMDB", "GONOSUMDB"}
	values := ask(ctx, "go", append([]string{"env"}, keys...)...)
	if len(values) != len(keys) {
		values = []string{os.Getenv(keys[0]), os.Getenv(keys[1]), os.Getenv(keys[2])}
	}
	// "direct" drops out: it would lead to any host that has a repository.
	var proxies []string
	for entry := range strings.FieldsFuncSeq(values[0], func(c rune) bool { return c == ',' || c == '|' }) {
		if !strings.ContainsAny(entry, ".:") {
			continue
		}
		u := parseRegistry(withScheme(strings.TrimSpace(entry)))
		if u == nil {
			continue
		}
		actual := hostPort(u)
		if isLocalHTTP(u) {
			u.Host = net.JoinHostPort(hostAlias, cmp.Or(u.Port(), "80"))
		}
		r.routes[hostPort(u)] = actual
		proxies = append(proxies, u.String())
	}
	if values[0] == "off" {
		proxies = []string{"off"}
	}
	sumdb := strings.Fields(values[1])
	if len(sumdb) == 2 {
		sumdb[1] = r.allow(withScheme(sumdb[1]))
	} else if len(sumdb) == 1 && sumdb[0] != "off" {
		name, _, _ := strings.Cut(sumdb[0], "+")
		r.allow(withScheme(name))
	}
	r.env = append(r.env, "GOPROXY="+cmp.Or(strings.Join(proxies, ","), "https://proxy.golang.org"),
		"GOSUMDB="+strings.Join(sumdb, " "), "GONOSUMDB="+values[2])
}

func (r *registries) addNPM() {
	settings := npmSettings()
	npmrc := []string{"audit=false", "fund=false", "update-notifier=false"}
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		if key == "registry" || strings.HasPrefix(key, "@") && strings.HasSuffix(key, ":registry") {
			if address := r.allow(settings[key]); address != "" {
				npmrc = append(npmrc, key+"="+address)
			}
		}
	}
	if settings["omit-lockfile-registry-resolved"] == "true" {
		npmrc = append(npmrc, "omit-lockfile-registry-resolved=true")
	}
	r.roots = append(r.roots, settings["cafile"])
	r.files = append(r.files, ownFile{npmrcPath, strings.Join(npmrc, "\n") + "\n"})
	r.env = append(r.env, "NPM_CONFIG_USERCONFIG="+npmrcPath)
}

func (r *registries) addPip() {
	settings := pipSettings()
	for _, name := range []struct{ key, variable string }{{"index-url", "INDEX_URL"}, {"extra-index-url", "EXTRA_INDEX_URL"}} {
		var addresses []string
		for address := range strings.FieldsSeq(settings[name.key]) {
			addresses = append(addresses, r.allow(address))
		}
		if list := strings.TrimSpace(strings.Join(addresses, " ")); list != "" {
			r.env = append(r.env, "PIP_"+name.variable+"="+list, "UV_"+name.variable+"="+list)
		}
	}
	r.roots = append(r.roots, settings["cert"])
	r.env = append(r.env, "PIP_DISABLE_PIP_VERSION_CHECK=1")
	if hosts := strings.Fields(settings["trusted-host"]); len(hosts) > 0 {
		r.env = append(r.env, "PIP_TRUSTED_HOST="+strings.Join(hosts, " "), "UV_INSECURE_HOST="+strings.Join(hosts, " "))
	}
}

func (r *registries) addCargo() {
	config, roots := cargoSettings()
	for _, source := range config.Source {
		r.allow(strings.TrimPrefix(source.Registry, "sparse+"))
	}
	for _, registry := range config.Registries {
		r.allow(strings.TrimPrefix(registry.Index, "sparse+"))
	}
	r.roots = append(r.roots, roots)
}

func (r *registries) addRoots() {
	variables := []string{"SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS", "PIP_CERT", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "CARGO_HTTP_CAINFO", "GIT_SSL_CAINFO"}
	paths := []string{"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"}
	for _, key := range variables {
		paths = append(paths, os.Getenv(key))
	}
	for _, dir := range filepath.SplitList(os.Getenv("SSL_CERT_DIR")) {
		paths = append(paths, glob(dir, "*.pem", "*.crt", "*.0")...)
	}
	if bundle := certificates(append(paths, r.roots...)); bundle != "" {
		r.files = append(r.files, ownFile{rootsPath, bundle})
		for _, key := range variables {
			r.env = append(r.env, key+"="+rootsPath)
		}
	}
}

// parseRegistry returns a web address without its user, password and query, or nil.
func parseRegistry(address string) *url.URL {
	u, err := url.Parse(address)
	if err != nil || u.Hostname() == "" || strings.Contains(u.Host, "*") || u.Scheme != "http" && u.Scheme != "https" {
		return nil
	}
	return &url.URL{Scheme: u.Scheme, Host: u.Host, Path: u.Path, RawPath: u.RawPath}
}

// withoutPathTokens hides the tokens that some registries take in their address. A package
// manager cannot do without them, and prints them with its errors.
func (j *job) withoutPathTokens(output string) string {
	if !j.Install {
		return output
	}
	settings := slices.Clone(j.env)
	for _, file := range j.files {
		if file.path != rootsPath {
			settings = append(settings, file.text)
		}
	}
	for _, address := range regexp.MustCompile(`https?://[^/\s]+/([^\s,"']+)`).FindAllStringSubmatch(strings.Join(settings, "\n"), -1) {
		for segment := range strings.SplitSeq(address[1], "/") {
			const shortest = 16
			if len(segment) >= shortest && (strings.ContainsAny(segment, "0123456789") || segment != strings.ToLower(segment)) {
				output = strings.ReplaceAll(output, segment, "***")
			}
		}
	}
	return output
}

// isLocalHTTP reports whether u is plain HTTP to this machine.
func isLocalHTTP(u *url.URL) bool {
	ip, _ := netip.ParseAddr(u.Hostname())
	return u.Scheme == "http" && (ip.IsLoopback() || u.Hostname() == "localhost")
}

func withScheme(address string) string {
	if strings.Contains(address, "://") {
		return address
	}
	return "https://" + address
}

func hostPort(u *url.URL) string {
	port := "443"
	if u.Scheme == "http" {
		port = "80"
	}
	return net.JoinHostPort(strings.ToLower(u.Hostname()), cmp.Or(u.Port(), port))
}
