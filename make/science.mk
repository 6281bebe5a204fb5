# The papers' experiments, and the vector kernels' portable path.

.PHONY: figures test-arm64

figures: build ## run the experiments and redraw docs/figures
	for name in yau maps masking pavlov; do bin/limbic experiment $$name --out docs/figures || exit; done

# The packages whose tests link no C. Those under test/ start the native binary.
CGO_PACKAGES = go list -deps -f '{{if and .CgoFiles (not .Standard)}}{{.ImportPath}}{{end}}' ./...
PURE_PACKAGES = go list -test -f '{{.ImportPath}} {{.Deps}}' ./... | grep -vwF "$$($(CGO_PACKAGES))" | \
	sed -n '\,^[^ ]*/test/,d; s/^\([^ ]*\)\.test .*/\1/p'

test-arm64: setup ## run the pure-Go packages' short tests on an emulated arm64
	$(call apt,qemu-user)
	packages=$$($(PURE_PACKAGES)) && CGO_ENABLED=0 GOARCH=arm64 go test -short -timeout 30m -exec qemu-aarch64 $${packages:?}
