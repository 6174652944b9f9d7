// <plotly-chart> draws the figure in its attribute. It does so in a shadow root, which a morph leaves alone.
import { asTrouble } from "../config.js";
import { all, make } from "../dom.js";
import { loadScript, once } from "../payload.js";

/** @typedef {{react: (box: HTMLElement, figure: object) => Promise<unknown>, purge: (box: HTMLElement) => void}} Plotly */

// Plotly would otherwise offer to send the chart to its own site.
const AT_HOME = {
  showLink: false,
  showSendToCloud: false,
  showEditInChartStudio: false,
  displaylogo: false,
};

/** @type {Plotly | undefined} */
let plotly;
const fetchPlotly = once(async () => {
  plotly = /** @type {Plotly} */ (await loadScript(":plotly"));
});

/**
 * @param {string} key
 * @param {unknown} value
 */
function drawable(key, value) {
  if (typeof value !== "string") return value;
  // Plotly's WebGL scatter needs `eval`, which a strict policy forbids.
  if (key === "type") return value.replace(/^(scatter|scatterpolar)gl$/, "$1");
  return key === "title" ? { text: value } : value; // As old notebooks have it.
}

/** Plotly puts its rules in the document, from where they reach no shadow root. */
function plotlyStyles() {
  const sheets = /** @type {HTMLStyleElement[]} */ (all(document, "style[id^='plotly.js-style']"));
  const rules = sheets.flatMap((one) => [...(one.sheet?.cssRules ?? [])]);
  return make("style", {}, rules.map((rule) => rule.cssText).join(""));
}

export class PlotlyChart extends HTMLElement {
  static observedAttributes = ["data-figure"];
  #box = make("div", { dir: "ltr" });
  #isWanted = false;
  #drawn = "";
  #nearness = new IntersectionObserver(
    (entries) => entries.some((one) => one.isIntersecting) && this.#want(),
    { rootMargin: "100%" },
  );
  #size = new ResizeObserver(() => this.#draw());

  #want = () => {
    this.#isWanted = true;
    this.#draw();
  };

  connectedCallback() {
    this.#nearness.observe(this);
    this.#size.observe(this);
    addEventListener("beforeprint", this.#want);
  }

  disconnectedCallback() {
    this.#nearness.disconnect();
    this.#size.disconnect();
    removeEventListener("beforeprint", this.#want);
    if (this.#drawn) plotly?.purge(this.#box);
    this.#drawn = "";
  }

  attributeChangedCallback() {
    queueMicrotask(() => this.#draw()); // Its size may change in the same morph.
  }

  async #draw() {
    if (!this.#isWanted) return;
    const root = this.shadowRoot ?? this.attachShadow({ mode: "open" });
    try {
      if (!plotly) {
        root.replaceChildren(make("slot"));
        await fetchPlotly();
      }
      const { clientWidth: width, clientHeight: height } = this;
      const wanted = `${width} ${height} ${this.dataset.figure}`;
      if (!width || wanted === this.#drawn) return;
      this.#drawn = wanted;
      const { layout, config, ...rest } = JSON.parse(this.dataset.figure ?? "", drawable);
      if (!this.#box.isConnected) root.replaceChildren(plotlyStyles(), this.#box);
      await plotly?.react(this.#box, {
        ...rest,
        layout: { ...layout, width, height },
        config: { ...config, ...AT_HOME, responsive: false },
      });
    } catch (error) {
      const why = plotly ? String(error) : asTrouble(error).message;
      root.replaceChildren(make("p", { role: "alert" }, why), make("slot"));
    }
  }
}
