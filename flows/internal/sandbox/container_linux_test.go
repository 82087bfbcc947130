package sandbox

import (
	"encoding/json"
	"errors"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestContainerErrorsNameTheFix(t *testing.T) {
	good := podmanSettings(t)
	for want, change := range map[string]func(*Settings){
		"`make sandbox-build ENGINE=podman`": func(s *Settings) { s.ContainerImage = "localhost/absent" },
		"sandbox.engine_args or sandbox.backend": func(s *Settings) {
			s.ContainerEngineArgs = slices.Concat(s.ContainerEngineArgs, []string{"--no-such-option"})
		},
		"sandbox.run_args": func(s *Settings) { s.ContainerRunArgs = []string{"--no-such-option"} },
		"does not enforce the limits": func(s *Settings) {
			s.ContainerRunArgs = slices.Concat(s.ContainerRunArgs, []string{"--tmpfs=/sys/fs/cgroup:notmpcopyup"})
		},
	} {
		s := good
		change(&s)
		if _, err := Open(t.Context(), s, nil); !errors.Is(err, ErrUnavailable) || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}

// Podman takes Docker's options, so it stands in for the program here. That shows that
// they confine a command, and nothing about Docker's daemon.
func TestDockersOptionsConfineACommand(t *testing.T) {
	s, bin := podmanSettings(t), t.TempDir()
	program, _ := exec.LookPath("podman")
	dir := filepath.Join(t.TempDir(), `a, "b": c`)
	plant(t, filepath.Join(dir, "in"), "given\n")
	if err := os.Symlink(program, filepath.Join(bin, "docker")); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	s.Backend = "docker"
	mustPrint(t, mustOpen(t, s), Command{Dir: dir, Script: `cat in; id -un; id -u; ls /sys/class/net
		awk '/^(CapBnd|NoNewPrivs):/ { print $2 }' /proc/self/status; awk '$2 == "/" { print substr($4, 1, 2) }' /proc/mounts`},
		"given\nsandbox\n65533\nlo\n0000000000000000\n1\nro")
}

func TestAnEngineGetsNoKeyOrProxy(t *testing.T) {
	got := EngineEnv([]string{"OPENAI_API_KEY=k", "HOME=/h", "HTTPS_PROXY=http://me:k@proxy", "DOCKER_HOST=unix:///s", "DOCKER_PASSWORD=k"})
	if want := []string{"HOME=/h", "DOCKER_HOST=unix:///s"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAContainerMountsNothingPrivate(t *testing.T) {
	top := t.TempDir()
	secret, tools := plant(t, filepath.Join(top, "config", ".env"), ""), filepath.Dir(plant(t, filepath.Join(top, "tools", "x"), ""))
	for dir, ok := range map[string]bool{tools: true, top: false, secret: false, ".": false, filepath.Join(top, "absent"): false} {
		if _, err := containerMounts([]string{dir}, []string{filepath.Dir(secret)}); (err == nil) != ok {
			t.Errorf("%s: %v", dir, err)
		}
	}
}

func TestAContainerWritesOnlyWhereItIsWatched(t *testing.T) {
	s := podmanSettings(t)
	script, find := daemon()
	mustPrint(t, mustOpen(t, s), Command{Cache: filepath.Join(t.TempDir(), "cache"), Script: script + `
		for d in / /etc /dev /run /var/tmp /aiflow /cache /tmp /dev/shm /out /work; do touch $d/x 2>/dev/null && echo $d; done
		echo /dev/stderr >/dev/stderr`}, "/tmp\n/dev/shm\n/out\n/work\n/dev/stderr")
	if dir := find(); dir != "" {
		t.Errorf("%s is left", dir)
	}
	s.MaxDisk = "4MiB"
	mustStop(t, s, Command{Script: "head -c 8000000 /dev/zero >/tmp/a"}, Disk, "/tmp")
	mustStop(t, s, Command{Script: "mkdir /out/d; head -c 40000000 /dev/zero >/out/d/a; sleep 120"}, Output, OutDir)
}

func TestAContainerInstallsThroughTheProxy(t *testing.T) {
	withoutHostSettings(t)
	s, registry := podmanSettings(t), serve(t, httptest.NewServer, map[string]string{"/": "package\n"})
	s.ExtraRegistries = []string{registry.URL}
	box := mustOpen(t, s)
	for install, want := range map[bool]string{true: "package", false: "no connection"} {
		mustPrint(t, box, Command{Self: true, Install: install, Script: SelfPath + " via " + registry.URL + "; true"}, want)
	}
}

// The test runs itself as the aiflow that is killed.
func TestAContainerRunsHumblyAndDiesWithAiflow(t *testing.T) {
	const variable = "AIFLOW_TEST_CONTAINER"
	var order struct {
		Settings Settings
		Command  Command
	}
	if json.Unmarshal([]byte(os.Getenv(variable)), &order) == nil {
		t.Fatal(mustRun(t, mustOpen(t, order.Settings), order.Command))
	}
	order.Settings = podmanSettings(t)
	for name, prelude := range map[string]string{"a plain command": "", "one that has killed its watcher": "kill -9 -1; "} {
		script, find := daemon()
		order.Command = Command{Dir: t.TempDir(), Script: prelude + script + "sleep 120"}
		text, _ := json.Marshal(order)
		aiflow := exec.CommandContext(t.Context(), os.Args[0], "-test.run", "^"+t.Name()+"$")
		aiflow.Env, aiflow.Stdout = append(os.Environ(), variable+"="+string(text), "TMPDIR="+t.TempDir()), t.Output()
		if err := aiflow.Start(); err != nil {
			t.Fatal(err)
		}
		eventually(t, name+" runs", func() bool { return exists(filepath.Join(order.Command.Dir, "ready")) })
		status := readText(find() + "/status")
		if !strings.Contains(status, "CapBnd:\t0000000000000000") || field(status, "NoNewPrivs:") != 1 || !strings.Contains(status, "Uid:\t65533\t") {
			t.Errorf("the host sees a privileged process:\n%s", status)
		}

		_ = aiflow.Process.Kill()
		_ = aiflow.Wait()
		eventually(t, name+" is gone", func() bool { return find() == "" && podman(t, order.Settings, "ps", "--all", "--quiet") == "" })
	}
}
