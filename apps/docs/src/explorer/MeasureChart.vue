<script setup lang="ts">
import type { BarycenterArray, Measure } from "@dsba/sba-core";
import { pairs, range } from "d3-array";
import { type ScaleLinear, scaleLinear } from "d3-scale";
import { area, line } from "d3-shape";
import { computed } from "vue";
import BottomAxis from "../chart/BottomAxis.vue";

const { measure, array, x, width } = defineProps<{
  measure: Measure;
  array: BarycenterArray;
  x: ScaleLinear<number, number>;
  width: number;
}>();

const STEPS = 486;
const FLOOR = 130;
/** A weight is written above its atom if both neighbours are this many pixels away. */
const LABEL_ROOM = 30;
const cdfScale = scaleLinear([0, 1], [290, 158]);

/** The target's cdf across the picture, as [pixel, probability]. */
const target = computed(() => {
  const place = scaleLinear([0, STEPS], x.domain());
  return range(STEPS + 1).map((i): [number, number] => [x(place(i)), measure.cdf(place(i))]);
});

/** The mass in each step, which stands for the density and exists when that does not. */
const density = computed(() => {
  const masses = pairs(target.value, ([from, below], [to, above]) => ({
    at: (from + to) / 2,
    mass: above - below,
  }));
  const y = scaleLinear([0, Math.max(...masses.map(({ mass }) => mass))], [FLOOR, 20]);
  return area().y0(FLOOR)(masses.map(({ at, mass }) => [at, y(mass)]));
});

const stems = computed(() => {
  const { atoms, weights } = array;
  const y = scaleLinear([0, Math.max(...weights)], [FLOOR, 32]);
  const places = atoms.map((atom) => x(atom));
  return places.map((at, i) => {
    const room = Math.min(at - (places[i - 1] ?? -Infinity), (places[i + 1] ?? Infinity) - at);
    return { at, top: y(weights[i]), label: room >= LABEL_ROOM ? weights[i].toFixed(2) : "" };
  });
});

const cdfs = computed(() => {
  const [left, right] = x.range();
  let below = 0;
  const corners = array.weights.flatMap((weight, i): [number, number][] => [
    [stems.value[i].at, below],
    [stems.value[i].at, (below += weight)],
  ]);
  const staircase: [number, number][] = [[left, 0], ...corners, [right, 1]];
  const path = line().y(([, probability]) => cdfScale(probability));
  return {
    target: path(target.value) ?? "",
    staircase: path(staircase) ?? "",
    gap: path([...target.value, ...staircase.toReversed()]) ?? "",
  };
});
</script>

<template>
  <svg
    class="chart"
    :viewBox="`0 0 ${width} 316`"
    role="img"
    aria-label="The atoms and their weights over the distribution's density, and the two distribution functions"
  >
    <path class="density" :d="density ?? ''" />
    <line class="rule" :x1="x.range()[0]" :x2="x.range()[1]" :y1="FLOOR" :y2="FLOOR" />
    <g v-for="({ at, top, label }, i) in stems" :key="i" :transform="`translate(${at} 0)`">
      <line class="atoms" :y1="FLOOR" :y2="top" />
      <circle :cy="top" :r="stems.length > 16 ? 2 : 3.5" />
      <text class="weight" :y="top - 9" text-anchor="middle">{{ label }}</text>
    </g>
    <text :x="x.range()[0]" y="12">Weights</text>
    <text :x="x.range()[0]" y="166">Cumulative</text>
    <path class="gap" :d="cdfs.gap" />
    <BottomAxis :x :y="cdfScale(0)" />
    <path class="target" :d="cdfs.target" />
    <path class="atoms" :d="cdfs.staircase" />
  </svg>
</template>

<style scoped>
.density {
  fill: var(--chart-band);
}

.gap {
  fill: var(--chart-accent-soft);
}

.target,
.atoms {
  fill: none;
  stroke: var(--chart-line);
  stroke-width: 1.75;
}

.atoms {
  stroke: var(--chart-accent);
}

.chart .weight {
  fill: var(--vp-c-text-1);
}

circle {
  fill: var(--chart-accent);
}
</style>
