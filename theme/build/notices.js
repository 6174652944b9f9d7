// The licences of what the theme bundles.
import { readdir, readFile } from "node:fs/promises";

/** @param {string} name */
async function packageNotice(name) {
  const folder = `node_modules/${name}`;
  const { version } = JSON.parse(await readFile(`${folder}/package.json`, "utf8"));
  const file = (await readdir(folder)).find((one) => /^licen[cs]e/i.test(one));
  if (!file) throw new Error(`${name} has no licence file`);
  return `${name} ${version}\n\n${await readFile(`${folder}/${file}`, "utf8")}`;
}

/**
 * @param {string} pyodide its version
 * @param {string} python its version
 * @param {string[]} bundled the files that went into the scripts
 */
export async function notices(pyodide, python, bundled) {
  const names = bundled.flatMap(
    (file) => file.match(/(?<=node_modules\/)(?:@[^/]+\/)?[^/]+/) ?? [],
  );
  const fonts = ["@fontsource-variable/source-serif-4", "@fontsource/stix-two-math"];
  const packages = [...new Set(names), ...fonts];
  const parts = [
    `Tokenlore\n\n${await readFile("../LICENSE", "utf8")}`,
    `Pyodide ${pyodide}

Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Source: https://github.com/pyodide/pyodide/tree/${pyodide}
Its JavaScript is bundled and its standard library repacked. Its pyodide/__init__.py and
pyodide/_package_loader.py are replaced by stubs, and a sitecustomize.py is added.

It is compiled with Emscripten (MIT) and musl (MIT), and links zlib (zlib licence), bzip2 (bzip2
licence), libffi (MIT), Expat (MIT), mpdecimal (BSD-2-Clause), HACL* (MIT), SQLite (public domain),
XZ (0BSD) and Zstandard (BSD-3-Clause). Their notices are at the source above, and in
https://docs.python.org/release/${python}/license.html`,
    `CPython ${python}

Source: https://github.com/python/cpython/tree/v${python}
It carries Pyodide's patches for WebAssembly, which are at Pyodide's source.

${await readFile("build/python-licence.txt", "utf8")}`,
    ...(await Promise.all(packages.sort().map(packageNotice))),
  ];
  return parts.map((part) => part.trim()).join(`\n\n${"=".repeat(72)}\n\n`);
}
