<script setup lang="ts">
import { BarycenterArray, approximate } from "@dsba/sba-core";
import { scaleLinear } from "d3-scale";
import { computed, ref, shallowRef, useId, watch } from "vue";
import ChartLegend, { type Key } from "../chart/ChartLegend.vue";
import { useWidth } from "../chart/width";
import BarycenterTree from "./BarycenterTree.vue";
import MeasureChart from "./MeasureChart.vue";
import { DISTRIBUTIONS } from "./distributions";
import { transportErrors } from "./errors";
import { type Range, moveNode } from "./moves";
import { positionText } from "./position";

/** What the explorer shows at first. */
const first = withDefaults(defineProps<{ distribution?: keyof typeof DISTRIBUTIONS; depth?: number }>(), {
  distribution: "bimodal",
  depth: 3,
});

const KEYS: Key[] = [
  { label: "The distribution", mark: "line", colour: "line" },
  { label: "The array's measure", mark: "line", colour: "accent" },
  { label: "The gap, whose area is W₁", mark: "area", colour: "accent-soft" },
];

const id = useId();
const width = useWidth("figure");
const chosen = ref(first.distribution);
const chosenDepth = ref(first.depth);
const moved = shallowRef<BarycenterArray>();
watch([chosen, chosenDepth], () => (moved.value = undefined));

const measure = computed(() => DISTRIBUTIONS[chosen.value].measure);
const exact = computed(() => approximate(measure.value, { depth: chosenDepth.value }));
const array = computed(() => moved.value ?? BarycenterArray.fromRows(exact.value.lastRow));

/** Wide enough for the outermost atoms, and inside the support. */
const range = computed((): Range => {
  const { atoms } = exact.value;
  const [lower, upper] = DISTRIBUTIONS[chosen.value].view;
  const margin = (upper - lower) / 20;
  return [
    Math.min(lower, Math.max(measure.value.lower, atoms[0] - margin)),
    Math.max(upper, Math.min(measure.value.upper, atoms[atoms.length - 1] + margin)),
  ];
});
const x = computed(() => scaleLinear(range.value, [12, width.value - 12]));

const figures = computed(() => {
  const { w1, w2 } = moved.value ? transportErrors(measure.value, moved.value) : exact.value;
  return [
    { name: "Mean", value: positionText(array.value.mean), was: positionText(measure.value.mean) },
    { name: "W₁ error", value: w1.toPrecision(3), was: exact.value.w1.toPrecision(3) },
    { name: "W₂ error", value: w2.toPrecision(3), was: exact.value.w2.toPrecision(3) },
  ];
});

function move(node: number, to: number) {
  moved.value = BarycenterArray.fromNodes(moveNode(array.value.nodes, node, to, range.value));
}
</script>

<template>
  <div class="explorer panel" role="group" aria-label="Array explorer">
    <div class="controls">
      <div class="field">
        <label :for="`${id}-distribution`">Distribution</label>
        <select :id="`${id}-distribution`" v-model="chosen">
          <option v-for="({ label }, key) in DISTRIBUTIONS" :key :value="key">{{ label }}</option>
        </select>
      </div>
      <div class="field">
        <label :for="`${id}-depth`">
          Depth {{ chosenDepth }}
          <span class="hint">· {{ 2 ** chosenDepth }} {{ chosenDepth > 0 ? "atoms" : "atom" }}</span>
        </label>
        <input :id="`${id}-depth`" v-model.number="chosenDepth" type="range" min="0" max="5" />
      </div>
      <div class="figures" role="status">
        <div v-for="{ name, value, was } in figures" :key="name">
          <span class="hint">{{ name }}</span>
          <strong>{{ value }}</strong>
          <span class="hint">{{ value !== was ? `was ${was}` : moved ? "unchanged" : "exact array" }}</span>
        </div>
      </div>
    </div>
    <div ref="figure">
      <BarycenterTree :nodes="array.nodes" :x :width :range @move="move" />
      <MeasureChart :measure :array :x :width />
    </div>
    <div class="foot">
      <div>
        <ChartLegend :keys="KEYS" />
        <div class="hint">Drag a dot in the tree, or tab to one and press the arrow keys.</div>
      </div>
      <button class="push" type="button" :aria-disabled="!moved" @click="moved = undefined">Reset</button>
    </div>
  </div>
</template>

<style scoped>
.explorer {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 8px;
  margin: 20px 0;
}

.controls {
  display: flex;
  flex-wrap: wrap;
  gap: 12px 20px;
}

.field {
  flex: 1 1 170px;
}

.field .hint {
  font-weight: 400;
}

.figures {
  display: grid;
  flex: 1.3 1 260px;
  grid-template-columns: repeat(3, 1fr);
  padding: 6px 12px;
  border-radius: 8px;
  background: var(--vp-c-bg-soft);
  font-variant-numeric: tabular-nums;
  text-align: center;
}

.figures > div {
  display: grid;
}

strong {
  font-size: 19px;
}

.foot {
  display: flex;
  gap: 16px;
  align-items: center;
  justify-content: space-between;
}
</style>
