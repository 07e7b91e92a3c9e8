<script setup lang="ts">
import { withBase } from "vitepress";
import { computed, useTemplateRef } from "vue";
import DensityChart from "../chart/DensityChart.vue";
import DataSource from "./DataSource.vue";
import FitDownloads from "./FitDownloads.vue";
import FitSummary from "./FitSummary.vue";
import FlaggedText from "./FlaggedText.vue";
import SettingsFields from "./SettingsFields.vue";
import { useSession } from "./session";

const { file, settings, view, outdated, open, fit, cancel, download } = useSession();

const PHASES = { warmup: "Warming up", sampling: "Sampling", evidence: "Weighing the depths" };

const output = useTemplateRef("output");
const start = useTemplateRef("start");
const picture = computed(() => view.result?.picture ?? view.update?.picture ?? view.histogram);
const unconverged = computed(() => view.result?.summary.converged === false);

const status = computed(() => {
  const { stage, update, result, problem } = view;
  if (result) return unconverged.value ? "Not converged" : `Converged in ${result.seconds.toFixed(1)} s`;
  if (stage === "fitting") return update ? PHASES[update.phase] : "Preparing";
  if (stage === "cancelled") return "Cancelled";
  if (stage === "reading") return "Reading";
  return problem ? "Stopped" : "Ready to fit";
});

function submit() {
  fit();
  // On a phone the chart is below the form.
  output.value?.scrollIntoView({ block: "nearest" });
}

function stop() {
  cancel();
  // The Cancel button goes, and the keyboard needs somewhere to be.
  start.value?.focus({ preventScroll: true });
}
</script>

<template>
  <div class="playground">
    <form class="panel" aria-label="Data and model" @submit.prevent="submit">
      <DataSource :file @open="open" />
      <SettingsFields :model-value="settings" :columns="view.columns" />
      <button ref="start" class="push primary" type="submit" :disabled="view.columns.length === 0">
        Fit
      </button>
    </form>

    <div class="results">
      <section ref="output" class="output panel" :class="{ unconverged }" aria-label="Density">
        <header>
          <h2>{{ picture?.label ?? file?.name }}</h2>
          <button v-if="view.stage === 'fitting'" class="push" type="button" @click="stop">Cancel</button>
          <span class="status" :class="view.stage" role="status" :data-seconds="view.result?.seconds">
            {{ status }}
          </span>
        </header>
        <progress
          v-if="view.stage === 'fitting'"
          aria-label="Progress"
          :value="view.update?.done ?? 0"
          :max="view.update?.total ?? 1"
        />
        <div v-if="view.problem" class="warning" role="alert"><FlaggedText :text="view.problem" /></div>
        <div v-if="unconverged" class="warning" role="alert">
          <strong>The chains have not converged, so do not rely on this fit.</strong> The notes below and
          <a :href="withBase('/guide/convergence.html')" target="_blank">the manual</a> say what to try.
        </div>
        <DensityChart v-if="picture" :picture />
        <div v-else-if="!view.problem" class="blank" />
        <div v-if="view.update?.escalation" class="hint">{{ view.update.escalation }}</div>
        <div v-if="outdated" class="hint">
          The settings have changed since this fit. Press Fit to use them.
        </div>
      </section>
      <template v-if="view.result">
        <FitSummary :summary="view.result.summary" />
        <FitDownloads :command="view.result.command" :download />
      </template>
    </div>
  </div>
</template>

<style scoped>
.playground,
.results,
form {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 16px;
  align-items: start;
}

form {
  gap: 14px;
  background: var(--vp-c-bg-soft);
}

.output {
  position: relative;
  overflow: hidden;
  scroll-margin: 80px 0 16px;
}

header {
  display: flex;
  gap: 8px;
  align-items: center;
  min-height: 38px;
  margin: -4px 0 8px;
}

h2 {
  flex: 1;
  overflow: hidden;
  font-size: 18px;
  font-weight: 600;
  text-overflow: ellipsis;
  white-space: nowrap;
}

header .push {
  order: 1;
}

.status {
  padding: 3px 12px;
  border-radius: 16px;
  background: var(--vp-c-default-soft);
  font-size: 13px;
  font-weight: 600;
  white-space: nowrap;
}

.status.done {
  background: var(--vp-c-brand-soft);
  color: var(--vp-c-brand-1);
}

progress {
  position: absolute;
  inset: 0 0 auto;
  width: 100%;
  height: 4px;
  border: 0;
  background: var(--vp-c-brand-soft);
  appearance: none;
}

progress::-webkit-progress-bar {
  background: none;
}

progress::-webkit-progress-value {
  background: var(--chart-line);
}

progress::-moz-progress-bar {
  background: var(--chart-line);
}

.warning {
  margin-bottom: 12px;
  padding: 10px 14px;
  border-left: 3px solid var(--vp-c-danger-1);
  border-radius: 6px;
  background: var(--vp-c-danger-soft);
  font-size: 14px;
  overflow-wrap: anywhere;
}

.warning a {
  text-decoration: underline;
}

.unconverged {
  --chart-line: var(--vp-c-danger-1);
  --chart-band: var(--vp-c-danger-soft);

  border-color: var(--vp-c-danger-1);
}

.unconverged .status {
  background: var(--vp-c-danger-1);
  color: var(--vp-c-bg);
}

.blank {
  height: clamp(254px, 40vw, 384px);
}

.output > .hint {
  margin-top: 8px;
  text-align: center;
}

@media (min-width: 860px) {
  .playground {
    grid-template-columns: 330px minmax(0, 1fr);
    gap: 20px;
  }
}
</style>
