name: Newest clients

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions: {}

jobs:
  # This job runs code that nobody here has read, so it has no token that can write.
  record:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    permissions:
      contents: read
    outputs:
      changed: ${{ contains(steps.*.outcome, 'failure') }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 22
          package-manager-cache: false
      - run: npm ci --ignore-scripts && npm run build
      - name: Install the newest clients
        run: |
          echo "AGENT_CLIENTS=$RUNNER_TEMP/clients" >> "$GITHUB_ENV"
          jq -r 'keys[] + "@latest"' conformance/versions.json | xargs npm install --prefix "$RUNNER_TEMP/clients"
      - name: Allow the sandbox its namespaces
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - id: probes
        name: Record the probes again
        continue-on-error: true
        run: node conformance/check.mjs --record 2>&1 | tee changes.txt
      - id: sessions
        name: Read the logs of new sessions
        continue-on-error: true
        run: node conformance/sessions.mjs 2>&1 | tee -a changes.txt
      - id: switches
        name: Turn each kind of thing off and on
        continue-on-error: true
        run: node conformance/switches.mjs 2>&1 | tee -a changes.txt
      - id: hooks
        name: Look for the hook's answer after an edit
        continue-on-error: true
        run: node conformance/hooks.mjs 2>&1 | tee -a changes.txt
      - name: Write the summary
        run: |
          sed 's/^/    /' changes.txt >> "$GITHUB_STEP_SUMMARY"
          git diff conformance/recordings.json > recordings.patch
      - uses: actions/upload-artifact@v7
        with:
          name: changes
          path: |
            changes.txt
            recordings.patch

  report:
    needs: record
    if: needs.record.outputs.changed == 'true'
    runs-on: ubuntu-latest
    permissions:
      issues: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
      RUN: ${{ github.server_url }}/${{ github.repository }}/actions/runs/${{ github.run_id }}
      TITLE: The newest clients differ from the recordings
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: changes
      - name: Open an issue, or bring the open one up to date
        run: |
          printf 'The new recordings are in `recordings.patch`, in [this run](%s).\n\n' "$RUN" > body.md
          sed 's/^/    /' changes.txt | head -c 60000 >> body.md
          number=$(gh issue list --app github-actions --search "\"$TITLE\" in:title" --json number --jq '.[0].number // empty')
          if [ -n "$number" ]; then
            gh issue edit "$number" --body-file body.md
          else
            gh issue create --title "$TITLE" --body-file body.md
          fi
