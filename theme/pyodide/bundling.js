import { readFile } from "node:fs/promises";

/**
 * Its megabyte of glue is one function. In parentheses, a browser parses that once and not twice.
 * @type {import("esbuild").Plugin}
 */
const eagerGlue = {
  name: "eager-glue",
  setup(build) {
    build.onLoad({ filter: /pyodide\.asm\.mjs$/ }, async ({ path }) => {
      const [glue] = (await readFile(path, "utf8")).split("export default");
      return { contents: `export default (${glue});` };
    });
  },
};

/** @type {import("esbuild").BuildOptions} */
export const asClassicWorker = {
  define: { "import.meta.url": "self.location.href" },
  // Pyodide refuses a classic worker, which it knows by this function. Yet that is the only kind
  // that starts everywhere, from file:// too.
  banner: { js: "self.importScripts=undefined;" },
  external: ["node:*", "ws"],
  plugins: [eagerGlue],
  logOverride: { "direct-eval": "silent", "commonjs-variable-in-esm": "silent" },
};
