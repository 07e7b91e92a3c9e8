import { markup, type Content, type Markup } from "../markup";
import type { View } from "../options";
import { shorten } from "../wording";
import type { Chart, Key } from "./chart";
import { CHARACTER_WIDTH, FONT_SIZE, drawPanel, leftMargin } from "./panel";
import { BAND_OPACITY } from "./theme";

const PADDING = 12;
const TITLE_SIZE = 15;
const FONTS = "'Helvetica Neue', Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif";

/** Breaks text into lines of at most `most` characters. */
function wrap(text: string, most: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(/\s+/).filter(Boolean)) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < most) lines[lines.length - 1] += ` ${word}`;
    else lines.push(shorten(word, most));
  }
  return lines;
}

function swatch({ shape, colour }: Key): Markup {
  if (shape === "dot") return markup`<circle cx="11" cy="-4" r="3.5" fill="${colour}"/>`;
  if (shape === "line" || shape === "dashes") {
    return markup`<path d="M0,-4h18" stroke="${colour}" stroke-width="2"${shape === "dashes" && markup` stroke-dasharray="4 3"`}/>`;
  }
  return markup`<rect y="-9.5" width="18" height="11" fill="${colour}" fill-opacity="${shape === "band" ? BAND_OPACITY : 1}"/>`;
}

/** Stacks the title, legend, panels and notes in one SVG that needs no style sheet. */
export function chartSvg(chart: Chart, view: View): Markup {
  const { width, theme, title = chart.title } = view;
  const room = width - 2 * PADDING;
  const characters = room / CHARACTER_WIDTH;
  const parts: Content[] = [];
  let y = PADDING - 4;

  for (const line of wrap(shorten(title, 200), (characters * FONT_SIZE) / TITLE_SIZE)) {
    parts.push(
      markup`<text x="${PADDING}" y="${(y += 19)}" font-size="${TITLE_SIZE}" font-weight="bold">${line}</text>`,
    );
  }

  for (const line of wrap(chart.warning ?? "", 0.9 * characters)) {
    parts.push(
      markup`<text x="${PADDING}" y="${(y += 17)}" font-weight="bold" fill="${theme.accent}">${line}</text>`,
    );
  }

  let x = Infinity;
  y += 3;
  for (const key of chart.legend) {
    const label = shorten(key.label, Math.min(48, characters - 4));
    const length = 24 + Math.ceil(0.95 * label.length * CHARACTER_WIDTH);
    if (x + length > room) [x, y] = [0, y + 18];
    parts.push(
      markup`<g transform="translate(${PADDING + x},${y})">${swatch(key)}<text x="24">${label}</text></g>`,
    );
    x += length + 14;
  }
  y += 8;

  const { panels } = chart;
  const columns = Math.min(panels.length, view.columns);
  const panelWidth = Math.floor(room / columns);
  const marginLeft = Math.max(...panels.map((panel) => leftMargin(panel, panelWidth)));
  for (let first = 0; first < panels.length; first += columns) {
    const row = panels
      .slice(first, first + columns)
      .map((panel) => drawPanel(panel, { width: panelWidth, marginLeft, theme }));
    parts.push(
      row.map(
        ({ content }, i) => markup`<g transform="translate(${PADDING + i * panelWidth},${y})">${content}</g>`,
      ),
    );
    y += Math.max(...row.map(({ height }) => height));
  }

  y += 2;
  for (const line of wrap((chart.notes ?? []).join(" "), 1.18 * characters)) {
    parts.push(
      markup`<text x="${PADDING}" y="${(y += 15)}" font-size="${FONT_SIZE - 1}" fill="${theme.muted}">${line}</text>`,
    );
  }

  const height = y + PADDING;
  return markup`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img" font-family="${FONTS}" font-size="${FONT_SIZE}" color="${theme.text}" fill="${theme.text}"><title>${title || chart.title}</title><rect width="${width}" height="${height}" fill="${theme.background}"/>${parts}</svg>`;
}
