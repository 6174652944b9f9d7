// Gets the site's files, from the host or from inside the single file.
// The format, and why it survives careless hosts: site_builder/shipping/payload.py.
import { addressOf, config, say, Trouble } from "./config.js";
import { all, make } from "./dom.js";
import { moveIfRedeployed } from "./redeploy.js";

const MARK = "TKLR";
const HEADER_BYTES = 8;
const SILENCE_MS = 30_000;
// Small enough that unpacking one piece never holds up the page.
const PIECE = 1 << 18;

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/** @typedef {AsyncGenerator<Bytes, void>} Chunks */

/** @param {string} name a key of `config.files`, as a reader would call it */
function fileName(name) {
  if (/^(:(worker|wasm|stdlib|code|readers)$|\.(stdlib-rest|docstrings))/.test(name))
    return "Python";
  const isData = name.includes("/") || !name.startsWith(":");
  return isData ? name.replace(/.*\//, "") : say("part_of_page");
}

/**
 * @param {ReadableStream<Bytes>} stream
 * @returns {Chunks}
 */
async function* chunksOf(stream) {
  const reader = stream.getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
}

/**
 * @param {string} name
 * @param {RequestCache} cache
 * @returns {Chunks}
 */
async function* fromHost(name, cache) {
  if (location.protocol === "file:") throw new Trouble("from_disk");
  const abort = new AbortController();
  let timer = setTimeout(() => abort.abort(), SILENCE_MS);
  try {
    const response = await fetch(addressOf(name), { cache, signal: abort.signal });
    if (!response.ok || !response.body)
      throw new Trouble("load_missing", { file: fileName(name), status: response.status });
    for await (const chunk of chunksOf(response.body)) {
      clearTimeout(timer);
      for (let at = 0; at < chunk.length; at += PIECE) yield chunk.subarray(at, at + PIECE);
      timer = setTimeout(() => abort.abort(), SILENCE_MS);
    }
  } catch (error) {
    if (error instanceof Trouble) throw error;
    // A sandboxed frame is of no origin, and a host without CORS gives it nothing.
    throw new Trouble(origin === "null" ? "sandboxed" : "load_failed", { file: fileName(name) });
  } finally {
    clearTimeout(timer);
  }
}

/** @param {string} base64 */
export function decodeBase64(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/**
 * @param {string} name
 * @returns {Chunks}
 */
async function* fromThisFile(name) {
  if (document.readyState === "loading") {
    await new Promise((done) => addEventListener("DOMContentLoaded", done));
  }
  const holder = all(document, "script[data-file]").find((one) => one.dataset.file === name);
  const base64 = holder?.textContent ?? "";
  for (let at = 0; at < base64.length; at += PIECE)
    yield decodeBase64(base64.slice(at, at + PIECE));
}

/** Lets the page paint and answer between pieces. A timer would wait 4 ms each time. */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((done) => {
    port1.onmessage = () => done(port1.close());
  });
}

/**
 * Takes off as many layers of gzip as there are.
 * @param {Chunks} chunks
 * @param {(error: unknown) => void} onError streams blur an error's kind, so it is passed beside
 * @returns {Chunks}
 */
async function* inflated(chunks, onError) {
  const first = (await chunks.next()).value;
  if (!first) return;
  if (first[0] !== 0x1f) {
    yield first;
    return yield* chunks;
  }
  const gzipped = new ReadableStream({
    start: (stream) => stream.enqueue(first),
    async pull(stream) {
      await nextTask();
      const next = await chunks.next().catch((error) => {
        onError(error);
        throw error;
      });
      if (next.done) stream.close();
      else stream.enqueue(next.value);
    },
  });
  yield* inflated(chunksOf(gzipped.pipeThrough(new DecompressionStream("gzip"))), onError);
}

/**
 * @param {Chunks} chunks
 * @param {(received: number) => void} onBytes
 * @param {Promise<unknown>} [turn]
 * @returns {Chunks}
 */
async function* counted(chunks, onBytes, turn) {
  const held = [];
  let received = 0;
  let waiting = true;
  const ready = Promise.resolve(turn).then(() => {
    waiting = false;
  });
  for await (const chunk of chunks) {
    received += chunk.length;
    onBytes(received);
    if (chunk.length) held.push(chunk);
    if (!waiting) yield* held.splice(0);
  }
  await ready;
  yield* held;
}

/**
 * @param {Chunks} chunks
 * @returns {Promise<Bytes>}
 */
async function unwrap(chunks) {
  let whole = new Uint8Array(HEADER_BYTES);
  let filled = 0;
  let sized = false;
  for await (const chunk of chunks) {
    if (!sized) {
      whole.set(chunk.subarray(0, HEADER_BYTES - filled), filled);
      sized = filled + chunk.length >= HEADER_BYTES;
      if (sized) {
        if (String.fromCharCode(...whole.subarray(0, 4)) !== MARK) throw new Error("no mark");
        whole = new Uint8Array(HEADER_BYTES + new DataView(whole.buffer).getUint32(4, true));
      }
    }
    whole.set(chunk, filled);
    filled += chunk.length;
  }
  if (filled !== whole.length) throw new Error("cut short");
  return whole.subarray(HEADER_BYTES);
}

/**
 * A file's name is a hash of its content, so a cached copy is tried first, whatever the host says.
 * But what was cached may be an error page, or the file may have gone with a redeploy.
 * @template T
 * @param {(cache: RequestCache) => Promise<T>} load
 */
async function persistently(load) {
  /** @param {unknown} error */
  const hostAnswered = (error) =>
    error instanceof Trouble && ["load_missing", "load_damaged"].includes(error.word);
  try {
    return await load("force-cache");
  } catch (error) {
    if (!hostAnswered(error)) throw error;
  }
  try {
    return await load("reload");
  } catch (error) {
    if (hostAnswered(error)) await moveIfRedeployed();
    throw error;
  }
}

/**
 * @param {string} name a key of `config.files`
 * @param {(received: number) => void} [onBytes]
 * @param {Promise<unknown>} [turn] the file is fetched at once, but unpacking waits for this
 */
export async function loadPayload(name, onBytes = () => {}, turn = undefined) {
  if (typeof DecompressionStream === "undefined") throw new Trouble("old_browser");
  if (!config.files[name]) throw new Trouble("load_failed", { file: fileName(name) });
  return persistently(async (cache) => {
    /** @type {unknown} */
    let cause;
    const chunks = config.singleFile ? fromThisFile(name) : fromHost(name, cache);
    try {
      return await unwrap(
        inflated(counted(chunks, onBytes, turn), (error) => {
          cause ??= error;
        }),
      );
    } catch (error) {
      cause ??= error;
      if (cause instanceof Trouble) throw cause;
      throw new Trouble(config.singleFile ? "cut_off" : "load_damaged", { file: fileName(name) });
    }
  });
}

/** @param {Bytes} packed a payload that came inside another file */
export function unpack(packed) {
  return unwrap(inflated(chunksOf(new Blob([packed]).stream()), () => {}));
}

/** @param {Bytes} code */
export function scriptUrl(code) {
  return URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
}

/**
 * Remembers a result, but not a failure, so that Retry tries again.
 * @template T
 * @param {() => Promise<T>} load
 * @returns {() => Promise<T>}
 */
export function once(load) {
  /** @type {Promise<T> | undefined} */
  let result;
  return () => {
    result ??= load().catch((error) => {
      result = undefined;
      throw error;
    });
    return result;
  };
}

/**
 * A strict policy lets a script run only from its own address, so it is vetted on its way into the
 * browser's cache.
 * @param {string} name
 */
function vettedText(name) {
  return persistently(async (cache) => {
    const chunks = [];
    for await (const chunk of fromHost(name, cache)) chunks.push(chunk);
    // Each ends by making its offer, which neither an error page nor a cut file does.
    const text = await new Blob(chunks).text();
    if (!text.includes("{offered:")) throw new Trouble("load_damaged", { file: fileName(name) });
    return text;
  });
}

/** A page on disk, or in a sandbox, may run a script that it may not fetch. */
const canFetch = () => location.protocol !== "file:" && origin !== "null";

/**
 * Runs one of the scripts that load on first use, and returns what it offers.
 * @param {string} name
 * @returns {Promise<any>}
 */
export async function loadScript(name) {
  if (!config.singleFile && canFetch()) await vettedText(name);
  const src = config.singleFile ? scriptUrl(await loadPayload(name)) : addressOf(name);
  const script = make("script", { src });
  await new Promise((onload, reject) => {
    const onerror = () => reject(new Trouble("load_failed", { file: fileName(name) }));
    document.head.append(Object.assign(script, { onload, onerror }));
  });
  return Reflect.get(script, "offered");
}

/**
 * What a script of site_builder/writers/recordings.py offers, in one request where that can be done.
 * @param {string} name
 * @returns {Promise<Record<string, string>>}
 */
export async function loadData(name) {
  if (config.singleFile || !canFetch()) return loadScript(name);
  const text = await vettedText(name);
  return JSON.parse(text.slice(text.indexOf("=") + 1, text.lastIndexOf(";")));
}
