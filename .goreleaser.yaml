# Builds the archives and their checksums into dist/release. docs/install.md has the steps.
version: 2
project_name: adrcheck
dist: dist/release

env:
  - CGO_ENABLED=0

before:
  hooks:
    # With the flags of the builds below, so that they find the compiled packages in Go's cache.
    - go build -trimpath -o dist/host/ ./cmd/adrcheck
    - mkdir -p dist/completions
    - sh -c 'dist/host/adrcheck completion bash > dist/completions/adrcheck.bash'
    - sh -c 'dist/host/adrcheck completion zsh > dist/completions/_adrcheck'
    - sh -c 'dist/host/adrcheck completion fish > dist/completions/adrcheck.fish'
    - sh -c 'dist/host/adrcheck completion powershell > dist/completions/adrcheck.ps1'

builds:
  - main: ./cmd/adrcheck
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    # With the v, a release prints what `go install` prints at the same tag.
    ldflags: ["-s -w -X main.releaseVersion=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    name_template: "{{ .ProjectName }}_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    # A fixed owner and time keep the builder's account and clock out of the checksums.
    builds_info: &fixed
      owner: root
      group: root
      mtime: "{{ .CommitDate }}"
    files:
      - {src: LICENSE, info: *fixed}
      - {src: "README*", info: *fixed}
      - {src: "schemas/*.json", info: *fixed}
      - {src: "dist/completions/*", dst: completions, info: *fixed}

checksum:
  name_template: checksums.txt

snapshot:
  version_template: "{{ incpatch .Version }}-snapshot.{{ .ShortCommit }}{{ if .IsGitDirty }}.dirty{{ end }}"

changelog:
  disable: true

# Nothing is uploaded, so a release needs no token and no particular host.
release:
  disable: true
