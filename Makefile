.DEFAULT_GOAL := build
include make/setup.mk $(filter-out make/setup.mk,$(wildcard make/*.mk))

VERSION ?= $(or $(shell git describe --tags --always --dirty 2>/dev/null),unknown)
LINTER := $(CACHE)/lint

.PHONY: build demo test test-race soak lint env help

build: setup ## write bin/limbic
	go build -ldflags '-X main.version=$(VERSION)' -o bin/limbic ./cmd/limbic

demo: build ## watch a head startle, learn a fear and lose it
	bin/limbic demo

test: setup-test ## run the tests
	go test -p 1 -timeout 30m ./...

# Glibc overwrites C memory as it is freed, so that a later use of it fails every time.
test-race: export GLIBC_TUNABLES = glibc.malloc.perturb=165:glibc.malloc.tcache_count=0
test-race: setup-test ## run the short tests under the race detector, counting OpenCV's matrices
	go test -p 1 -timeout 60m -short -race -tags matprofile ./...

soak: build ## push FRAMES frames through the live node, by default a million
	bin/limbic soak $(FRAMES:%=--frames %)

lint: setup ## run go vet and golangci-lint
	$(call conda_env,$(LINTER),golangci-lint=2)
	go vet ./...
	"$(LINTER)/bin/golangci-lint" run

env: ## print what plain go commands need: eval "$(make env)"
	@echo 'export PKG_CONFIG_PATH="$(PKG_CONFIG_PATH)" GOFLAGS="$(GOFLAGS)"'

help: ## list the targets
	@sed -n 's/^\([a-z0-9-]*\):.*## /\1\t/p' $(MAKEFILE_LIST) | expand -t 14
