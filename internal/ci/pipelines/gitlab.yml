# Holds the decision records to their claims. There is no `changes` filter, because
# code can make a record false, or delete its test, without touching it.
#
# For the comment, add a masked CI/CD variable GITLAB_TOKEN that holds a project
# access token with the api scope. The job's own token cannot post.
adrcheck:
  image: golang:1.26
  needs: []
  interruptible: true
  # Two comments could appear if two pipelines of one merge request posted at once.
  resource_group: adrcheck-$CI_MERGE_REQUEST_IID
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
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
    # The checks run the change's own code, which has no use for the token.
    - >-
      env -u GITLAB_TOKEN "$ADRCHECK_HOME/adrcheck" --base auto
      --output "json=$ADRCHECK_HOME/report.json" --output gitlab=gl-code-quality-report.json
  after_script:
    - |
      if [ -s "$ADRCHECK_HOME/report.json" ]; then
        "$ADRCHECK_HOME/adrcheck" comment --report "$ADRCHECK_HOME/report.json"
      fi
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
