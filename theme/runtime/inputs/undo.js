// The notice with Undo, which stays for as long as there is something to take back.
import { FIGURE } from "../dom.js";
import { Notice } from "../notice.js";

export class UndoOffer {
  #store;
  #notice = new Notice();
  /** @type {{figure: string, text: string} | undefined} */
  #said;

  /** @param {import("./store.js").Store} store changes name this offer as their origin */
  constructor(store) {
    this.#store = store;
    store.subscribe(({ source }) => {
      if (source !== "fallback" && !store.undoable(this)) this.#notice.hide();
    });
  }

  /** Where it stands and what it says, if it is the way back to the reader's own work. */
  get standing() {
    return this.#notice.isShown && this.#store.undoable(this)?.erased ? this.#said : undefined;
  }

  /**
   * @param {Element} near
   * @param {string} text what was done
   * @param {string} [trouble] said whether or not there is something to undo
   * @param {boolean} [mayBeOutOfView]
   */
  show(near, text, trouble, mayBeOutOfView) {
    const step = this.#store.undoable(this);
    if (!step && !trouble) return;
    this.#said = { figure: near.closest(FIGURE)?.getAttribute("name") ?? "", text };
    this.#notice.show(near, trouble || text, {
      undo: step && (() => this.#store.undo(this)),
      fleeting: !trouble && !step?.erased,
      mayBeOutOfView,
    });
  }
}
