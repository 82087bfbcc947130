# An example of each kind of setting. None is required; docs/config.md lists them all.
# Keep secrets in .env, beside this file.

timezone: Europe/Berlin

model: gpt-5.4-mini
fast_model: gpt-5.4-nano
fallback: [local/qwen3:8b]        # tried in order when a model fails
agents:
  curator: gpt-5.4-mini           # a model for one agent

providers:
  local:
    base_url: http://127.0.0.1:11434/v1

prices:                           # dollars per million tokens, for a model that aiflow does not know
  team-model: {input: 0.8, output: 3.2}

limits:
  run_cost: 1
  day_cost: 10
  month_cost: 50

# destinations:                   # for --to NAME, and to: in a schedule or a digest
#   phone: ntfy://ntfy.sh/a-long-random-topic
#   team:                         # AIFLOW_DESTINATION_TEAM has the address

telegram:
  allow_users: []                 # besides the owner of TELEGRAM_CHAT_ID

digest:
  schedule: "30 7 * * *"
  interests: >
    Go, SQLite and running small servers. How things fail, more than what was announced.
  language: English
  max_items: 8
  mute: [sponsored]
  feeds:
    - https://go.dev/blog/feed.atom
    - https://lobste.rs/rss
  named:
    security:                     # aiflow digest security, or /digest security
      schedule: "0 9 * * mon"
      interests: Fixes that a Debian server needs.
      feeds: [https://www.debian.org/security/dsa]

schedules:                        # any flow, with any arguments
  - name: evening
    cron: "0 18 * * mon-fri"
    run: digest --max-items 3 --since 12h

orchestrate:
  max_subagents: 6
  roles:
    translator:
      description: translates a text that you give it
      prompt: You translate faithfully, and keep each citation mark.
      tier: fast

dispatch:
  tools: [search, read_page, tracker.find_issue]

mcp:                              # a server starts only when a run needs it
  tracker:
    url: https://tracker.example.org/mcp
    token_env: TRACKER_TOKEN

review:
  rules: [AGENTS.md, CLAUDE.md]   # read from the base revision
  fail_on: major

build:
  mode: cloud                     # or local, for workers on build.local_model
  turns: 12

sandbox:
  backend: bubblewrap             # or podman, docker, e2b

cluster:                          # counts only with AIFLOW_DATABASE_URL
  flows: [digest, research]       # the runs that this machine takes
  job_timeout: 10m
