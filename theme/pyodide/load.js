// Starts Pyodide from bytes. No option of its own takes them, so its requests are answered here.
import { loadPyodide } from "pyodide";
// @ts-expect-error: the Emscripten glue has no types.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";

/** @typedef {{wasm: WebAssembly.Module, stdlib: Uint8Array<ArrayBuffer>}} Parts */

/**
 * @param {Promise<Parts>} parts Pyodide's own script gets ready while they are on their way
 * @param {Record<string, string>} env
 * @returns {Promise<import("pyodide").PyodideAPI>}
 */
export function loadFromBytes(parts, env) {
  return new Promise((resolve, reject) => {
    self.fetch = async (url) =>
      new Response(String(url).endsWith(".zip") ? (await parts).stdlib : "");
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const module = (await parts).wasm;
      const instance = WebAssembly.instantiate(module, imports);
      // Pyodide would swallow a failure here and wait for ever.
      instance.catch(reject);
      return { instance: await instance, module };
    };
    loadPyodide({
      indexURL: "https://pyodide.invalid/",
      lockFileContents: /** @type {any} */ ({ info, packages: {} }),
      createPyodideModule,
      env,
    }).then(resolve, reject);
  });
}
