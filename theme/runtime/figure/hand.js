// Whether the reader's last act was to type or to drag. A picture that follows a hand must not lag.
import { aimedAt } from "../dom.js";

const FOLLOWED = `textarea, input:not([type=range], [type=radio], [type=checkbox]),
  [data-touchable] svg`;

export let isHandsOn = false;

/** For a change that no hand makes, such as a step of Play. */
export function letGo() {
  isHandsOn = false;
}

/** @param {Event} event */
function onPress(event) {
  isHandsOn = Boolean(aimedAt(event, FOLLOWED));
}

for (const type of ["pointerdown", "keydown"]) addEventListener(type, onPress, true);
addEventListener("pointermove", (event) => (isHandsOn ||= event.buttons > 0), true);
addEventListener("input", (event) => (isHandsOn ||= event instanceof InputEvent), true);
addEventListener("click", (event) => aimedAt(event, "button, [data-set], a") && letGo(), true);
addEventListener("scroll", letGo);
