version: "2"
run:
  tests: true
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    depguard:
      rules:
        core-knows-no-flow:
          files: ["**/core/**", "!$test"]
          deny:
            - pkg: aiflow/flows
              desc: core imports no flow
        stand-ins-know-no-core:
          files: ["**/core/flowtest/**", "!$test"]
          deny:
            - pkg: aiflow/
              desc: a stand-in must not share the code that it checks
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling
formatters:
  enable:
    - gofmt
