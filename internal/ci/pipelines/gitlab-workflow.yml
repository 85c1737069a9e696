# One pipeline for a merge request, which every job joins. Without these rules, a job that you add
# would run in a second pipeline, and "Pipelines must succeed" would not look at it.
# This file takes the place of Auto DevOps; if you use that, include its template here.
workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH && $CI_OPEN_MERGE_REQUESTS && $CI_PIPELINE_SOURCE == "push"
      when: never
    - when: always

