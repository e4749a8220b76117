name: Release

on:
  push:
    tags: ["v*.*.*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  release:
    needs: test
    runs-on: ubuntu-latest
    # The federated credential in Microsoft Entra names this environment, since a tag cannot be named in advance.
    environment: release
    permissions:
      contents: write
      id-token: write
    env:
      HAS_AZURE_CLIENT: ${{ secrets.AZURE_CLIENT_ID != '' }}
      HAS_OVSX_PAT: ${{ secrets.OVSX_PAT != '' }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          # Trusted publishing needs npm 11.5.1.
          node-version: 24
          registry-url: https://registry.npmjs.org
          package-manager-cache: false
      - name: Check that the tag is the version
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
      - run: npm ci
      - name: Name this repository in both packages
        run: npm pkg set repository.type=git repository.url="git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
      - run: npm pack
      - run: npm run package
      - id: github
        run: gh release create "$GITHUB_REF_NAME" ./*.vsix ./*.tgz --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
      - name: Move the major version's tag to a commit that has the Action built
        run: |
          git add --force dist/action.cjs dist/charsets.cjs dist/licenses.txt dist/vocabularies/*.bin
          git -c user.name=github-actions -c user.email=github-actions@users.noreply.github.com \
            commit --message "Build the Action for $GITHUB_REF_NAME"
          gh auth setup-git
          git push --force origin "HEAD:refs/tags/${GITHUB_REF_NAME%%.*}"
        env:
          GH_TOKEN: ${{ github.token }}
      - if: env.HAS_AZURE_CLIENT == 'true'
        uses: azure/login@v3
        with:
          client-id: ${{ secrets.AZURE_CLIENT_ID }}
          tenant-id: ${{ secrets.AZURE_TENANT_ID }}
          allow-no-subscriptions: true
      - name: Publish to the Marketplace
        if: env.HAS_AZURE_CLIENT == 'true'
        run: node_modules/.bin/vsce publish --azure-credential --packagePath ./*.vsix
      - name: Publish to Open VSX
        if: env.HAS_OVSX_PAT == 'true'
        run: npx --yes ovsx@0.10 publish ./*.vsix
        env:
          OVSX_PAT: ${{ secrets.OVSX_PAT }}
      # It comes last, so that the rest of a release stands where npm is not set up.
      - name: Publish to npm
        if: ${{ !cancelled() && steps.github.outcome == 'success' }}
        run: npm publish ./*.tgz --access public --provenance
        env:
          NODE_AUTH_TOKEN: ${{ secrets.NPM_TOKEN }}
