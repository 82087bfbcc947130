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
      # Imports run one way: delivery <- scope <- flow <- agent, web <- runner <- app.
      rules:
        core-knows-no-flow:
          files: ["**/core/**", "!$test"]
          deny:
            - {pkg: aiflow/flows, desc: core imports no flow}
        leaves-import-nothing:
          files: ["**/core/delivery/**", "**/core/flowtest/*.go", "!$test"]
          deny:
            - {pkg: aiflow/, desc: "a report is plain data, and a stand-in must not share the code that it checks"}
        scope-is-below-flow:
          files: ["**/core/internal/{scope,store,config,guardrails,provider,fetch,search,mcp,structured,tracing}/**", "!$test"]
          deny:
            - {pkg: aiflow/core/flow$, desc: imports run one way}
            - {pkg: aiflow/core/agent, desc: imports run one way}
            - {pkg: aiflow/core/web, desc: imports run one way}
        flow-is-below-agent-and-web:
          files: ["**/core/flow/**", "!$test"]
          deny:
            - {pkg: aiflow/core/agent, desc: imports run one way}
            - {pkg: aiflow/core/web, desc: imports run one way}
        what-a-flow-sees-is-below-the-runner:
          files: ["**/core/{flow,agent,web}/**", "**/flows/**", "!$test"]
          deny:
            - {pkg: aiflow/core/internal/runner, desc: imports run one way}
            - {pkg: aiflow/core/app, desc: imports run one way}
        no-flow-imports-another:
          files: ["**/flows/*/**", "!$test"]
          list-mode: lax
          # The compiler keeps a flow's own internal packages from the others.
          allow: [aiflow/flows/internal/, aiflow/flows/build/internal/, aiflow/flows/digest/internal/, aiflow/flows/review/internal/]
          deny:
            - {pkg: aiflow/flows/, desc: use flow.Call}
        telegram-library-in-one-folder:
          files: ["$all", "!**/core/internal/channel/telegram/**"]
          deny:
            - {pkg: github.com/go-telegram/bot, desc: use package channel}
        shoutrrr-in-one-folder:
          files: ["$all", "!**/core/internal/channel/notify/**"]
          deny:
            - {pkg: github.com/nicholas-fedor/shoutrrr, desc: use package channel}
        channels-are-listed-once:
          files: ["$all", "!**/core/internal/channel/**"]
          deny:
            - {pkg: aiflow/core/internal/channel/telegram, desc: "use package channel; connect lists the channels"}
            - {pkg: aiflow/core/internal/channel/notify, desc: "use package channel; connect lists the channels"}
        runner-renders-nothing:
          files: ["**/core/internal/runner/**"]
          deny:
            - {pkg: aiflow/core/internal/render, desc: the outbox words and renders messages}
        github-library-in-one-folder:
          files: ["$all", "!**/flows/internal/forge/github/**"]
          deny:
            - {pkg: github.com/google/go-github, desc: use package forge}
        forges-are-listed-once:
          files: ["$all", "!**/flows/internal/forge/**", "!$test"]
          deny:
            - {pkg: aiflow/flows/internal/forge/github$, desc: "use package forge; forges lists them"}
            - {pkg: aiflow/flows/internal/forge/gitlab$, desc: "use package forge; forges lists them"}
            - {pkg: aiflow/flows/internal/forge/gitea$, desc: "use package forge; forges lists them"}
            - {pkg: aiflow/flows/internal/forge/kit$, desc: "use package forge; the kit is for writing one"}
        product-has-no-stand-in:
          files: ["**/{cmd,core,flows}/**", "!**/*test/*.go", "!$test"]
          deny:
            - {pkg: aiflow/core/flowtest, desc: stand-ins are for tests}
            - {pkg: testing, desc: stand-ins are for tests}
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling
formatters:
  enable:
    - gofmt
