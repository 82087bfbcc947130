package sandbox

import (
	"slices"
	"strings"
)

// defaultImage is what `make sandbox-build` builds. No registry serves the name.
const defaultImage = "localhost/aiflow-sandbox"

// ContainerSettings are those of the podman and docker backends.
type ContainerSettings struct {
	// ContainerImage must be present, since it is never pulled.
	ContainerImage string `config:"sandbox.image"`
	// ContainerEngineArgs go before each of the engine's commands, and ContainerRunArgs after "run".
	ContainerEngineArgs []string `config:"sandbox.engine_args"`
	ContainerRunArgs    []string `config:"sandbox.run_args"`
}

// EngineEnv keeps what a container engine needs to find itself, and the entries that start with
// one of more. So no setting of the engine's can pass a key on.
func EngineEnv(environ []string, more ...string) []string {
	needed := append([]string{"PATH=", "HOME=", "USER=", "TMPDIR=", "XDG_", "DBUS_SESSION_BUS_ADDRESS=", "CONTAINERS_", "DOCKER_HOST=", "DOCKER_CONTEXT=", "DOCKER_CONFIG="}, more...)
	return slices.DeleteFunc(environ, func(entry string) bool {
		return !slices.ContainsFunc(needed, func(prefix string) bool { return strings.HasPrefix(entry, prefix) })
	})
}
