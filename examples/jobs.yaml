# research batch examples/jobs.yaml
concurrency: 2
defaults:
  source: roof-coating # beside this file
  depth: quick
jobs:
  - task_id: coating-temperature
    goal: Solvane roof coating
    focus: Does it lower indoor temperatures?
  - goal: What is known about Solvane roof coating?
    max_searches: 20
  - workflow: verify
    task_id: coating-claims
    claims:
      - Solvane roof coating lowers indoor temperatures.
  - workflow: ask
    task_id: coating-question
    question: How much does Solvane lower indoor temperatures?
