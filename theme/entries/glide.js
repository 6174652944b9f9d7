// Gliding between pictures. Only a page that has a key from `moves` loads this.
import { glide } from "../runtime/glide/glide.js";

Object.assign(document.currentScript ?? {}, { offered: glide });
