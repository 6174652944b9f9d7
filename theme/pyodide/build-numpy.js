// Builds the browser's NumPy from the wheel that tools/build_theme.py has fetched.
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { loadPyodide } from "pyodide";

const env = { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" };
const pyodide = await loadPyodide({ indexURL: resolve("node_modules/pyodide"), env });
pyodide.mountNodeFS("/dist", resolve("dist"));
pyodide.mountNodeFS("/here", resolve("pyodide"));
pyodide.mountNodeFS("/site_builder", resolve("../site_builder"));
pyodide.FS.writeFile("/tmp/numpy.whl", await readFile(process.argv[2]));
pyodide.runPython(await readFile("pyodide/pack_numpy.py", "utf8"));
pyodide.globals.get("main")(
  "/tmp/numpy.whl",
  "/here",
  "/site_builder/shipping/payload.py",
  "/dist",
);
