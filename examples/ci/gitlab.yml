# Copy this job into .gitlab-ci.yml, and set the two variables.
namelint:
  image: debian:12
  variables:
    NAMELINT_REPOSITORY: https://git.example.com/namelint.git
    NAMELINT_REF: main # Name a tag: the package is built once for each value.
    DEBIAN_FRONTEND: noninteractive
  cache:
    - key: namelint-package-$NAMELINT_REF
      paths: [.namelint-package/]
      when: always
    - key: namelint-facts-$CI_COMMIT_REF_SLUG
      fallback_keys: [namelint-facts-$CI_DEFAULT_BRANCH]
      paths: [.namelint/]
      when: always # Findings fail the job, and the cache is still good.
  before_script:
    - apt-get update -qq && apt-get install -y -qq git ca-certificates
    - |
      if [ ! -d .namelint-package ]; then
        git clone --depth 1 --branch "$NAMELINT_REF" "$NAMELINT_REPOSITORY" /tmp/namelint
        /tmp/namelint/dev package deb
        cp -r /tmp/namelint/dist .namelint-package
      fi
    - apt-get install -y -qq ./.namelint-package/*.deb
  script:
    - namelint check --output-format gitlab > code-quality.json || [ $? = 1 ]
    - namelint check # The same findings for the log, from the cache. This sets the job's result.
  artifacts:
    when: always
    reports:
      codequality: code-quality.json
