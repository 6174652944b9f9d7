// The files that a figure offers. They are made on the reader's device.
import { say } from "../config.js";
import { all, make } from "../dom.js";
import { decodeBase64 } from "../payload.js";

/**
 * @param {string} name
 * @param {Blob} content
 */
export function saveFile(name, content) {
  const href = URL.createObjectURL(content);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {HTMLElement} holder
 * @param {string[]} names
 */
export function showDownloads(holder, names) {
  const shown = all(holder, "[data-download]").map((button) => button.dataset.download);
  if (shown.join("/") === names.join("/")) return;
  const buttons = names.map((name) => {
    const button = make("button", { type: "button" }, say("download", { name }));
    button.dataset.download = name;
    return button;
  });
  holder.replaceChildren(...buttons);
}

/**
 * @param {import("./live-figure.js").LiveFigure} figure
 * @param {HTMLElement} button
 * @param {string} name
 */
export async function download(figure, button, name) {
  const row = button.closest(".figure-tools") ?? button;
  /** @param {import("../python/python.js").Reply} reply */
  const save = ({ result, refusal }) => {
    if (refusal !== undefined) return figure.notice.show(row, refusal);
    saveFile(name, new Blob([decodeBase64(result)], { type: "application/octet-stream" }));
  };
  if (!figure.recording.isAlone) {
    figure.status.work();
    return figure.ask(button, { do: "download", name }, save);
  }
  const { inputs, recording } = figure;
  await recording.load();
  await recording.find(inputs);
  const result = (await recording.find(inputs))?.result?.files[name];
  save(result === undefined ? { refusal: say("not_recorded") } : { result });
}
