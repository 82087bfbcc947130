// Package sandbox runs code that nobody has vouched for.
//
// A command sees a folder that it may change, the toolchains, and nothing else of
// the host. It has no network but its own loopback, is never the host's root, and
// is bounded in time, memory, processes, disk and output. Nothing that it starts
// outlives it. There is no backend that runs on the host.
//
// # What a command sees
//
//	/work                  a writable copy of the work tree, without .git
//	/cache                 the repository's dependencies; only an install may write there
//	/tmp, /dev/shm, /out   empty and in memory; HOME is /tmp/home, and test reports go to /out
//	/usr, toolchains       read-only, under the host's paths, as are sandbox.mounts
//
// # Limits
//
// Go, Node and Cargo get a heap size and a number of jobs that fit the memory. Commands run
// at low priority, and are the kernel's first choice when the machine runs out of memory.
//
// With a delegated cgroup, as under the systemd unit, each command gets a cgroup for its
// memory and processes. Without one, a monitor measures the whole process tree 25 times a
// second. Doctor calls that best effort: a command can overshoot between two readings, and
// memory that no process maps escapes it. The folders on disk are always watched in this
// way.
//
// # Installs
//
// An install has no network either, only a proxy in aiflow, which does not look inside TLS.
// Tokens, and the user and password in a mirror's URL, stay outside. A token in a URL's
// path must go in. It is hidden in what an install prints, but a lock file holds it if the
// package manager writes it there.
//
// # Bubblewrap
//
// It works for an ordinary user and under the hardened unit. When aiflow is root, commands
// run as user 65533, so toolchains must be readable by everyone; the folders above them
// need not be.
//
// go, python3, node and rustc are asked where they live, which sees through version
// managers, and finds an active venv and the user's site-packages. ~/go/bin and well-known
// package managers, linters and databases come along too.
//
// The AppArmor profile, deploy/apparmor/aiflow-bwrap, covers aiflow and what it starts. It
// lifts the restriction for no other user of bubblewrap, and leaves a distribution's
// profile for bwrap alone.
//
// # Podman and Docker
//
// A container has no network, no capabilities and a read-only root. Its commands run as
// aiflow's user, or as 65533 when that is root. Installs use the same proxy. /tmp holds at
// most half of the memory limit. The kernel enforces the memory and process limits, and an
// engine that does not apply them is refused.
//
// # E2B
//
//   - The tree and the cache are uploaded for every command, and the machine is then
//     deleted. If aiflow is killed, E2B ends it a minute after the command's time limit.
//   - Tests have no network. An install reaches the public registries, the hosts of
//     sandbox.registries and E2B's DNS resolver, 8.8.8.8.
//   - The cache comes back only from an install, so no test can change the host's.
//   - A script in the machine watches memory, processes and disk. The command has sudo
//     there and can evade it, and the machine's size is then the bound. What comes back is
//     always capped, and cannot leave its folder.
//   - The changes of a command that was stopped at a limit are not fetched.
package sandbox
