package sandbox

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"runtime"
	"strconv"
	"strings"
	"time"
)

//go:embed e2b_run.sh
var e2bRun string

// e2bUser is the ordinary user of every template.
const e2bUser = "user"

// E2BSettings are those of the e2b backend.
type E2BSettings struct {
	E2BKey      string `env:"E2B_API_KEY" json:"-"`
	E2BTemplate string `config:"sandbox.e2b_template"`
	// E2BURL is the API's address, and E2BSandboxURL one through which all machines are
	// reached. No variable sets them, so that a stray .env cannot send the key elsewhere.
	E2BURL        string `config:"sandbox.e2b_url"`
	E2BSandboxURL string `config:"sandbox.e2b_sandbox_url"`
}

// e2b runs each command in a virtual machine of its own at E2B. The folders travel there and back.
type e2b struct {
	client   *e2bClient
	template string
	// registries are the hosts that an install may reach.
	registries []string
}

func openE2B(s Settings) (backend, error) {
	key := strings.TrimSpace(s.E2BKey)
	if key == "" {
		return nil, fmt.Errorf("%w: the e2b backend needs E2B_API_KEY", ErrUnavailable)
	}
	if err := errors.Join(checkE2BAddress("e2b_url", s.E2BURL), checkE2BAddress("e2b_sandbox_url", s.E2BSandboxURL)); err != nil {
		return nil, err
	}
	// The host's own mirrors are left out, since E2B may not reach them.
	registries := publicRegistries()
	for _, entry := range s.ExtraRegistries {
		if u := parseRegistry(withScheme(entry)); u != nil {
			registries = append(registries, u.Hostname())
		}
	}
	return &e2b{template: cmp.Or(s.E2BTemplate, "base"), registries: registries, client: &e2bClient{
		// A redirect would carry the key along.
		http:  &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }},
		api:   cmp.Or(strings.TrimRight(s.E2BURL, "/"), "https://api."+e2bDomain),
		proxy: strings.TrimRight(s.E2BSandboxURL, "/"),
		key:   key,
	}}, nil
}

func checkE2BAddress(setting, address string) error {
	u, err := url.Parse(address)
	if address == "" || err == nil && u.Host != "" && (u.Scheme == "https" || isLocalHTTP(u)) {
		return nil
	}
	return fmt.Errorf("sandbox.%s must start with https://, or with http:// for this machine", setting)
}

func (e *e2b) run(ctx context.Context, j *job) (r Result, err error) {
	if j.Self && runtime.GOOS+"/"+runtime.GOARCH != "linux/amd64" {
		return r, errors.New("this command needs aiflow's own program, which runs at E2B only if it is built for linux/amd64")
	}
	var hosts []string
	if j.Install {
		hosts = e.registries
	}
	life := j.limits.time + time.Minute
	m, err := e.client.create(ctx, e.template, life, hosts)
	if err != nil {
		return r, fmt.Errorf("make an E2B sandbox of template %q for %s: %w", e.template, life, err)
	}
	defer func() {
		// The command's result stands: it has been paid for, and the machine ends by itself.
		if err := m.delete(ctx); err != nil {
			fmt.Fprintf(j.output, "\nsandbox: %s was not deleted, and ends within %s: %v\n", m.ID, life, err)
		}
	}()
	if err := m.setUp(ctx, j); err != nil {
		return r, fmt.Errorf("send the files to E2B: %w", err)
	}

	kib := func(n int64) string { return strconv.FormatInt(n>>10, 10) }
	const watchers = 8
	args := []string{kib(j.limits.memory), strconv.Itoa(j.limits.processes + watchers), kib(j.limits.disk), kib(j.limits.tmpRoom())}
	said := remarks{job: j}
	// Not j.env, which points an install to a proxy on the host.
	r.ExitCode, err = m.shell(ctx, e2bUser, j.output, &said, e2bRun, append(args, mergeEnv(j.limits.env(), j.Env)...)...)
	switch {
	case err != nil:
		return r, fmt.Errorf("run the command at E2B: %w", err)
	case r.ExitCode < 0: // It has killed its supervisor.
		r.ExitCode = exitKilled
	}
	if r.Files, err = m.collect(ctx, j); err != nil {
		return r, fmt.Errorf("fetch the files from E2B: %w", err)
	}
	return r, nil
}

func (m *e2bMachine) setUp(ctx context.Context, j *job) error {
	if err := m.must(ctx, "root", `mkdir -p "$@" && chown user: "$@"`, WorkDir, CacheDir, OutDir, "/aiflow", homeDir); err != nil {
		return err
	}
	if err := m.upload(ctx, "/aiflow/script", func(w io.Writer) error {
		_, err := io.WriteString(w, j.Script)
		return err
	}); err != nil {
		return err
	}
	if j.Self {
		if err := cmp.Or(m.upload(ctx, SelfPath, writeSelf), m.must(ctx, "root", `chmod 755 "$1"`, SelfPath)); err != nil {
			return err
		}
	}
	if err := m.push(ctx, j.Dir, WorkDir, true); err != nil || j.Cache == "" {
		return err
	}
	return m.push(ctx, j.Cache, CacheDir, j.Install)
}

func writeSelf(w io.Writer) error {
	self, err := os.Open("/proc/self/exe")
	if err != nil {
		return err
	}
	defer self.Close()
	_, err = io.Copy(w, self)
	return err
}

// collect fetches what the command left. The cache comes back only from an install,
// which is what keeps a test from changing it.
func (m *e2bMachine) collect(ctx context.Context, j *job) (map[string][]byte, error) {
	out, err := os.MkdirTemp("", "aiflow-out-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(out)
	fetch := func(remote, local string, room int64, past breach) error {
		err := m.pull(ctx, remote, local, room)
		if errors.Is(err, errArchiveTooLarge) {
			j.stop(past)
		}
		return err
	}
	if err := fetch(OutDir, out, outRoom, outBreach()); err != nil {
		return nil, err
	}
	if err := fetch(WorkDir, j.Dir, j.limits.disk, j.limits.breach(Disk)); err != nil {
		return nil, err
	}
	if j.fillsCache() {
		if err := fetch(CacheDir, j.Cache, usage(j.Cache)+j.limits.cache, j.limits.cacheBreach()); err != nil {
			return nil, err
		}
	}
	return j.readFolder(out)
}

func (m *e2bMachine) push(ctx context.Context, local, remote string, writable bool) error {
	archive := "/aiflow" + remote + ".tgz"
	if err := m.upload(ctx, archive, func(w io.Writer) error { return packFolder(w, local) }); err != nil {
		return err
	}
	script := `tar -xpzf "$1" -C "$2" && rm -f "$1"`
	if !writable {
		script += ` && chmod -R a-w "$2"`
	}
	return m.must(ctx, e2bUser, script, archive, remote)
}

func (m *e2bMachine) pull(ctx context.Context, remote, local string, room int64) error {
	archive := "/aiflow" + remote + ".tgz"
	script := `chmod -Rf u+rX "$2"; tar -czf "$1" -C "$2" `
	if remote == WorkDir {
		script += "--exclude-tag-all=" + CopyMark
	}
	if err := m.must(ctx, e2bUser, script+" .", archive, remote); err != nil {
		return err
	}
	body, err := m.download(ctx, archive)
	if err != nil {
		return err
	}
	defer body.Close()
	return replaceFolder(local, body, room)
}
