// Builds what pages load: scripts, styles and fonts. tools/build_theme.py runs it.
import { copyFile, readFile, writeFile } from "node:fs/promises";
import { build } from "esbuild";
import { version } from "pyodide";
import { asClassicWorker } from "../pyodide/bundling.js";
import { everyFile } from "./every-file.js";
import { notices } from "./notices.js";

const MATHS = "node_modules/@fontsource/stix-two-math/files";
const FONTS = "node_modules/@fontsource-variable/source-serif-4/files";
/** @type {import("esbuild").BuildOptions} */
const shared = {
  bundle: true,
  minify: true,
  format: "iife",
  target: ["chrome123", "firefox128", "safari17.5"],
};

const scripts = [
  "early",
  "editor",
  "embed",
  "framed",
  "glide",
  "guest",
  "marking",
  "reload",
  "search",
  "site",
  "temml",
  "touch",
];
const { metafile } = await build({
  ...shared,
  entryPoints: [
    ...scripts.map((name) => `entries/${name}.js`),
    "styles/site.css",
    "styles/manuscript.css",
    "styles/worksheet.css",
  ],
  entryNames: "[name]",
  outdir: "dist",
  external: ["*.woff2"],
  metafile: true,
  plugins: [everyFile],
});
await build({
  ...shared,
  entryPoints: ["entries/worker.js"],
  outfile: "dist/worker.raw",
  ...asClassicWorker,
});

await copyFile("icon.svg", "dist/icon.svg");
await copyFile("node_modules/temml/dist/Temml.woff2", "dist/Temml.woff2");
await copyFile(`${FONTS}/source-serif-4-latin-wght-normal.woff2`, "dist/serif.woff2");
await copyFile(`${FONTS}/source-serif-4-latin-wght-italic.woff2`, "dist/serif-italic.woff2");
await copyFile(`${MATHS}/stix-two-math-latin-400-normal.woff2`, "dist/maths.woff2");

const { info } = JSON.parse(await readFile("node_modules/pyodide/pyodide-lock.json", "utf8"));
const bundled = Object.keys(metafile?.inputs ?? {});
await writeFile("dist/NOTICES.txt", await notices(version, info.python, bundled));
