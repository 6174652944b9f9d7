// Builds the browser's Python. tools/build_theme.py runs it, and packs each .raw file.
import { copyFile, readFile, rm, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { loadPyodide, version } from "pyodide";

const PYODIDE = resolve("node_modules/pyodide");
const AMENDED = resolve("dist/amended.zip");

/** @param {string} stdLibURL */
async function pythonWith(stdLibURL) {
  const env = { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" };
  const pyodide = await loadPyodide({ indexURL: PYODIDE, stdLibURL, env });
  pyodide.FS.writeFile("/tmp/whole.zip", await readFile(stdLibURL));
  pyodide.mountNodeFS("/dist", resolve("dist"));
  pyodide.mountNodeFS("/amendments", resolve("pyodide/stdlib"));
  pyodide.runPython(await readFile("pyodide/split_stdlib.py", "utf8"));
  return pyodide.globals;
}

await copyFile(`${PYODIDE}/pyodide.asm.wasm`, "dist/wasm.raw");
const stock = await pythonWith(`${PYODIDE}/python_stdlib.zip`);
stock.get("amend")("/tmp/whole.zip", "/amendments", "/dist/amended.zip");
// Only a Python that started from the amended library knows which modules that takes.
const amended = await pythonWith(AMENDED);
amended.get("split")("/tmp/whole.zip", "/dist");
await rm(AMENDED);

// What a wheel must fit, and the wheels that Pyodide itself publishes.
const { info, packages } = JSON.parse(await readFile(`${PYODIDE}/pyodide-lock.json`, "utf8"));
const platform = `pyemscripten_${info.abi_version}_${info.arch}`;
const wheels = Object.fromEntries(
  Object.values(packages)
    .filter((one) => one.file_name.endsWith(".whl"))
    .map((one) => [one.file_name, one.sha256]),
);
await writeFile(
  "dist/pyodide.json",
  JSON.stringify({ version, python: info.python, platform, wheels }),
);
