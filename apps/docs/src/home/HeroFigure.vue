<script setup lang="ts">
import DensityChart from "../chart/DensityChart.vue";
import { data } from "./hero.data";
</script>

<template>
  <figure class="panel">
    <code><span aria-hidden="true">$ </span>dsba fit faithful.csv --column eruptions</code>
    <DensityChart :picture="data" :tallest="290" />
  </figure>
</template>

<style scoped>
figure {
  width: 100%;
  box-shadow: 0 16px 56px -12px var(--chart-band);
  text-align: left;
}

code {
  display: block;
  margin-bottom: 12px;
  padding-bottom: 12px;
  border-bottom: 1px solid var(--vp-c-divider);
  font-size: clamp(11.5px, 3vw, 13.5px);
}

span {
  color: var(--vp-c-brand-1);
}
</style>
