version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - errorlint
    - gocritic
    - gosec
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    gosec:
      excludes:
        - G104 # errcheck reports unchecked errors.
        - G115 # Integers are range-checked where they enter; the rule cannot see that.
        - G404 # math/rand/v2 runs on a crypto/rand source here, or on a seed in tests.
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling # Errors from Close and from printing have no remedy.
    paths:
      - node_modules
    rules:
      # Tests run programs and open files that they made, with made-up passwords.
      - path: _test\.go
        linters: [gosec]
      # gqlgen writes the resolvers' signatures, and the methods that return them.
      - path: graph/.*\.resolvers\.go
        linters: [revive]
        text: "^(exported|unused-parameter):"

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - github.com/mastermind/mastermind
