import { drawingDocument } from "#document";
import * as Plot from "@observablehq/plot";
import { Markup, markup, printable } from "../markup";
import { numberText, shorten } from "../wording";
import type { Axis, Panel } from "./chart";
import type { Theme } from "./theme";

export const FONT_SIZE = 12;
/** A generous average for a sans-serif face. Nothing here can measure text. */
export const CHARACTER_WIDTH = 0.54 * FONT_SIZE;

/** About `count` round numbers within the axis: multiples of 1, 2 or 5 times a power of ten. */
function roundValues({ domain: [lower, upper], log }: Axis, count: number): number[] {
  const whole = (from: number, to: number) => Array.from({ length: to - from + 1 }, (_, i) => from + i);
  const decades = Math.log10(upper / lower);
  if (log && decades >= 1) {
    const leading = 3 * decades <= count + 1 ? [1, 2, 5] : 2 * decades <= count + 1 ? [1, 3] : [1];
    return whole(Math.floor(Math.log10(lower)), Math.ceil(Math.log10(upper)))
      .filter((power) => power % Math.ceil(decades / (count + 1)) === 0)
      .flatMap((power) => leading.map((digit) => Number(`${digit}e${power}`)))
      .filter((value) => value >= lower && value <= upper);
  }
  const rough = (upper - lower) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((digit) => 1.3 * digit * power >= rough) ?? 10);
  return whole(Math.ceil(lower / step - 1e-9), Math.floor(upper / step + 1e-9)).map((i) => i * step);
}

function ticksOf(axis: Axis, count: number): ReadonlyMap<number, string> {
  if (axis.ticks) return axis.ticks;
  const values = roundValues(axis, Math.max(2, count));
  // One notation for the whole axis.
  const tiny = !axis.log && values.some((value) => value !== 0 && Math.abs(value) < 0.99e-4);
  const text = (value: number) =>
    tiny && value !== 0
      ? Number(value.toPrecision(14)).toExponential().replaceAll("-", "−")
      : numberText(value, 14);
  return new Map(values.map((value) => [value, text(value)]));
}

function widest(ticks: ReadonlyMap<number, string>): number {
  return CHARACTER_WIDTH * Math.max(0, ...Array.from(ticks.values(), ({ length }) => length));
}

/** Cuts a mark off at the plotting area. Plot's own `clip` numbers its paths, so equal figures would differ. */
export const clipped: Plot.RenderFunction = (index, scales, values, dimensions, context, next) => {
  const { width, height, marginLeft: x, marginTop: y, marginRight, marginBottom } = dimensions;
  const box = { x, y, width: width - x - marginRight, height: height - y - marginBottom + 1 };
  const frame = context.document.createElementNS("http://www.w3.org/2000/svg", "svg");
  for (const [name, value] of Object.entries({ ...box, viewBox: Object.values(box).join(" ") })) {
    frame.setAttribute(name, String(value));
  }
  const mark = next?.(index, scales, values, dimensions, context);
  if (mark) frame.append(mark);
  return frame;
};

function areaHeight({ height }: Panel, width: number): number {
  return height ?? Math.round(Math.min(Math.max(0.42 * width, 200), 480));
}

function yTicksOf(panel: Panel, width: number): ReadonlyMap<number, string> {
  const ticks = ticksOf(panel.y, Math.max(3, areaHeight(panel, width) / 55));
  const most = (0.36 * width) / CHARACTER_WIDTH;
  return new Map(Array.from(ticks, ([value, text]) => [value, shorten(printable(text), most)]));
}

/** The room that a panel's vertical axis needs. */
export function leftMargin(panel: Panel, width: number): number {
  return Math.ceil(widest(yTicksOf(panel, width))) + (panel.y.label ? 32 : 10);
}

/** Draws one panel with its axes, at the origin. */
export function drawPanel(
  panel: Panel,
  { width, marginLeft, theme }: { width: number; marginLeft: number; theme: Theme },
): { content: Markup; height: number } {
  const { title, x, y, marks } = panel;
  const [marginTop, marginBottom, marginRight] = [title ? 26 : 10, x.label ? 42 : 24, 14];
  const [across, down] = [width - marginLeft - marginRight, areaHeight(panel, width)];
  const height = down + marginTop + marginBottom;
  const xTicks = ticksOf(x, across / Math.max(70, 1.3 * widest(ticksOf(x, across / 70)) + 20));
  const yTicks = yTicksOf(panel, width);
  const tickStyle = (ticks: ReadonlyMap<number, string>) => ({
    text: (value: number) => ticks.get(value),
    color: theme.muted,
    label: null,
  });
  const scale = ({ domain, log }: Axis): Plot.ScaleOptions => ({
    domain,
    type: log ? "log" : "linear",
    axis: null,
  });
  const plot = Plot.plot({
    document: drawingDocument(),
    ...{ width, height, marginTop, marginRight, marginBottom, marginLeft },
    x: scale(x),
    y: scale(y),
    color: { type: "identity" },
    opacity: { type: "identity" },
    r: { type: "identity" },
    marks: [
      Plot.gridY([...yTicks.keys()], { stroke: theme.grid, strokeOpacity: 1 }),
      Plot.axisY([...yTicks.keys()], { ...tickStyle(yTicks), tickSize: 0, tickPadding: 7 }),
      Plot.axisX([...xTicks.keys()], { ...tickStyle(xTicks), tickSize: 4 }),
      Plot.frame({ anchor: "bottom", stroke: theme.muted }),
      ...marks,
    ],
  });
  // Plot's style sheet needs CSS variables. A hundredth of a pixel is precise enough for any print.
  plot.querySelector("style")?.remove();
  for (const element of plot.querySelectorAll("*")) {
    for (const { name, value } of [...element.attributes]) {
      if (name !== "aria-label") element.setAttribute(name, value.replace(/(\.\d\d)\d+/g, "$1"));
    }
  }
  const fitted = (text: string, room: number) => shorten(text, room / CHARACTER_WIDTH);
  const content = markup`<g text-anchor="middle">${[
    new Markup(plot.innerHTML),
    x.label &&
      markup`<text x="${marginLeft + across / 2}" y="${height - 6}">${fitted(x.label, across)}</text>`,
    y.label && markup`<text transform="translate(11,${marginTop + down / 2}) rotate(-90)">${y.label}</text>`,
    title &&
      markup`<text x="${marginLeft}" y="15" text-anchor="start" font-weight="bold">${fitted(title, across + marginRight)}</text>`,
  ]}</g>`;
  return { content, height };
}
