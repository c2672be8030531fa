name: Nightly

on:
  schedule:
    - cron: '30 2 * * *'
  push: { branches: [main, 'release/**'] }

jobs:
  build:
    image: builder:12
    if: ${{ inputs.full && !cancelled() }}
    matrix:
      compiler: [gcc, clang]
    steps:
      - name: Configure
        run: ./configure --prefix=/opt/app
      - name: Test
        env:
          JOBS: 2
        run: make check
