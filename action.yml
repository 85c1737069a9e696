name: adrcheck
description: Holds decision records to their claims, annotates the change and keeps one comment on the pull request.
branding:
  icon: check-square
  color: green

inputs:
  working-directory:
    description: The folder to run in.
    default: "."
  config:
    description: A configuration file other than .adrcheck.yaml.
    default: ""
  base:
    description: The revision to compare with. "auto" reads it from the event, and "" compares with nothing.
    default: auto
  fail-on:
    description: The lowest severity that fails the step (error, warning, notice or never).
    default: error
  no-exec:
    description: '"true" starts no test or command.'
    default: "false"
  allow-exec:
    description: '"true" starts tests and commands even under pull_request_target and workflow_run, where they may be a fork''s.'
    default: "false"
  junit:
    description: A glob of JUnit files that answer for the tests.
    default: ""
  sarif:
    description: A file to write SARIF to, from the workspace.
    default: ""
  html:
    description: A file to write the HTML page to, from the workspace.
    default: ""
  comment:
    description: '"false" leaves the pull request without a comment.'
    default: "true"
  report:
    description: A JSON report from an earlier run, from the workspace. The action then checks nothing and only comments.
    default: ""
  token:
    description: The token that posts the comment. The checks never see it.
    default: ${{ github.token }}
  author:
    description: The login under which the token posts. Only the token of a GitHub App needs it.
    default: ""

outputs:
  report:
    description: The path of the JSON report, if the check got as far as writing one.
    value: ${{ steps.check.outputs.report }}

# Inputs reach the scripts as variables, so that no value can become code.
runs:
  using: composite
  steps:
    - name: Identify the source
      id: source
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        digest=$(find go.mod go.sum cmd internal model parse checks policies -type f | LC_ALL=C sort | git hash-object --stdin-paths | git hash-object --stdin)
        echo "digest=$digest" >> "$GITHUB_OUTPUT"
        if command -v go > /dev/null; then
          echo "go=found" >> "$GITHUB_OUTPUT"
        fi

    - uses: actions/cache@v5
      id: cache
      with:
        path: ${{ runner.temp }}/adrcheck-bin
        key: adrcheck-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.digest }}

    # A Go that is already there stays the one that the project's own tests use.
    - uses: actions/setup-go@v6
      if: steps.cache.outputs.cache-hit != 'true' && steps.source.outputs.go != 'found'
      with:
        go-version: stable
        cache: false

    - name: Build adrcheck
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      env:
        CGO_ENABLED: "0"
        GOFLAGS: -buildvcs=false
        GOTOOLCHAIN: auto
        GOWORK: "off"
      run: go -C "$GITHUB_ACTION_PATH" build -o "$RUNNER_TEMP/adrcheck-bin/" ./cmd/adrcheck

    - name: Check the records
      id: check
      if: inputs.report == ''
      shell: bash
      env:
        ADRCHECK_DIRECTORY: ${{ inputs.working-directory }}
        ADRCHECK_CONFIG: ${{ inputs.config }}
        ADRCHECK_BASE: ${{ inputs.base }}
        ADRCHECK_FAIL_ON: ${{ inputs.fail-on }}
        ADRCHECK_NO_EXEC: ${{ inputs.no-exec }}
        ADRCHECK_ALLOW_EXEC: ${{ inputs.allow-exec }}
        ADRCHECK_JUNIT: ${{ inputs.junit }}
        ADRCHECK_SARIF: ${{ inputs.sarif }}
        ADRCHECK_HTML: ${{ inputs.html }}
      run: |
        absolute() { case "$1" in /* | ?:*) echo "$1" ;; *) echo "$PWD/$1" ;; esac; }
        report="$(mktemp -d "$RUNNER_TEMP/adrcheck.XXXXXX")/adrcheck.json"
        args=(-C "$ADRCHECK_DIRECTORY" --format=github "--fail-on=$ADRCHECK_FAIL_ON" "--output=json=$report")
        [ "${ADRCHECK_NO_EXEC:-false}" = false ] || args+=("--no-exec=$ADRCHECK_NO_EXEC")
        [ "${ADRCHECK_ALLOW_EXEC:-false}" = false ] || args+=("--allow-exec=$ADRCHECK_ALLOW_EXEC")
        [ -z "$ADRCHECK_CONFIG" ] || args+=("--config=$ADRCHECK_CONFIG")
        [ -z "$ADRCHECK_BASE" ] || args+=("--base=$ADRCHECK_BASE")
        [ -z "$ADRCHECK_JUNIT" ] || args+=("--junit=$ADRCHECK_JUNIT")
        [ -z "$ADRCHECK_SARIF" ] || args+=("--output=sarif=$(absolute "$ADRCHECK_SARIF")")
        [ -z "$ADRCHECK_HTML" ] || args+=("--output=html=$(absolute "$ADRCHECK_HTML")")
        echo "wanted=$report" >> "$GITHUB_OUTPUT"
        status=0
        "$RUNNER_TEMP/adrcheck-bin/adrcheck" check "${args[@]}" || status=$?
        if [ -s "$report" ]; then
          echo "report=$report" >> "$GITHUB_OUTPUT"
        fi
        exit "$status"

    - name: Comment on the pull request
      if: ${{ !cancelled() && inputs.comment == 'true' && (inputs.report != '' || steps.check.outputs.wanted != '') }}
      shell: bash
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        ADRCHECK_REPORT: ${{ inputs.report || steps.check.outputs.wanted }}
        ADRCHECK_DIRECTORY: ${{ inputs.report == '' && inputs.working-directory || '.' }}
        ADRCHECK_AUTHOR: ${{ inputs.author }}
      run: |
        # Without a report, this replaces the root's earlier comment with word that the gate could not run.
        "$RUNNER_TEMP/adrcheck-bin/adrcheck" comment "--report=$ADRCHECK_REPORT" "--author=$ADRCHECK_AUTHOR" -C "$ADRCHECK_DIRECTORY"
