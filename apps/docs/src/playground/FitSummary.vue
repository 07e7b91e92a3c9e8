<script setup lang="ts">
import type { Estimate, Summary } from "@dsba/fit";
import { estimateTexts, meanTexts, sampleSentence } from "@dsba/plot";
import { computed } from "vue";
import FlaggedText from "./FlaggedText.vue";

const { summary } = defineProps<{ summary: Summary }>();

const count = new Intl.NumberFormat("en", { maximumFractionDigits: 0 }).format;

const row = (name: string, estimate: Estimate) => [name, ...estimateTexts(estimate)];

const rows = computed(() => {
  const { mean, sd, skewness, quantiles, pointMasses } = summary;
  return [
    ["Mean", ...meanTexts(mean)],
    row("SD", sd),
    row("Skewness", skewness),
    ...quantiles.map((point) => row(point.at === 0.5 ? "Median" : `${100 * point.at}% quantile`, point)),
    ...pointMasses.map((pile) => row(`P(exactly ${pile.value})`, pile)),
  ];
});

const facts = computed(() => {
  const { model, chains, draws, diagnostics, loo } = summary;
  const { kernel, support, depth } = model;
  const depths = typeof depth === "number" ? depth : `${depth.min} to ${depth.max}`;
  return {
    Data: sampleSentence(summary),
    Model: `${kernel} kernel, depth ${depths}`,
    Support: support,
    Sampling: `${chains} chains of ${count(draws)} draws`,
    "R-hat": Number.isFinite(diagnostics.rhat) ? diagnostics.rhat.toFixed(3) : "too few draws",
    Divergences: count(diagnostics.divergences),
    "Effective draws": `${count(diagnostics.essBulk || 0)} (${count(diagnostics.essTail || 0)} in the tails)`,
    "LOO elpd": `${loo.elpd.toFixed(1).replace("-", "−")} (se ${loo.se.toFixed(1)})`,
  };
});
</script>

<template>
  <section class="summary panel" aria-label="Summary">
    <table>
      <thead>
        <tr>
          <th scope="col">Quantity</th>
          <th scope="col">Estimate</th>
          <th scope="col">95% interval</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="[name, estimate, interval] in rows" :key="name">
          <th scope="row">{{ name }}</th>
          <td class="estimate">{{ estimate }}</td>
          <td>{{ interval }}</td>
        </tr>
      </tbody>
    </table>
    <dl>
      <template v-for="(text, name) in facts" :key="name">
        <dt>{{ name }}</dt>
        <dd>{{ text }}</dd>
      </template>
    </dl>
    <ul v-if="summary.notes.length > 0" aria-label="Notes">
      <li v-for="(note, i) in summary.notes" :key="i"><FlaggedText :text="note" /></li>
    </ul>
  </section>
</template>

<style scoped>
.summary {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(300px, 100%), 1fr));
  gap: 16px 36px;
  align-items: start;
  font-size: 14px;
  font-variant-numeric: tabular-nums;
}

table {
  border-collapse: collapse;
}

th,
td {
  padding: 4px 0 4px 12px;
  font-weight: 400;
  text-align: right;
}

td {
  overflow-wrap: anywhere;
}

th:first-child {
  padding-left: 0;
  text-align: left;
}

tbody tr {
  border-top: 1px solid var(--vp-c-divider);
}

thead,
dt {
  color: var(--vp-c-text-2);
}

.estimate {
  font-weight: 600;
}

dl {
  display: grid;
  grid-template-columns: auto 1fr;
  gap: 4px 16px;
  margin: 4px 0 0;
}

dd {
  margin: 0;
}

ul {
  grid-column: 1 / -1;
  padding: 10px 14px 10px 30px;
  border-radius: 8px;
  background: var(--vp-c-bg-soft);
  list-style: disc;
  overflow-wrap: anywhere;
}
</style>
