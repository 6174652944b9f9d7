// An embed's script, which entries/guest.js loads when the figure is wanted.
// @ts-expect-error: build/every-file.js finds these.
import "../controls/*.js";
import { LiveFigure } from "../runtime/figure/live-figure.js";
import { PlotlyChart } from "../runtime/figure/plotly-chart.js";
import { startCopying } from "../runtime/page/copy.js";
import { startAsGuest } from "../runtime/page/framed.js";

customElements.define("live-figure", LiveFigure);
customElements.define("plotly-chart", PlotlyChart);
startAsGuest();
startCopying();
