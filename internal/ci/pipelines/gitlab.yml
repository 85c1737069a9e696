# Holds the decision records to their claims. There is no `changes` filter, because
# code can make a record false, or delete its test, without touching it.
#
# For the comment, add a masked CI/CD variable GITLAB_TOKEN that holds a project
# access token with the api scope. The job's own token cannot post. The variable
# must not be protected, as it is by default, or ordinary branches do not get it.
adrcheck:
  stage: STAGE_HERE
  image: golang:1.26
  needs: []
  interruptible: true
  # Two comments could appear if two pipelines of one merge request posted at once.
  resource_group: adrcheck-$CI_COMMIT_REF_SLUG
  rules:
    # Code Quality shows nothing in a merge request without a report from its target.
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
      allow_failure: true
    - RULE_HERE
  variables:
    GIT_DEPTH: "0" # --base reads the merge base from history
    ADRCHECK_SOURCE: SOURCE_HERE
    ADRCHECK_REF: REF_HERE
    ADRCHECK_HOME: /tmp/adrcheck-$CI_JOB_ID
  before_script:
    - git clone --quiet -- "$ADRCHECK_SOURCE" "$ADRCHECK_HOME/source"
    - git -C "$ADRCHECK_HOME/source" checkout --quiet "$ADRCHECK_REF" --
    - CGO_ENABLED=0 GOTOOLCHAIN=auto go -C "$ADRCHECK_HOME/source" build -o "$ADRCHECK_HOME/" ./cmd/adrcheck
    # If your checks run tests, install what those need here.
  script:
    - |
      set -- --base auto
      if [ -n "$CI_COMMIT_BRANCH" ] && [ "$CI_COMMIT_BRANCH" = "$CI_DEFAULT_BRANCH" ]; then
        set --
      elif [ -n "$CI_COMMIT_BRANCH" ]; then
        git fetch --quiet origin "+refs/heads/$CI_DEFAULT_BRANCH:refs/remotes/origin/$CI_DEFAULT_BRANCH"
        set -- --base "origin/$CI_DEFAULT_BRANCH"
        case "$CI_OPEN_MERGE_REQUESTS" in
          *,*) ;;
          "$CI_PROJECT_PATH!"*) export CI_MERGE_REQUEST_IID="${CI_OPEN_MERGE_REQUESTS##*!}" ;;
        esac
      fi
      # The checks run the change's own code, which has no use for the token.
      status=0
      env -u GITLAB_TOKEN "$ADRCHECK_HOME/adrcheck" "$@" \
        --output "json=$ADRCHECK_HOME/report.json" --output gitlab=gl-code-quality-report.json || status=$?
      # Not in after_script, which may not see this folder. A comment that fails leaves the verdict alone.
      "$ADRCHECK_HOME/adrcheck" comment --report "$ADRCHECK_HOME/report.json" || true
      exit "$status"
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
