name: Evaluate and publish

on:
  pull_request:
    # worker/settings.ts holds the default model.
    paths: &agent
      - soul/**
      - skills/**
      - skylight/**
      - agent/**
      - worker/**
      - core/**
      - simulator/**
      - evals/**
      - package-lock.json
      - .github/workflows/evaluate.yml
  push:
    branches: [main]
    # GitHub does not apply `paths` to tags, so every release is evaluated.
    tags: ["v*"]
    paths: *agent
  # A model can change behind its id. Twice a week also keeps the baseline in the cache.
  schedule:
    - cron: "17 3 * * 1,4"
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: evaluate-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  gate:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - name: Install Redis and bubblewrap
        # Ubuntu keeps user namespaces from unprivileged programs, and bubblewrap needs them.
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq redis-server bubblewrap
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm ci --ignore-scripts
      - run: npm run check
      - run: npm test

      - id: baseline
        uses: actions/cache/restore@v4
        with:
          path: results/*/results.json
          key: baseline-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: baseline-
      - if: steps.baseline.outputs.cache-matched-key == ''
        run: echo '::warning::There is no baseline, so this run is held to the threshold alone.'

      - name: Run the gate
        run: node dist/shippy.js eval --out results -k 3
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          SHIPPY_MODEL: ${{ vars.SHIPPY_MODEL }}
          SHIPPY_JUDGE_MODEL: ${{ vars.SHIPPY_JUDGE_MODEL }}

      - name: Keep this run alone as the baseline
        if: github.ref == 'refs/heads/main'
        run: find results -mindepth 1 -maxdepth 1 -type d | sort | head -n -1 | xargs -r rm -r
      - if: github.ref == 'refs/heads/main'
        uses: actions/cache/save@v4
        with:
          path: results/*/results.json
          key: ${{ steps.baseline.outputs.cache-primary-key }}
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: evaluation-${{ github.run_attempt }}
          path: results

  publish:
    needs: gate
    if: github.event_name == 'push' && github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      packages: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Build and push the image of bots, workers and sandboxes
        run: |
          version=$(jq -r .version package.json)
          if [ "$GITHUB_REF_NAME" != "v$version" ]; then
            echo "::error::The tag must be v$version, as in package.json."
            exit 1
          fi
          image="ghcr.io/${GITHUB_REPOSITORY,,}:$version"
          docker build -f infra/Dockerfile -t "$image" .
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$TOKEN"
          docker push "$image"
        env:
          TOKEN: ${{ github.token }}
