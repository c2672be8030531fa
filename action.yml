name: fuzzd
description: Finds bugs in a code formatter, in pull requests and at night.

inputs:
  build:
    description: Bash that builds the formatter. For a pull request it also runs in the base commit.
  exe:
    description: The formatter's program or script, relative to the top of the repository.
  target:
    description: A preset, or a target of the config.
  command:
    description: Any formatter of standard input, in place of a target. Quotes group words.
  paths:
    description: The files or trees that are the seeds. By default, the config's or the bundled ones.
  config:
    description: The config file, if it is not fuzzd.toml.
  args:
    description: More arguments for `fuzzctl run`, such as `--language css`.
  mode:
    description: >-
      pull-request or nightly. By default, pull-request for a pull request, a merge queue and a
      push, and nightly for other events.
  for:
    description: The budget. By default, 5m for a pull request and 1h for a night.
  base:
    description: The commit that a pull request is compared with. By default, the event's.
  against:
    description: The path of a finished build to compare a pull request with, in place of `base`.
  seed:
    description: Fixes the order of a pull request's probes.
    default: "1"
  name:
    description: >-
      Tells this sweep's state and alerts from those of others in the repository. By default, the
      target.
  upload-sarif:
    description: Whether to send the findings to code scanning. It needs `security-events` to write.
    default: "true"
  archive:
    description: The path or URL of fuzzd's archive. By default, the release of this action.
  sha256:
    description: The archive's checksum. By default, that in the file ARCHIVE.sha256.

outputs:
  status:
    description: 0 if it passed, 1 for findings, and 2 if it could not run.
    value: ${{ steps.sweep.outputs.status }}
  sarif:
    description: The path of the SARIF file.
    value: ${{ steps.plan.outputs.sarif }}
  junit:
    description: The path of the JUnit file.
    value: ${{ steps.plan.outputs.junit }}
  state:
    description: The state folder, for `fuzzctl --state`.
    value: ${{ steps.plan.outputs.state }}

# Inputs reach the scripts only as variables, so that no shell reads them as code.
runs:
  using: composite
  steps:
    - id: plan
      name: Choose the mode
      shell: bash
      run: exec "$GITHUB_ACTION_PATH/deploy/action/plan.sh"
      env:
        INPUT_MODE: ${{ inputs.mode }}
        INPUT_NAME: ${{ inputs.name || inputs.target }}

    - id: install
      name: Install fuzzd
      shell: bash
      run: exec "$GITHUB_ACTION_PATH/deploy/action/install.sh"
      env:
        WORK: ${{ steps.plan.outputs.work }}
        # In a composite action, this context is only filled in under `env`.
        ACTION_REPOSITORY: ${{ github.action_repository }}
        INPUT_ARCHIVE: ${{ inputs.archive }}
        INPUT_SHA256: ${{ inputs.sha256 }}

    - id: build
      name: Build the formatter
      shell: bash
      run: exec "$GITHUB_ACTION_PATH/deploy/action/build.sh"
      env:
        WORK: ${{ steps.plan.outputs.work }}
        MODE: ${{ steps.plan.outputs.mode }}
        EVENT_BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
        INPUT_AGAINST: ${{ inputs.against }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_BUILD: ${{ inputs.build }}
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_EXE: ${{ inputs.exe }}

    - name: Restore the state
      if: steps.plan.outputs.mode == 'nightly'
      uses: actions/cache/restore@v4
      with:
        path: ${{ steps.plan.outputs.state }}
        key: ${{ steps.plan.outputs.key }}
        restore-keys: ${{ steps.plan.outputs.category }}

    - id: sweep
      name: Sweep
      shell: bash
      run: exec "$GITHUB_ACTION_PATH/deploy/action/sweep.sh"
      env:
        MODE: ${{ steps.plan.outputs.mode }}
        STATE: ${{ steps.plan.outputs.state }}
        SARIF: ${{ steps.plan.outputs.sarif }}
        JUNIT: ${{ steps.plan.outputs.junit }}
        FUZZCTL: ${{ steps.install.outputs.fuzzctl }}
        AGAINST: ${{ steps.build.outputs.against }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_EXE: ${{ inputs.exe }}
        INPUT_FOR: ${{ inputs.for }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_SEED: ${{ inputs.seed }}
        INPUT_TARGET: ${{ inputs.target }}

    # A night that has found something fails, and is the one most worth keeping.
    - name: Save the state
      if: always() && steps.plan.outputs.mode == 'nightly' && steps.sweep.outputs.status != ''
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.plan.outputs.state }}
        key: ${{ steps.plan.outputs.key }}

    # The SARIF of a run that broke would close the alerts that are open.
    - name: Upload the SARIF
      if: always() && inputs.upload-sarif == 'true' && (steps.sweep.outputs.status == '0' || steps.sweep.outputs.status == '1')
      # The token may lack the permission, or the repository code scanning.
      continue-on-error: true
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.plan.outputs.sarif }}
        category: ${{ steps.plan.outputs.category }}
