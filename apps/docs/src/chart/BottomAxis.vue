<script setup lang="ts">
import type { ScaleLinear } from "d3-scale";
import { computed } from "vue";
import { ticksOf } from "./ticks";

const { x, y } = defineProps<{ x: ScaleLinear<number, number>; y: number }>();

const ticks = computed(() => ticksOf(x, Math.max(4, (x.range()[1] - x.range()[0]) / 90)));
</script>

<template>
  <g :transform="`translate(0 ${y})`" aria-hidden="true">
    <line :x1="x.range()[0]" :x2="x.range()[1]" />
    <g v-for="{ at, label } in ticks" :key="label" :transform="`translate(${at} 0)`">
      <line y2="5" />
      <text y="19" text-anchor="middle">{{ label }}</text>
    </g>
  </g>
</template>

<style scoped>
line {
  stroke: var(--vp-c-text-3);
}
</style>
