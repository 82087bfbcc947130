// Package systemtest proves a release under a real systemd. It builds releases
// with dist.sh, and runs each test of the package inside in a fresh Debian
// container that has no network.
//
// "make test-deploy" builds four releases, two of them broken on purpose, and boots Debian
// 12 under systemd-nspawn, with stand-ins for the model and Telegram. The base system is
// fetched once, from DEBIAN_MIRROR if that is set, and kept in ~/.cache/aiflow-systemtest.
//
// The tests cover install, init, delivery, kills, the watchdog, bad configs, log
// priorities, credentials, sudo, the timer, upgrades, rollbacks and removal, and a build
// that the daemon runs under bubblewrap. Podman builds and runs aiflow's image and the
// sandbox's, on that Debian in place of their base images.
//
// They cannot show:
//
//   - MemoryMax, OOMPolicy and delegated limits, since the container has no memory
//     controller of its own.
//   - That Ubuntu's kernel accepts and obeys the AppArmor profile. They cover only when it
//     is installed and removed.
//   - Anything about the real Telegram or model servers.
//   - Other versions of systemd, the binaries for macOS or another architecture, and the
//     release workflow.
//   - Docker itself, the golang base image, deploy/docker/compose.yaml, and
//     deploy/docker/digest.service as a unit. Podman runs that unit's options, on an image
//     built with Debian and the local Go.
package systemtest
