//go:build apps

package build_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"aiflow/core/flowtest"
	"aiflow/core/flowtest/apptest"
	"aiflow/flows/build/internal/blueprint"
	"aiflow/flows/build/internal/compose"
	"aiflow/flows/build/internal/stack"
)

// A yard is Podman with images, volumes and networks of its own, and no registry. Two
// would choose the same subnet, so only one test that has one may be parallel.
type yard struct {
	*rig
	dir string
	// env is a command that runs another with the yard's settings.
	env []string
}

func (r *rig) yard() *yard {
	for _, program := range []string{"podman", "podman-compose", "runc"} {
		needProgram(r.T, program)
	}
	flowtest.Need(r.T, os.Geteuid() == 0, "root")
	// Podman refuses a path as long as a test's own folder.
	dir, err := os.MkdirTemp("", "yard")
	r.Must(err)
	// Not every host grants Podman's own limits, and runc works with either version of cgroups.
	y := &yard{rig: r, dir: dir, env: []string{
		"env",
		"CONTAINERS_STORAGE_CONF=" + r.Write("storage.conf", fmt.Sprintf("[storage]\ndriver = 'overlay'\ngraphroot = '%s/images'\nrunroot = '%[1]s/run'\n", dir)),
		"CONTAINERS_CONF=" + r.Write("containers.conf", fmt.Sprintf(`[containers]
default_ulimits = ["nofile=4096:4096", "nproc=4096:4096"]
[network]
network_config_dir = "%s/networks"
[engine]
runtime = "runc"
cgroup_manager = "cgroupfs"
events_logger = "none"
tmp_dir = "%[1]s/tmp"
`, dir)),
	}}
	r.Cleanup(func() {
		y.do("podman", "rm", "--all", "--force", "--time=0")
		y.do("podman", "network", "prune", "--force")
		r.Must(os.RemoveAll(dir))
	})
	return y
}

func (y *yard) do(words ...string) string {
	y.Helper()
	var said strings.Builder
	cmd := exec.Command(y.env[0], slices.Concat(y.env[1:], words)...)
	cmd.Stderr = &said
	out, err := cmd.Output()
	if err != nil {
		y.Fatalf("%q: %v\n%s%s", words, err, out, &said)
	}
	return strings.TrimSpace(string(out))
}

// image imports a stand-in for the official image of that kind.
func (y *yard) image(kind, name string) {
	const roots = "/etc/ssl/certs/ca-certificates.crt"
	root := filepath.Join(y.dir, kind)
	y.do("internal/compose/testdata/root.sh", kind, root)
	y.do("tar", "--remove-files", "-C", root, "-cf", root+".tar", ".")
	y.do("podman", "import", "--change=CMD /entrypoint", "--change=ENV PATH=/usr/local/bin:/usr/bin:/bin",
		"--change=ENV PIP_CERT="+roots, "--change=ENV NODE_EXTRA_CA_CERTS="+roots, root+".tar", name)
}

// tool builds on the host's network, which reaches the package registries, and with its Go caches.
func (y *yard) tool(variables ...string) []string {
	return slices.Concat(y.env, variables, []string{"podman-compose", "--podman-run-args=--pull=never", fmt.Sprintf(
		"--podman-build-args=--pull=never --network=host --volume=%q:/root/go/pkg/mod --volume=%q:/root/.cache/go-build",
		y.do("go", "env", "GOMODCACHE"), y.do("go", "env", "GOCACHE"))})
}

// call fails unless the endpoint answers well.
func (y *yard) call(address string, e blueprint.Endpoint, token string) (reply string) {
	y.Helper()
	request, err := http.NewRequestWithContext(y.Context(), e.Method, address+e.Path, strings.NewReader(e.Body))
	y.Must(err)
	request.Header = http.Header{"Content-Type": {"application/json"}, "Authorization": {"Bearer " + token}}
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	y.Must(err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode >= http.StatusMultipleChoices {
		y.Fatalf("%s answers %s: %s, %v", e, response.Status, body, err)
	}
	return string(body)
}

func firstWith(b blueprint.Blueprint, access blueprint.Access) blueprint.Endpoint {
	return b.Endpoints[slices.IndexFunc(b.Endpoints, func(e blueprint.Endpoint) bool { return e.Access == access })]
}

func (y *yard) signUp(address string, b blueprint.Blueprint) (token string) {
	y.call(address, firstWith(b, blueprint.Signup), "")
	var reply struct{ Token string }
	y.Must(json.Unmarshal([]byte(y.call(address, firstWith(b, blueprint.Login), "")), &reply))
	return reply.Token
}

// inspectAndStop looks at the running app, ends it with SIGTERM, and pastes the line that stops it all.
func (y *yard) inspectAndStop(address, stop string) {
	app := y.do("podman", "ps", "--quiet", "--filter=label=com.docker.compose.service=app")
	if ports := y.do("podman", "port", "--all"); strings.Count(ports, "->") != 1 || !strings.HasSuffix(ports, "-> "+strings.TrimPrefix(address, "http://")) {
		y.Errorf("for %s, the ports are %q", address, ports)
	}
	y.do("podman", "stop", "--time=60", app)
	const killed = "137"
	if user, status, _ := strings.Cut(y.do("podman", "inspect", "--format={{.Config.User}} {{.State.ExitCode}}", app), " "); status == killed || !regexp.MustCompile(`^[1-9]\d*:`).MatchString(user) {
		y.Errorf("the app ran as %q, and ended with %s", user, status)
	}
	y.Must(exec.Command("sh", "-c", stop).Run())
	if left := y.do("podman", "ps", "--all", "--quiet"); left != "" {
		y.Errorf("%s leaves %s", stop, left)
	}
}

func (s *studio) app() stack.App {
	var app stack.App
	s.Must(json.Unmarshal([]byte(s.files["spec.json"]), &struct{ Name *string }{&app.Name}))
	s.Must(json.Unmarshal([]byte(s.files["blueprint.json"]), &app.Blueprint))
	return app
}

// layOut writes the studio's app to a folder, with no model and no gate.
func (s *studio) layOut(dir string) {
	put := func(files stack.Files, err error) {
		s.Must(err)
		for name, text := range files {
			if path := filepath.Join(dir, name); text != nil {
				s.Must(os.MkdirAll(filepath.Dir(path), 0o700))
				s.Must(os.WriteFile(path, text, 0o600))
			}
		}
	}
	put(s.app().Scaffold())
	for name, text := range s.files {
		if _, path, found := strings.Cut(name, "/coder/"); found {
			put(stack.Files{path: []byte(text)}, nil)
		}
	}
	put(s.app().Wire(func(path string) ([]byte, error) { return os.ReadFile(filepath.Join(dir, path)) }))
}

func TestDeployStartsWhatWasBuilt(t *testing.T) {
	s := newRig(t).studio("fastapi")
	y := s.yard()
	y.image("python", "localhost/python")
	tool, err := json.Marshal(y.tool("BASE_IMAGE=localhost/python"))
	s.Must(err)
	s.Config(fmt.Sprintf("build:\n  compose: %s\n", tool))
	// Each of these would end the deployment, if it were obeyed.
	s.set("T1/coder/compose.override.yaml", "services: {app: {command: exit}}\n")
	s.set("T1/coder/Containerfile", "FROM localhost/absent\n")
	s.set("T1/coder/.env", "APP_PORT=none\n")

	up, b := s.builds("--deploy").Result.Plan.Deployment, s.app().Blueprint

	s.Has(y.call(up.Address, firstWith(b, blueprint.Private), y.signUp(up.Address, b)), "Buy milk")
	y.inspectAndStop(up.Address, up.Stop)
}

func TestEachStackDeploysAgainWithItsData(t *testing.T) {
	for name, variables := range map[string][]string{
		"go-http":          {"RUNTIME_IMAGE=localhost/debian"},
		"express-sqlite":   nil,
		"express-postgres": {"DATABASE_IMAGE=localhost/postgres"},
		"express-mongodb":  nil,
	} {
		t.Run(name, func(t *testing.T) {
			s, dir := (&rig{Rig: apptest.New(t)}).studio(name), filepath.Join(t.TempDir(), "it's an app")
			y, b := s.yard(), s.app().Blueprint
			s.layOut(dir)
			if b.Stack == blueprint.GoHTTP {
				y.do("go", "-C", dir, "mod", "tidy")
			}
			// An image that no variable names takes the name of the official one.
			for _, official := range regexp.MustCompile(`docker\.io/library/(\w+):[\w.-]+`).FindAllStringSubmatch(s.Read(dir, "Dockerfile")+s.Read(dir, compose.File), -1) {
				image, kind := official[0], official[1]
				if strings.Contains(fmt.Sprint(variables), "localhost/"+kind) {
					image = "localhost/" + kind
				}
				y.image(kind, image)
			}
			engine := compose.Engine{Command: y.tool(variables...)}

			first, err := engine.Up(t.Context(), dir, name)
			s.Must(err)
			token := y.signUp(first.Address, b)
			if len(b.Pages) > 0 {
				s.Has(y.call(first.Address, blueprint.Endpoint{Method: http.MethodGet, Path: "/"}, ""), "<script")
			}
			second, err := engine.Up(t.Context(), dir, name)
			s.Must(err)

			y.call(second.Address, firstWith(b, blueprint.Login), "")
			y.call(second.Address, firstWith(b, blueprint.Private), token)
			y.inspectAndStop(second.Address, second.Stop)
		})
	}
}
