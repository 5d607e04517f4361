# Uses every input of the action, so that actionlint reads action.yml and checks them.
on: push
jobs:
  names:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: ./
        with:
          since: HEAD~1
          args: --select all
          output-format: sarif
          output-file: namelint.sarif
          working-directory: examples/sensors
