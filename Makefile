export CGO_ENABLED := 0

LINTER_VERSION := v2.15.0
LINTER := bin/golangci-lint-$(LINTER_VERSION)
PLATFORMS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64

.PHONY: build demo test bench figures lint cross dist clean

# Build bin/goispc.
build:
	go build -o bin/goispc ./cmd/goispc

# Install libLLVM if need be, then compile an example and render a picture with it.
demo: build
	@scripts/setup run
	bin/goispc run examples/newton/newton.ispc --show-times --image bin/newton.png -- zeros:720x1280 1280 720
	@echo The picture is in bin/newton.png.

# Install what the tests need, and run them.
test: build
	@scripts/setup test
	go test ./...

# Time the kernels of tests/kernels. ISPC=path compares with an ispc; TARGET and ONLY narrow the run.
bench:
	go run ./tests/bench -ispc "$(ISPC)" -target "$(or $(TARGET),host)" -only "$(ONLY)"

# Time the kernels of examples/switches, and put the figures in docs/optimizations.md and its chart.
figures: build
	go run ./tests/switches/figures

lint: $(LINTER)
	@unformatted=$$(gofmt -l .); test -z "$$unformatted" || { echo "Run gofmt on: $$unformatted"; exit 1; }
	go vet ./...
	$(LINTER) run

$(LINTER):
	GOBIN="$(CURDIR)/bin" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINTER_VERSION)
	mv bin/golangci-lint $@

# Check that the command builds for other systems.
cross:
	GOOS=darwin GOARCH=arm64 go build -o /dev/null ./cmd/goispc
	GOOS=windows GOARCH=amd64 go build -o /dev/null ./cmd/goispc

# Make an archive in dist/ for each of PLATFORMS.
dist: build
	scripts/dist $(PLATFORMS)

clean:
	rm -rf bin dist
