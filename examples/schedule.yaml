# Works offline: research schedule examples/schedule.yaml --once
# docs/schedule.md describes every key.
name: roofs
timezone: Europe/Berlin
keep: 30

# daily_cap: 5            # US dollars a day, for entries that use a chat model
# webhook:                # reads RESEARCH_WEBHOOK_URL and RESEARCH_WEBHOOK_SECRET
#   heartbeat: 1d

defaults:
  source: roof-coating
  depth: quick
  no_models: true # remove this line to judge with the local models

jobs:
  - name: coating
    cron: "30 6 * * mon-fri"
    goal: Solvane roof coating
    focus: Does it lower indoor temperatures?

  - name: advert
    cron: "0 9 * * mon"
    timezone: America/New_York
    workflow: verify
    claim: Solvane roof coating lowers indoor temperatures.
