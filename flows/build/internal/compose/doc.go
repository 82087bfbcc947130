// Package compose builds and starts a generated compose project on the host's container engine.
//
// The project has 20 minutes to build, 10 to start and 2 to answer /api/health. One that
// does not answer is stopped. Stopping keeps the volumes.
//
// The compose tool reads only compose.yaml, and gets none of aiflow's keys or proxy
// settings. BASE_IMAGE, RUNTIME_IMAGE and DATABASE_IMAGE pass through. A folder with a .env
// is refused, since podman-compose 1.0 would obey it.
package compose
