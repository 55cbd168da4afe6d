version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errname, errorlint, gocritic, intrange, nilerr, revive, unconvert, unparam, usestdlibvars]
  settings:
    revive:
      rules:
        - name: exported
          arguments: [disableStutteringCheck]
        - name: package-comments
        - name: error-strings
        - name: unused-parameter
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
