// The worker: it hands the page's messages to Python. docs/architecture.md lists them.
import { capMemory, cutOffNetwork, interruptAt } from "../pyodide/limits.js";
import { loadFromBytes } from "../pyodide/load.js";

const SITE = "/site";
const NEWLINE = 10;
const PROGRESS_MS = 100;
// Work that ends sooner reports no progress, so typing does not flicker.
const QUIET_MS = 400;

/** @type {import("pyodide").PyodideAPI} */
let pyodide;
/** @type {any} site_builder.worker.requests */
let requests;
/** @type {(request: string, files: object[]) => string} */
let answer;
const deadline = { at: Infinity };
let nextProgress = 0;

/**
 * @param {string} name
 * @param {Uint8Array} content
 */
function write(name, content) {
  const path = `${SITE}/${name}`;
  const folder = path.slice(0, path.lastIndexOf("/"));
  // Making a folder throws and catches an error for each one that exists, which is slow.
  if (!pyodide.FS.analyzePath(folder).exists) pyodide.FS.mkdirTree(folder);
  pyodide.FS.writeFile(path, content);
}

/**
 * @param {Uint8Array} archive see site_builder/shipping/payload.py
 * @returns {{lateModules?: string[]}}
 */
function unpack(archive) {
  let at = archive.indexOf(NEWLINE) + 1;
  const listing = JSON.parse(new TextDecoder().decode(archive.subarray(0, at)));
  for (const [name, size] of listing.sizes) {
    write(name, archive.subarray(at, at + size));
    at += size;
  }
  return listing;
}

/**
 * @param {number} done
 * @param {number} total
 */
function reportProgress(done, total) {
  if (performance.now() < nextProgress) return;
  nextProgress = performance.now() + PROGRESS_MS;
  postMessage({ progress: Number(done) / Number(total) || 0 });
}

/**
 * @typedef {object} Boot
 * @property {WebAssembly.Module} wasm
 * @property {Uint8Array<ArrayBuffer>} stdlib
 * @property {Uint8Array} code
 * @property {number} memoryBytes
 * @property {boolean} [interruptible]
 */

/** @type {PromiseWithResolvers<Boot>} */
const booted = Promise.withResolvers();
// With a fixed hash seed, a set has the same order for every reader of a link.
const env = { HOME: SITE, PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0" };
const loaded = loadFromBytes(booted.promise, env);

/** @param {Boot} boot */
async function start(boot) {
  const { code, memoryBytes, interruptible } = boot;
  capMemory(memoryBytes);
  booted.resolve(boot);
  pyodide = await loaded;
  cutOffNetwork();
  const { lateModules } = unpack(code);
  requests = pyodide.pyimport("site_builder.worker.requests");
  requests.start(JSON.stringify(lateModules), reportProgress);
  answer = requests.answer;
  if (interruptible) interruptAt(pyodide, deadline);
}

self.onmessage = async ({ data }) => {
  try {
    if (data.boot) {
      await start(data.boot);
      postMessage({ ready: true });
    } else if (data.page) requests.open_page(data.page);
    else if (data.file) {
      if (data.file.startsWith(":")) unpack(data.bytes);
      else write(data.file, data.bytes);
      requests.arrived(data.file);
    } else {
      postMessage({ received: true });
      nextProgress = performance.now() + QUIET_MS;
      deadline.at = performance.now() + (data.interruptAfterMs ?? Infinity);
      const reply = answer(data.request, data.files);
      deadline.at = Infinity;
      postMessage({ reply });
    }
  } catch (error) {
    postMessage({ fatal: String(error).trim().split("\n").at(-1) });
  }
};
