name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  release:
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      HAS_VSCE_PAT: ${{ secrets.VSCE_PAT != '' }}
      HAS_OVSX_PAT: ${{ secrets.OVSX_PAT != '' }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Check that the tag is the version
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"
      - run: npm ci
      - run: npm pack
      # The Marketplace shows the README away from the repository, so its links and pictures need an address.
      - name: Build the .vsix
        run: |
          npm pkg set repository="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
          npx vsce package --no-dependencies --githubBranch "$GITHUB_REF_NAME"
      - run: gh release create "$GITHUB_REF_NAME" ./*.vsix ./*.tgz --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
      - name: Publish to the Marketplace
        if: env.HAS_VSCE_PAT == 'true'
        run: npx vsce publish --packagePath ./*.vsix
        env:
          VSCE_PAT: ${{ secrets.VSCE_PAT }}
      - name: Publish to Open VSX
        if: env.HAS_OVSX_PAT == 'true'
        run: npx --yes ovsx@0.10 publish ./*.vsix
        env:
          OVSX_PAT: ${{ secrets.OVSX_PAT }}
