GOLANGCI_VERSION := v2.15.0
GOLANGCI := $(or $(shell go env GOBIN),$(shell go env GOPATH)/bin)/golangci-lint
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
TESTFLAGS ?=
PACKAGES ?= ./...
GATES ?= ask digest research review build
EVALFLAGS ?=
FUZZTIME ?= 30s
FUZZFLAGS ?=

.PHONY: build demo test lint lint-scripts tools prices fuzz bench bench-peers eval eval-baseline eval-compare test-apps test-crash test-live test-local test-deploy sandbox-build dist clean

build:
	CGO_ENABLED=0 go build -ldflags '-s -w -X aiflow/core/internal/cli.release=$(VERSION)' -o bin/aiflow ./cmd/aiflow

# A new state folder each time, or the second demo would find nothing new.
demo: build
	@state=$$(mktemp -d) && trap 'rm -rf "$$state"' EXIT && \
	AIFLOW_STATE_DIR="$$state" AIFLOW_FEEDS= bin/aiflow digest --config configs/demo/config.yaml --no-send

test:
	go test -timeout 30m $(TESTFLAGS) $(PACKAGES)

# golangci-lint runs the checks of go vet too.
lint: tools
	@unformatted=$$(gofmt -l cmd core flows evals deploy docs); [ -z "$$unformatted" ] || { echo "not gofmt'ed: $$unformatted"; exit 1; }
	$(GOLANGCI) run --build-tags apps,deploy,live ./...

lint-scripts:
	.ci/lint-scripts

tools:
	@$(GOLANGCI) version 2>/dev/null | grep -qF 'version $(GOLANGCI_VERSION:v%=%) ' || \
	go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)

PRICES := $(CURDIR)/.cache/prices
prices:
	python3 -m venv $(PRICES)
	$(PRICES)/bin/pip install --quiet --disable-pip-version-check --upgrade genai-prices
	$(PRICES)/bin/python core/internal/provider/price_table.py > $(PRICES)/table.txt
	mv $(PRICES)/table.txt core/internal/provider/price_table.txt

# go test runs each target's seeds. This seeks new ones, and keeps those that fail in testdata/fuzz.
fuzz:
	@status=0; for file in $$(grep -rl --include '*_test.go' '^func Fuzz' core flows); do \
		for target in $$(sed -n 's/^func \(Fuzz[A-Za-z]*\).*/\1/p' $$file); do \
			echo "== $$file $$target"; \
			go test -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 20x $(FUZZFLAGS) ./$$(dirname $$file) || status=1; \
		done; \
	done; exit $$status

# Each group runs even if one before it has missed a target.
bench:
	@status=0; run() { go test -run '^$$' -timeout 60m "$$@" || status=1; }; \
	run -bench . -benchtime 1x ./deploy/bench; \
	run -bench Start -benchtime 51x ./flows/internal/sandbox; \
	run -bench ImportUnchanged ./flows/internal/git; \
	run -v -bench OwnCost -benchtime 1x ./flows/internal/gate; \
	exit $$status

PEERS := $(CURDIR)/.cache/peers
RELEASE ?= 87baf38
bench-peers:
	python3 -m venv $(PEERS)
	$(PEERS)/bin/pip install --quiet --disable-pip-version-check -r deploy/bench/peers/requirements.txt
	rm -rf $(PEERS)/release && mkdir $(PEERS)/release && git archive $(RELEASE) | tar -x -C $(PEERS)/release
	$(MAKE) -C $(PEERS)/release build VERSION=$(RELEASE)
	AIFLOW_PEERS_PYTHON=$(PEERS)/bin/python AIFLOW_RELEASED_BINARY=$(PEERS)/release/bin/aiflow \
	go test -v -run '^$$' -bench 'Peers|AgainstTheRelease' -benchtime 1x -timeout 30m ./deploy/bench

# Each gate runs even if one before it has failed, and has a cap of its own.
eval-baseline: KEEP := --save-baseline
eval-compare: KEEP := --compare
eval eval-baseline eval-compare:
	@status=0; for gate in $(GATES); do echo "== $$gate"; go run ./evals/$$gate $(EVALFLAGS) $(KEEP) || status=1; done; exit $$status

# AIFLOW_KEEP_APPS=DIR keeps each app, with its report and its screenshots.
test-apps:
	go test -tags apps -count 1 -v -timeout 90m -run 'Apps|Deploy|WebApp|BuildTools' ./flows/build/... ./flows/internal/gate ./evals/build

test-crash:
	AIFLOW_KILLS=1000 go test -count 1 -v -parallel 5 -timeout 60m ./deploy/crash

test-live:
	go test -tags live -count 1 -v -run Live -timeout 2h ./flows

test-local:
	go test -tags live -count 1 -v -run LocalServer -timeout 2h ./flows

test-deploy:
	go test -tags deploy -count 1 -v -timeout 60m ./deploy/systemtest

# ENGINE=docker picks the engine, and BASE another Debian or Ubuntu image.
sandbox-build:
	$(or $(ENGINE),$(shell command -v podman),docker) build $(if $(BASE),--build-arg 'BASE=$(BASE)') --tag localhost/aiflow-sandbox deploy/sandbox

dist:
	VERSION='$(VERSION)' deploy/dist.sh

clean:
	rm -rf bin dist
