<script setup lang="ts">
import { useClipboard } from "@vueuse/core";
import { ref } from "vue";
import FlaggedText from "./FlaggedText.vue";
import type { Download } from "./session";

const { command, download } = defineProps<{ command: string; download: (what: Download) => Promise<void> }>();

const LABELS: Record<Download, string> = { report: "Report", fit: "Fit file", command: "Command" };

const { copy, copied, isSupported } = useClipboard();
const preparing = ref<Download>();

async function start(what: Download) {
  if (preparing.value) return;
  preparing.value = what;
  await download(what);
  preparing.value = undefined;
}
</script>

<template>
  <section class="downloads panel" aria-label="Downloads">
    <div class="buttons">
      <button
        v-for="(label, what) in LABELS"
        :key="what"
        class="push"
        type="button"
        :aria-label="`Download the ${label.toLowerCase()}`"
        :aria-disabled="preparing !== undefined"
        @click="start(what)"
      >
        {{ preparing === what ? "Preparing…" : `↓ ${label}` }}
      </button>
    </div>
    <div class="command">
      <code><FlaggedText :text="command" /></code>
      <button v-if="isSupported" type="button" @click="copy(command)">
        {{ copied ? "Copied" : "Copy" }}
      </button>
    </div>
    <div class="hint">
      The command fits the same model in a terminal. Node rounds differently from a browser, so the two agree
      only to within sampling error. For these very draws, open the fit file with <code>dsba summary</code>.
    </div>
  </section>
</template>

<style scoped>
.downloads {
  display: grid;
  gap: 12px;
}

.buttons {
  display: flex;
  flex-wrap: wrap;
  gap: 8px;
}

.push {
  padding-inline: clamp(8px, 2.4vw, 14px);
}

.command {
  display: flex;
  gap: 16px;
  align-items: baseline;
  justify-content: space-between;
  padding: 10px 14px;
  border-radius: 8px;
  background: var(--vp-c-bg-soft);
  font-size: 13px;
}

.command code {
  overflow-wrap: anywhere;
  white-space: pre-wrap;
  user-select: all;
}

.command button {
  color: var(--vp-c-brand-1);
  font-weight: 600;
}
</style>
