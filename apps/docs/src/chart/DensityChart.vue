<script setup lang="ts">
import type { CurvePoint } from "@dsba/fit";
import { quantile } from "d3-array";
import { scaleLinear } from "d3-scale";
import { area, line } from "d3-shape";
import { computed } from "vue";
import BottomAxis from "./BottomAxis.vue";
import ChartLegend, { type Key } from "./ChartLegend.vue";
import type { Picture } from "./picture";
import { ticksOf } from "./ticks";
import { useWidth } from "./width";

/** The legend names this many point masses at most. */
const NAMED_MASSES = 3;

const { picture, tallest = 360 } = defineProps<{ picture: Picture; tallest?: number }>();

const width = useWidth("figure");
const height = computed(() => Math.min(tallest, Math.max(230, 0.55 * width.value)));
const floor = computed(() => height.value - 26);

/** The estimate where it turns. A rise to the edge of the support is no peak, and may be unbounded. */
const peaksOf = (curve: readonly CurvePoint[]) =>
  curve
    .map(({ estimate }) => estimate)
    .filter((estimate, i, all) => estimate > all[i - 1] && estimate >= all[i + 1]);

const y = computed(() => {
  const { bars, curve } = picture;
  // A band may be unbounded at the edge of the support, so its highest few points do not set the scale.
  const band = quantile(curve, 0.99, ({ upper }) => upper) ?? 0;
  const top = Math.max(band, ...bars.map(({ density }) => density), ...peaksOf(curve));
  return scaleLinear([0, 1.06 * top || 1], [floor.value, 8]).clamp(true);
});
const yTicks = computed(() => (keys.value.length > 0 ? ticksOf(y.value, 4) : []));
const x = computed(() => {
  const left = 12 + 7 * Math.max(1, ...yTicks.value.map(({ label }) => label.length));
  return scaleLinear(picture.domain, [left, width.value - 14]).clamp(true);
});

const paths = computed(() => {
  const at = (point: CurvePoint) => x.value(point.at);
  const of = (key: keyof CurvePoint) => (point: CurvePoint) => y.value(point[key]);
  return {
    band: area(at, of("lower"), of("upper"))(picture.curve) ?? "",
    estimate: line(at, of("estimate"))(picture.curve) ?? "",
  };
});

const isOnAxis = (value = NaN) => picture.domain[0] <= value && value <= picture.domain[1];
const meanShown = computed(() => (isOnAxis(picture.mean) ? picture.mean : undefined));

/** A stem of the chart's full height stands for a probability of 1, as in the report. */
const stems = computed(() =>
  (picture.pointMasses ?? [])
    .filter(({ value }) => isOnAxis(value))
    .map(({ value, estimate }) => ({ at: x.value(value), top: floor.value - estimate * (floor.value - 8) })),
);

const percent = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 2 }).format;

function massesLabel(masses: NonNullable<Picture["pointMasses"]>): string {
  if (masses.length > NAMED_MASSES) return `${masses.length} point masses`;
  return masses.map(({ value, estimate }) => `${percent(estimate)} at exactly ${value}`).join(", ");
}

const keys = computed(() => {
  const keys: Key[] = [];
  if (picture.bars.length > 0) keys.push({ label: "Data", mark: "area", colour: "data" });
  if (picture.curve.length > 0) {
    keys.push(
      { label: "Density", mark: "line", colour: "line" },
      { label: "95% band", mark: "area", colour: "band" },
    );
  }
  if (meanShown.value !== undefined) keys.push({ label: "Mean", mark: "dashes", colour: "accent" });
  if (picture.pointMasses?.length) {
    keys.push({ label: massesLabel(picture.pointMasses), mark: "line", colour: "accent" });
  }
  return keys;
});
</script>

<template>
  <div ref="figure" class="figure">
    <svg
      class="chart"
      :viewBox="`0 0 ${width} ${height}`"
      role="img"
      :aria-label="`${picture.curve.length > 0 ? 'The density, with its 95% band,' : 'A histogram'} of ${picture.label}`"
    >
      <g v-for="{ at, label } in yTicks" :key="label" :transform="`translate(0 ${at})`">
        <line class="rule" :x1="x.range()[0]" :x2="x.range()[1]" />
        <text :x="x.range()[0] - 8" y="4" text-anchor="end">{{ label }}</text>
      </g>
      <rect
        v-for="({ from, to, density }, i) in picture.bars"
        :key="i"
        :x="x(from) + 0.5"
        :width="Math.max(0, x(to) - x(from) - 1)"
        :y="y(density)"
        :height="floor - y(density)"
      />
      <path class="band" :d="paths.band" />
      <path class="estimate" :d="paths.estimate" />
      <line
        v-if="meanShown !== undefined"
        class="mean"
        :x1="x(meanShown)"
        :x2="x(meanShown)"
        y1="8"
        :y2="floor"
      />
      <g v-for="({ at, top }, i) in stems" :key="i" class="stem">
        <line :x1="at" :x2="at" :y1="top" :y2="floor" />
        <circle :cx="at" :cy="top" r="3.5" />
      </g>
      <text v-if="keys.length === 0" x="50%" y="45%" text-anchor="middle">
        Censored or constant data have no histogram.
      </text>
      <BottomAxis :x :y="floor" />
    </svg>
    <ChartLegend :keys />
    <div v-if="picture.offAxis > 0" class="hint">
      The axis leaves out {{ picture.offAxis.toLocaleString("en") }} far
      {{ picture.offAxis === 1 ? "value" : "values" }}, which the fit includes.
    </div>
  </div>
</template>

<style scoped>
.legend {
  justify-content: center;
  min-height: 20px;
  margin-top: 4px;
}

.hint {
  text-align: center;
}

rect {
  fill: var(--chart-data);
}

.band {
  fill: var(--chart-band);
}

.estimate {
  fill: none;
  stroke: var(--chart-line);
  stroke-width: 2.25;
  stroke-linejoin: round;
}

.stem {
  fill: var(--chart-accent);
  stroke: var(--chart-accent);
  stroke-width: 2;
}

.mean {
  stroke: var(--chart-accent);
  stroke-width: 1.5;
  stroke-dasharray: 5 4;
}
</style>
