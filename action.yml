name: namelint
description: Check the names in C, C++ and Python, and annotate the lines that have findings.

inputs:
  since:
    description: Report only names on lines changed after this revision, which must be fetched.
    default: ""
  args:
    description: More arguments for `namelint check`, separated by spaces.
    default: ""
  output-format:
    description: Any format of `namelint check`.
    default: github
  output-file:
    description: Where to write the report, in place of the log.
    default: ""
  working-directory:
    description: The project's root.
    default: .

runs:
  using: composite
  steps:
    - id: build
      name: Identify this build
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action.sh" identify'

    - id: package
      name: Restore the program
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/namelint-package
        key: namelint-package-${{ steps.build.outputs.id }}

    - name: Install the program
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action.sh" install'

    - name: Save the program
      if: steps.package.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/namelint-package
        key: ${{ steps.package.outputs.cache-primary-key }}

    - id: facts
      name: Restore namelint's cache
      uses: actions/cache/restore@v4
      with:
        path: ${{ inputs.working-directory }}/.namelint
        key: namelint-facts-${{ steps.build.outputs.id }}-${{ github.sha }}
        restore-keys: namelint-facts-${{ steps.build.outputs.id }}-

    - name: Check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # Inputs reach the script as variables, so that the shell never reads them as code.
      env:
        SINCE: ${{ inputs.since }}
        ARGS: ${{ inputs.args }}
        OUTPUT_FORMAT: ${{ inputs.output-format }}
        OUTPUT_FILE: ${{ inputs.output-file }}
      run: '"$GITHUB_ACTION_PATH/scripts/action.sh" check'

    # actions/cache itself saves only after a success, and findings fail the step above.
    - name: Save namelint's cache
      if: ${{ !cancelled() && steps.facts.outcome == 'success' && steps.facts.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v4
      with:
        path: ${{ inputs.working-directory }}/.namelint
        key: ${{ steps.facts.outputs.cache-primary-key }}
