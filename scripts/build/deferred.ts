// Keeps a run from setting up code that it does not use: an audit needs none of what is listed here until a file asks for it.
import type { Plugin } from "esbuild";
import { dirname, relative, resolve } from "node:path";
import { PROJECT } from "../support/programs";

// Only named exports can be deferred, so no module that is imported by its default may be listed.
const PACKAGES = /^(?:diff|entities|fflate|jsonc-parser|node:fs\/promises|node:stream|smol-toml|yaml)\b/;
const OWN = [
  "agents/shared/versions",
  "base/text/markdown",
  "config/schema",
  "features/diff/",
  "features/fixes/",
  "features/fixes/read-plan",
  "features/markdown/parser",
  "features/switches/settings-edit",
  "features/usage/",
  "models/schema",
  "node/logs/",
  "node/usage",
  "node/writer/",
  "window/messages/",
];

/**
 * A stand-in that requires the module when one of its exports is first read, and then keeps that export. The bundler
 * copies only a module's own properties, and keeps its prototype.
 */
const standIn = (path: string): string => `
  const get = (_, name, receiver) =>
    Object.defineProperty(receiver, name, { value: require(${JSON.stringify(path)})[name] })[name];
  module.exports = Object.create(new Proxy({}, { get }), { __esModule: { value: true } });
`;

export const deferred: Plugin = {
  name: "deferred",
  setup(build) {
    const fromSource = (path: string): string => relative(resolve(PROJECT, "src"), path).replaceAll("\\", "/");
    build.onResolve({ filter: /./, namespace: "file" }, ({ path, importer, kind }) => {
      const from = fromSource(importer);
      if (kind !== "import-statement" || from.startsWith("../")) return undefined;
      if (PACKAGES.test(path)) return { path, namespace: "deferred" };
      const to = path.startsWith(".") ? fromSource(resolve(dirname(importer), path)) : "";
      const isEntered = OWN.some((part) => to.startsWith(part) && !from.startsWith(part));
      return isEntered ? { path: `./src/${to}`, namespace: "deferred" } : undefined;
    });
    build.onLoad({ filter: /./, namespace: "deferred" }, ({ path }) => ({
      contents: standIn(path),
      resolveDir: PROJECT,
    }));
  },
};
