import { percentText, stepText, type CurvePoint, type MixtureDistribution } from "@dsba/fit";
import { pageWidth, paragraph, shortName, styled, type Style } from "./layout";

const HEIGHT = 13;
/** The columns kept for the vertical axis and its labels. */
const MARGIN = 10;
/** Enough for a band drawn to the nearest character. */
const CHART_DRAWS = 400;
const MARKERS: readonly (readonly [glyph: string, style: Style])[] = [
  ["●", "cyan"],
  ["×", "yellow"],
  ["○", "magenta"],
  ["+", "green"],
  ["□", "red"],
  ["*", "blue"],
];

/** The least of 1, 2 or 5 times a power of ten that is at least `least`. */
function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

/** A grid of characters over a range of values, with row 0 at density 0. */
class Chart {
  private readonly cells: string[][];

  constructor(
    private readonly range: readonly [number, number],
    private readonly top: number,
  ) {
    this.cells = Array.from({ length: HEIGHT }, () => Chart.points(range).map(() => " "));
  }

  /** The value at the middle of each column. */
  static points([lower, upper]: readonly [number, number]): number[] {
    const length = pageWidth() - MARGIN;
    return Array.from({ length }, (_, i) => lower + ((i + 0.5) / length) * (upper - lower));
  }

  rowOf(density: number): number {
    return Math.min(HEIGHT, Math.round(((HEIGHT - 1) * density) / this.top));
  }

  /** Fills a column between two rows, given in either order. */
  fill(column: number, from: number, to: number, glyph: string): void {
    for (let row = Math.min(from, to); row <= Math.min(HEIGHT - 1, Math.max(from, to)); row++)
      this.cells[row][column] = glyph;
  }

  lines(): string[] {
    const rows = this.cells.map((cells, row) => {
      const density = (this.top * row) / (HEIGHT - 1);
      const label =
        row === 0
          ? "0"
          : this.top < 1e-3 || this.top > 1e6
            ? density.toExponential(1)
            : stepText(density, this.top / 10);
      const axis = row % 4 === 0 ? `${label} ┤` : "│";
      return (styled("dim", axis.padStart(MARGIN)) + cells.join("")).trimEnd();
    });
    return [...rows.reverse(), ...this.axis().map((line) => styled("dim", line))];
  }

  private axis(): string[] {
    const [lower, upper] = this.range;
    const width = this.cells[0].length;
    const step = roundStep((9 * (upper - lower)) / width);
    const rule = Array.from({ length: width }, () => "─");
    let labels = "";
    for (let k = 0; k < width; k++) {
      const value = (Math.ceil(lower / step) + k) * step;
      if (!(value <= upper)) break;
      const column = Math.min(width - 1, Math.floor((width * (value - lower)) / (upper - lower)));
      const label = stepText(value, step);
      const start = Math.min(MARGIN + column - Math.floor(label.length / 2), MARGIN + width - label.length);
      if (start <= labels.length) continue;
      rule[column] = "┬";
      labels = labels.padEnd(start) + label;
    }
    return ["└".padStart(MARGIN) + rule.join(""), labels];
  }
}

function highest(curve: readonly CurvePoint[], key: "estimate" | "upper"): number {
  return Math.max(Number.MIN_VALUE, ...curve.map((point) => point[key]).filter(Number.isFinite));
}

/** The mean density as a line, over its pointwise band. */
export function densityChart(distribution: MixtureDistribution, level: number, title = "density"): string[] {
  const range = distribution.range();
  const curve = distribution.density(Chart.points(range), { level, maxDraws: CHART_DRAWS });
  const chart = new Chart(range, Math.min(highest(curve, "upper"), 2 * highest(curve, "estimate")));
  const line = (glyph: string) => styled(["bold", "cyan"], glyph);
  const band = styled("dim", "░");
  curve.forEach(({ estimate, lower, upper }, column) => {
    const [from, to] = [chart.rowOf(curve[Math.max(0, column - 1)].estimate), chart.rowOf(estimate)];
    chart.fill(column, chart.rowOf(lower), chart.rowOf(upper), band);
    chart.fill(column, from, to, line(from === to ? "─" : "│"));
    if (from === to) return;
    chart.fill(column, from, from, line(to > from ? "╯" : "╮"));
    chart.fill(column, to, to, line(to > from ? "╭" : "╰"));
  });
  return [
    ...chart.lines(),
    `${" ".repeat(MARGIN)}${line("──")} ${title}   ${band}${band} ${percentText(level)} band`,
  ];
}

/** The mean densities of the first few distributions, each with its own marker. */
export function overlayChart(distributions: ReadonlyMap<string, MixtureDistribution>): string[] {
  const shown = [...distributions].slice(0, MARKERS.length);
  const ends = shown.flatMap(([, distribution]) => distribution.range());
  const range = [Math.min(...ends), Math.max(...ends)] as const;
  const curves = shown.map(([, distribution]) =>
    distribution.density(Chart.points(range), { maxDraws: CHART_DRAWS }),
  );
  const chart = new Chart(range, highest(curves.flat(), "estimate"));
  const markers = MARKERS.map(([glyph, style]) => styled(style, glyph));
  curves.forEach((curve, i) =>
    curve.forEach(({ estimate }, column) => {
      const row = chart.rowOf(estimate);
      if (row > 0 || estimate > highest(curve, "estimate") / 50) chart.fill(column, row, row, markers[i]);
    }),
  );
  const indent = " ".repeat(MARGIN);
  const rest = distributions.size - shown.length;
  return [
    ...chart.lines(),
    ...shown.map(([name], i) => `${indent}${markers[i]} ${shortName(name)}`),
    ...(rest > 0 ? paragraph(`and ${rest} more, which dsba plot draws`, indent) : []),
  ];
}
