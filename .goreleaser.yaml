# docs/install.md says how to make a release. Every file is dated by the commit, so a tag always gives the same bytes.
version: 2
project_name: crawlgauge

before:
  hooks:
    - packaging/prepare build {{ .Version }} {{ .CommitTimestamp }}

# The version is not set here: Go stamps it from the tag, as it does for go build and go install.
builds:
  - main: ./cmd/crawlgauge
    env: [CGO_ENABLED=0]
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64, windows_arm64]
    flags: [-trimpath, -buildvcs=true]
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - format_overrides:
      - { goos: windows, formats: [zip] }
    builds_info: { owner: root, group: root, mode: 0o755, mtime: "{{ .CommitDate }}" }
    files:
      - src: LICENSE
        info: &info { owner: root, group: root, mode: 0o644, mtime: "{{ .CommitDate }}" }
      - { src: README.md, info: *info }
      - { src: CONTRIBUTING.md, info: *info }
      - { src: docs, info: *info }
      - { src: build/THIRD-PARTY-LICENSES, strip_parent: true, info: *info }
      - { src: build/crawlgauge.1, strip_parent: true, info: *info }
      - { src: build/completions, dst: completions, info: *info }

nfpms:
  - formats: [deb]
    file_name_template: "{{ .ConventionalFileName }}"
    section: web
    priority: optional
    maintainer: The crawlgauge authors <{{ envOrDefault "DEBEMAIL" "authors@crawlgauge.example" }}>
    description: |-
      website crawler and technical-SEO auditor
      It crawls a site as fast as the site can bear and reports what is wrong with
      it. It also compares crawls, writes sitemaps, measures the load of bots and
      builds a site search, from the shell or in a web app.
    dependencies: [adduser, ca-certificates]
    suggests: [chromium]
    mtime: "{{ .CommitDate }}"
    umask: 0o022
    contents:
      - { src: packaging/systemd/*.service, dst: /lib/systemd/system/ }
      - { src: packaging/systemd/environment, dst: /etc/default/crawlgauge, type: config, file_info: { mode: 0o600 } }
      - { src: build/completions/crawlgauge.bash, dst: /usr/share/bash-completion/completions/crawlgauge }
      - { src: build/completions/crawlgauge.zsh, dst: /usr/share/zsh/vendor-completions/_crawlgauge }
      - { src: build/completions/crawlgauge.fish, dst: /usr/share/fish/vendor_completions.d/crawlgauge.fish }
      - { src: build/crawlgauge.1.gz, dst: /usr/share/man/man1/ }
      - { src: LICENSE, dst: /usr/share/doc/crawlgauge/copyright }
      - { src: build/THIRD-PARTY-LICENSES, dst: /usr/share/doc/crawlgauge/ }
      - { src: build/changelog.gz, dst: /usr/share/doc/crawlgauge/ }
      - { src: README.md, dst: /usr/share/doc/crawlgauge/ }
      - { src: CONTRIBUTING.md, dst: /usr/share/doc/crawlgauge/ }
      # The README links to it by this name.
      - { src: copyright, dst: /usr/share/doc/crawlgauge/LICENSE, type: symlink, file_info: { mode: 0o777 } }
      - { src: docs, dst: /usr/share/doc/crawlgauge/docs }
    scripts:
      postinstall: packaging/debian/postinst
      preremove: packaging/debian/prerm
      postremove: packaging/debian/postrm
    deb:
      lintian_overrides:
        - statically-linked-binary
        # It may hold passwords.
        - non-standard-file-perm 0600 != 0644 [etc/default/crawlgauge]

# Debian would take a second hyphen for the start of a revision.
snapshot:
  version_template: "{{ incpatch .Version }}-snapshot.g{{ .ShortCommit }}"

checksum:
  name_template: checksums.txt

release:
  github: { owner: crawlgauge, name: crawlgauge }
  draft: true
