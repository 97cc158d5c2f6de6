# Copy into .gitlab-ci.yml, and set the CI/CD variables ESAUDIT_REPOSITORY (a URL that git can clone) and ESAUDIT_REF
# (a tag or a full commit id).
esaudit:
  image: debian:12
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  variables:
    GIT_DEPTH: "0"   # --since reads the base commit
  cache:
    key: esaudit
    paths: [.esaudit/]
    when: always
  before_script:
    - apt-get update && apt-get install -y --no-install-recommends ca-certificates cmake git
    - git init /opt/tool
    - git -C /opt/tool fetch --depth 1 "$ESAUDIT_REPOSITORY" "$ESAUDIT_REF"
    - git -C /opt/tool checkout FETCH_HEAD
    - /opt/tool/scripts/setup
    - /opt/tool/scripts/build esaudit
    - export PATH="/opt/tool/build:$PATH"
    # Install your dependencies and generate your headers here too. With Meson: meson setup build
    - cmake -S . -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
  script:
    - BASE=${CI_MERGE_REQUEST_DIFF_BASE_SHA:-}
    # The last run decides the job. The first fills the cache for the others.
    - esaudit check -p build --format gitlab ${BASE:+--since "$BASE"} > esaudit-quality.json || true
    - esaudit check -p build --format junit ${BASE:+--since "$BASE"} > esaudit-junit.xml || true
    - esaudit check -p build ${BASE:+--since "$BASE"}
  artifacts:
    when: always
    reports:
      codequality: esaudit-quality.json
      junit: esaudit-junit.xml
