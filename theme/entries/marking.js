// The page's own reading of a work file and of a typed answer, for `tokenlore results` in QuickJS.
import { isAccepted } from "../runtime/exercise/typed-answer.js";
import { readWork } from "../runtime/work/file.js";

/** @param {string} request JSON both ways, as in temml.js */
function call(request) {
  const [name, ...given] = JSON.parse(request);
  return JSON.stringify(Reflect.get({ isAccepted, readWork }, name)(...given) ?? null);
}

Object.assign(globalThis, { marking: call });
