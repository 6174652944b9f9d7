// Every lesson's script.
// @ts-expect-error: build/every-file.js finds these.
import "../controls/*.js";
import { CodeCell } from "../runtime/exercise/code-cell.js";
import { CodeExercise } from "../runtime/exercise/code-exercise.js";
import { LiveFigure } from "../runtime/figure/live-figure.js";
import { LiveValue } from "../runtime/figure/live-value.js";
import { PlotlyChart } from "../runtime/figure/plotly-chart.js";
import { startCopying } from "../runtime/page/copy.js";
import { startHeader } from "../runtime/page/header.js";
import { startPreviews } from "../runtime/page/preview.js";
import { startPrinting } from "../runtime/page/print.js";
import { startSearch } from "../runtime/page/search.js";
import { startTabs } from "../runtime/page/tabs.js";
import { startPresenting } from "../runtime/present/present.js";
import { startRouter } from "../runtime/router/router.js";
import { ReaderWork } from "../runtime/work/panel.js";

customElements.define("live-figure", LiveFigure);
customElements.define("plotly-chart", PlotlyChart);
customElements.define("page-inputs", class extends LiveFigure {});
customElements.define("live-value", LiveValue);
customElements.define("code-cell", CodeCell);
customElements.define("code-exercise", CodeExercise);
customElements.define("reader-work", ReaderWork);

startRouter();
startHeader();
startSearch();
startCopying();
startPreviews();
startTabs();
startPrinting();
startPresenting();
document.documentElement.toggleAttribute("data-running", true);
