# Editing only code can break a pin, and so can a commit that only deletes
# files. So the hooks always run, and read every record.
- id: adrcheck
  name: adrcheck
  description: Holds decision records to their claims. Runs the static checks and starts no test.
  entry: adrcheck check --no-exec
  language: golang
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"

- id: adrcheck-full
  name: adrcheck, with tests
  description: Holds decision records to their claims, and runs the tests and commands that pin them.
  entry: adrcheck check
  language: golang
  pass_filenames: false
  always_run: true
  stages: [pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
