import { countText, thin, type Monitored, type Run } from "@dsba/fit";
import { createRandom } from "@dsba/random";
import * as Plot from "@observablehq/plot";
import { extent, type Chart, type Panel } from "../drawing/chart";
import { line } from "../drawing/marks";
import { seriesColour } from "../drawing/theme";
import type { View } from "../options";
import { decimalText, quantityText, shorten } from "../wording";

const QUANTITIES_SHOWN = 6;
const CHAINS_SHOWN = 8;
const TRACE_POINTS = 250;
const RANKED_DRAWS = 5000;
const RANK_BINS = 20;

/** The two quantities with the largest R-hat, then the mean or coefficients, then the next largest. */
function chosenQuantities({ monitored }: Run): Monitored[] {
  const worst = monitored.toSorted((a, b) => (b.rhat || Infinity) - (a.rhat || Infinity));
  const named = monitored.filter(({ name }) => !name.startsWith("density["));
  const chosen = [...new Set([...worst.slice(0, 2), ...named, ...worst])].slice(0, QUANTITIES_SHOWN);
  return monitored.filter((quantity) => chosen.includes(quantity));
}

function chainChart(
  title: string,
  run: Run,
  { theme }: View,
  panelOf: (quantity: Monitored) => Panel,
  notes: string[],
): Chart {
  const shown = chosenQuantities(run);
  return {
    title,
    legend: Array.from({ length: Math.min(run.chains, CHAINS_SHOWN) }, (_, chain) => ({
      label: `Chain ${chain + 1}`,
      shape: "line",
      colour: seriesColour(theme, chain),
    })),
    panels: shown.map((quantity) => ({
      ...panelOf(quantity),
      title: `${shorten(quantityText(quantity.name), 24)} · R-hat ${decimalText(quantity.rhat, 3)}`,
      height: 96,
    })),
    notes: [
      ...notes,
      ...(shown.length < run.monitored.length
        ? [
            `These ${shown.length} of ${run.monitored.length} monitored quantities include the two with the largest R-hat.`,
          ]
        : []),
      ...(run.chains > CHAINS_SHOWN ? [`The first ${CHAINS_SHOWN} of ${run.chains} chains are drawn.`] : []),
    ],
  };
}

/** Each chain's draws in order, thinned. */
export function traceChart(run: Run, view: View): Chart {
  const kept = [...thin(run.draws, TRACE_POINTS)];
  const panelOf = ({ values }: Monitored): Panel => {
    const traces = Array.from({ length: Math.min(run.chains, CHAINS_SHOWN) }, (_, chain) =>
      kept.map((draw) => [draw + 1, values[chain * run.draws + draw]] as const),
    );
    return {
      x: { domain: [0, run.draws] },
      y: {
        domain: extent(
          traces.flat().map(([, value]) => value),
          0.04,
        ),
      },
      marks: traces.map((trace, chain) =>
        line(trace, { stroke: seriesColour(view.theme, chain), strokeWidth: 0.8, strokeOpacity: 0.75 }),
      ),
    };
  };
  const thinned = kept.length < run.draws ? `, of which ${kept.length} evenly spaced ones are drawn` : "";
  return chainChart("Traces", run, view, panelOf, [
    `Each chain has ${countText(run.draws, "draw")} after warm-up${thinned}.`,
  ]);
}

/** For each chain, how many of its draws fall in each bin of the pooled ranks, as a multiple of an even share. */
function rankHistograms(values: Float64Array, { chains, draws }: Run): number[][] {
  const random = createRandom(0);
  const kept = [...thin(draws, RANKED_DRAWS)];
  // Ties, as in a depth, are broken at random so that they favour no chain.
  const pooled = Array.from({ length: chains }, (_, chain) =>
    kept.map((draw) => ({ chain, value: values[chain * draws + draw], tie: random.uniform() })),
  ).flat();
  pooled.sort((a, b) => a.value - b.value || a.tie - b.tie);
  const heights = Array.from({ length: chains }, () => new Array<number>(RANK_BINS).fill(0));
  pooled.forEach(({ chain }, rank) => {
    heights[chain][Math.floor((rank * RANK_BINS) / pooled.length)] += RANK_BINS / kept.length;
  });
  return heights;
}

/** The rank plots of Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021), with the chains overlaid. */
export function rankChart(run: Run, view: View): Chart {
  const panelOf = ({ values }: Monitored): Panel => {
    const heights = rankHistograms(values, run).slice(0, CHAINS_SHOWN);
    const outline = (bins: number[]) =>
      bins.flatMap((height, i) => [i, i + 1].map((edge) => [edge / RANK_BINS, height] as const));
    return {
      x: {
        domain: [0, 1],
        ticks: new Map([
          [0, "low"],
          [0.5, "rank"],
          [1, "high"],
        ]),
      },
      y: { domain: [0, 1.03 * Math.max(2, ...heights.flat())] },
      marks: [
        Plot.ruleY([1], { stroke: view.theme.muted, strokeDasharray: "3 3" }),
        ...heights.map((bins, chain) =>
          line(outline(bins), { stroke: seriesColour(view.theme, chain), strokeWidth: 1.3 }),
        ),
      ],
    };
  };
  return chainChart("Ranks", run, view, panelOf, [
    "Height is a chain's count of draws at each rank, relative to an even share.",
  ]);
}
