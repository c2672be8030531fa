# Attaches the archive to the release of a tag. The action downloads it from there.
name: release
on:
  push:
    tags: ["v*.*.*"]
permissions:
  contents: read

jobs:
  archive:
    runs-on: ubuntu-latest
    container:
      image: debian:12
      options: --privileged # The check of the archive makes namespaces.
    timeout-minutes: 90
    steps:
      - run: apt-get update && apt-get install -y bzip2 ca-certificates curl git
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Check that the tag is the version that the action asks for
        run: grep -F "project(fuzzd VERSION ${GITHUB_REF_NAME#v} " CMakeLists.txt
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: deploy/setup.sh --archive
      - run: tests/archive_root.sh
      - uses: actions/upload-artifact@v4
        with:
          name: archive
          path: build/fuzzd-linux-*.tar.gz*
          if-no-files-found: error

  # Only this job may write, and it runs none of the build's packages.
  publish:
    needs: archive
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: archive
      - run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" --clobber fuzzd-linux-*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
