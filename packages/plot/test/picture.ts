import { DOMParser } from "linkedom";

export function parse(svg: string): Element {
  return new DOMParser().parseFromString(svg, "image/svg+xml").documentElement as unknown as Element;
}

const numbers = (text: string | null) => (text?.match(/-?[\d.]+/g) ?? []).map(Number);

/** Reads a figure of one panel as a person would: pixels become values through the labels on its linear axes. */
export function read(svg: string) {
  const root = parse(svg);
  const [x, y] = ["x", "y"].map((axis, coordinate) => {
    const ticks = [...root.querySelectorAll(`[aria-label="${axis}-axis tick label"] text`)].map((tick) => ({
      pixel: numbers(tick.getAttribute("transform"))[coordinate],
      value: Number(tick.textContent.replaceAll(",", "").replace("−", "-")),
    }));
    const [first, last] = [ticks[0], ticks[ticks.length - 1]];
    return (pixel: number) =>
      first.value + ((pixel - first.pixel) * (last.value - first.value)) / (last.pixel - first.pixel);
  });
  const lines = [...root.querySelectorAll('[aria-label="line"] path')].map((path) => {
    const pixels = numbers(path.getAttribute("d"));
    return Array.from({ length: pixels.length / 2 }, (_, i) => ({
      x: x(pixels[2 * i]),
      y: y(pixels[2 * i + 1]),
    }));
  });
  const bars = [...root.querySelectorAll('[aria-label="rect"] rect')].map((bar) => {
    const [left, top, width] = ["x", "y", "width"].map((name) => Number(bar.getAttribute(name)));
    // Bars leave a gap of 0.75 pixels.
    return { from: x(left), to: x(left + width + 0.75), height: y(top) };
  });
  const dots = [...root.querySelectorAll('[aria-label="dot"] circle')].map((dot) =>
    x(Number(dot.getAttribute("cx"))),
  );
  return { lines, bars, dots };
}

/** All the text of a figure, with its lines joined. */
export function textOf(svg: string): string {
  return Array.from(parse(svg).querySelectorAll("text"), ({ textContent }) => textContent).join(" ");
}
