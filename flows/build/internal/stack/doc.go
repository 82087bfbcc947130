// Package stack writes the files of a new project that must be byte-exact.
//
// A stack is a small adapter and a folder of templates:
//
//	templates/STACK/guide.md.tmpl   its conventions, for the planner and the workers
//	templates/STACK/scaffold/       written once, and then the workers' to change
//	templates/STACK/wiring/         written again after every turn, from the tree as it is
//	templates/web/                  the same, for all stacks that serve
//
// A template that gives only white space gives no file, and PACKAGE in a path stands
// for the app's name as an identifier.
//
// Every app that serves listens on $HOST (127.0.0.1 unless set) and $PORT, finds its
// database in $DATABASE_URL, answers blueprint.HealthPath, and has a Procfile.
//
// The scaffold is the manifest, the server, the database's helpers, password hashing and
// tokens, test helpers and the Procfile. The wiring is the registration of routes and
// pages, the guard on private endpoints, the schema, Dockerfile, compose.yaml and
// .env.example. No later build rewrites either. On MongoDB, a write checks its references.
//
// # Adding a stack
//
// Add its templates, its adapter, and a value of blueprint.Stack that Layouts lists and the
// architect's prompt describes. An archive in flows/build/testdata/apps scripts its test.
//
// # Tests
//
//	sudo apt install chromium postgresql podman podman-compose runc golang-github-containernetworking-plugin-dnsname
//	micromamba create -p ~/mongo -c conda-forge mongodb
//	sudo env "PATH=$PATH:$HOME/mongo/bin" AIFLOW_KEEP_APPS=/tmp/apps make test-apps
//
// With a scripted model and all else real, this takes each stack from a sentence to a
// proved app, and keeps the apps and their screenshots. It also builds and runs every web
// stack's Dockerfile and compose.yaml with Podman 4.3 and podman-compose 1.0, on images
// that "podman import" makes from the machine's own programs. "make test" includes Express
// on SQLite.
//
// Not run: the official base images, Docker, rootless Podman, the proof on any sandbox but
// bubblewrap, and any stack but Express with a real model. Without a database or accounts, the stacks
// are only compiled.
package stack
