<script setup lang="ts">
import { least } from "d3-array";
import type { ScaleLinear } from "d3-scale";
import { computed, ref, useTemplateRef } from "vue";
import { type Range, intervalOf, levelOf } from "./moves";
import { positionText } from "./position";

const { nodes, x, width, range } = defineProps<{
  nodes: Float64Array;
  x: ScaleLinear<number, number>;
  width: number;
  range: Range;
}>();
const emit = defineEmits<{ move: [node: number, to: number] }>();

const ROW = 38;
/** How far from a barycenter, in pixels, a press still takes hold of it. */
const REACH = 22;
/** Each key's move, as a share of the barycenter's interval. */
const STEPS: Partial<Record<string, number>> = {
  ArrowLeft: -0.02,
  ArrowDown: -0.02,
  ArrowRight: 0.02,
  ArrowUp: 0.02,
  PageDown: -0.1,
  PageUp: 0.1,
  Home: -1,
  End: 1,
};

const svg = useTemplateRef("svg");
const rows = computed(() => levelOf(nodes.length - 1));
const yOf = (node: number) => ROW * levelOf(node) - 12;

const handles = computed(() =>
  Array.from(nodes.subarray(1), (value, i) => {
    const node = i + 1;
    const level = levelOf(node);
    const place = `Level ${level}, barycenter ${node - 2 ** (level - 1) + 1}`;
    return {
      node,
      value,
      name: node === 1 ? "The mean" : place,
      text: positionText(value),
      interval: intervalOf(nodes, node, range),
      isAtom: level === rows.value,
      radius: Math.max(3, Math.min(8, width / 2 ** (level + 1.4))),
      x: x(value),
      y: yOf(node),
    };
  }),
);

const branches = computed(() =>
  handles.value
    .slice(1)
    .map((child) => {
      const parent = handles.value[(child.node >> 1) - 1];
      const bend = (parent.y + child.y) / 2;
      return `M${parent.x},${parent.y}C${parent.x},${bend} ${child.x},${bend} ${child.x},${child.y}`;
    })
    .join(""),
);

const focused = ref<number>();
const active = computed(() => handles.value.find(({ node }) => node === focused.value));
let held: { node: number; offset: number } | undefined;

/** Handles overlap in a deep tree, so a press takes the nearest, whichever is drawn on top. */
function grab(event: PointerEvent) {
  if (!svg.value) return;
  const { left, top } = svg.value.getBoundingClientRect();
  const nearest = least(handles.value, ({ x, y }) =>
    Math.hypot(left + x - event.clientX, top + y - event.clientY),
  );
  if (!nearest) return;
  held = { node: nearest.node, offset: event.clientX - nearest.x };
  svg.value.setPointerCapture(event.pointerId);
  svg.value.querySelectorAll<SVGElement>("[role=slider]")[nearest.node - 1].focus({ preventScroll: true });
}

function drag({ clientX }: PointerEvent) {
  if (held) emit("move", held.node, x.invert(clientX - held.offset));
}

function release() {
  held = undefined;
}

function step(event: KeyboardEvent, node: number) {
  const share = STEPS[event.key];
  if (share === undefined || event.altKey || event.metaKey) return;
  event.preventDefault();
  const [lower, upper] = intervalOf(nodes, node, range);
  emit("move", node, nodes[node] + share * (upper - lower));
}
</script>

<template>
  <svg
    ref="svg"
    class="chart"
    :viewBox="`0 0 ${width} ${ROW * rows + 6}`"
    role="group"
    aria-label="The tree of barycenters"
    @pointermove="drag"
    @lostpointercapture="release"
  >
    <line
      v-if="active"
      class="interval"
      :x1="x(active.interval[0])"
      :x2="x(active.interval[1])"
      :y1="active.y"
      :y2="active.y"
    />
    <path class="branches" :d="branches" />
    <g
      v-for="handle in handles"
      :key="handle.node"
      :transform="`translate(${handle.x} ${handle.y})`"
      role="slider"
      tabindex="0"
      :aria-label="handle.name"
      :aria-valuenow="handle.value"
      :aria-valuetext="handle.text"
      :aria-valuemin="handle.interval[0]"
      :aria-valuemax="handle.interval[1]"
      @pointerdown.prevent="grab"
      @touchstart.prevent
      @keydown="step($event, handle.node)"
      @focus="focused = handle.node"
      @blur="focused = undefined"
    >
      <circle class="reach" :r="REACH" />
      <circle class="ring" :r="handle.radius + 4" />
      <circle :class="handle.isAtom ? 'atom' : 'cut'" :r="handle.radius" />
    </g>
    <text v-if="active" class="value" :x="Math.max(24, Math.min(active.x, width - 24))" :y="active.y - 16">
      {{ active.text }}
    </text>
  </svg>
</template>

<style scoped>
.branches {
  fill: none;
  stroke: var(--vp-c-text-3);
  stroke-width: 1.5;
}

.interval {
  stroke: var(--vp-c-brand-soft);
  stroke-width: 16;
}

[role="slider"] {
  outline: none;
  cursor: ew-resize;
}

.reach {
  fill: transparent;
}

.ring {
  fill: none;
  stroke-width: 2;
}

:focus > .ring {
  stroke: var(--vp-c-text-1);
}

.cut {
  fill: var(--chart-line);
}

.atom {
  fill: var(--chart-accent);
}

.chart .value {
  fill: var(--vp-c-text-1);
  stroke: var(--vp-c-bg);
  stroke-width: 4;
  paint-order: stroke;
  font-weight: 600;
  text-anchor: middle;
  pointer-events: none;
}
</style>
