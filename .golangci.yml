version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - durationcheck
    - errorlint
    - gochecknoinits
    - gocognit
    - gocritic
    - misspell
    - nilerr
    - noctx
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    errcheck:
      exclude-functions:
        # Output goes to a terminal, or to a buffered writer whose Flush reports the error.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        # Closing something that was only read loses nothing.
        - (io.ReadCloser).Close
        - (*database/sql.Rows).Close
        - (*database/sql.Stmt).Close
    gocognit:
      # Cognitive complexity counts nesting, so a flat switch over a format's cases stays cheap.
      min-complexity: 30
    # misspell has no locale on purpose: prose is British, while HTTP, HTML and Go names are American.
    nolintlint:
      require-explanation: true
      require-specific: true

formatters:
  enable:
    - gofmt
    - goimports

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
