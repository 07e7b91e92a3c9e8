<script setup lang="ts">
import type { ColumnInfo } from "@dsba/data";
import { computed } from "vue";
import FlagField from "./FlagField.vue";
import { DEFAULTS, type Settings, given } from "./settings";

const { columns } = defineProps<{ columns: readonly ColumnInfo[] }>();
const settings = defineModel<Settings>({ required: true });

const SUPPORTS = [
  ["", "Judge from the data"],
  ["real", "Any number"],
  ["positive", "Positive"],
  ["unit", "From 0 to 1"],
] as const;
const DECIMALS = [
  ["", "Judge from the file"],
  ["point", "Point: 1.5"],
  ["comma", "Comma: 1,5"],
] as const;

const names = computed(() =>
  columns.map(({ name, kind }) => [name, kind === "text" ? `${name} (text)` : name] as const),
);
const optional = computed(() => [["", "None"] as const, ...names.value]);

/** The flags that are set in the folded part, which an example may do unseen. */
const inUse = computed(() =>
  Object.keys(given(settings.value, DEFAULTS))
    .filter((flag) => !["column", "support", "mean"].includes(flag))
    .join(", "),
);

const ends = computed(() => settings.value.support.split(":"));
const support = computed({
  get: () => (ends.value.length > 1 ? "range" : settings.value.support),
  set: (choice) => (settings.value.support = choice === "range" ? "0:100" : choice),
});
const end = (index: number) =>
  computed({
    get: () => ends.value[index],
    set: (text) => (settings.value.support = ends.value.with(index, text).join(":")),
  });
const [lower, upper] = [end(0), end(1)];
</script>

<template>
  <FlagField v-model="settings.column" label="Column" flag="column" :choices="names" />
  <FlagField
    v-model="support"
    label="Support"
    flag="support"
    :choices="[...SUPPORTS, ['range', 'A range']]"
  />
  <div v-if="support === 'range'" class="range field">
    <input v-model="lower" aria-label="Lower end" placeholder="-inf" />
    to
    <input v-model="upper" aria-label="Upper end" placeholder="inf" />
  </div>
  <FlagField
    v-model="settings.mean"
    label="Known mean"
    flag="mean"
    placeholder="Unknown: estimate it"
    hint="A number, or a law such as normal(665, 2)."
  />
  <details>
    <summary>
      More settings<span v-if="inUse" class="hint">: {{ inUse }}</span>
    </summary>
    <div class="more">
      <FlagField v-model="settings.weights" label="Survey weights" flag="weights" :choices="optional" />
      <FlagField v-model="settings.frequency" label="Counts" flag="frequency" :choices="optional" />
      <FlagField v-model="settings.event" label="Event, 0 if censored" flag="event" :choices="optional" />
      <FlagField
        v-model="settings.resolution"
        label="Rounding step"
        flag="resolution"
        placeholder="Judge from ties"
      />
      <FlagField
        v-model="settings.piles"
        label="Point masses"
        flag="piles"
        placeholder="Judge from ties"
        hint="Values such as 0,1, or none."
      />
      <FlagField v-model="settings.depth" label="Depth" flag="depth" placeholder="4, or more if needed" />
      <FlagField v-model="settings.draws" label="Draws a chain" flag="draws" placeholder="Until converged" />
      <FlagField v-model="settings.budget" label="Budget, in seconds" flag="budget" placeholder="300" />
      <FlagField v-model="settings.seed" label="Seed" flag="seed" placeholder="A fresh one" />
      <FlagField v-model="settings.decimal" label="Decimal mark" flag="decimal" :choices="DECIMALS" />
      <FlagField
        v-model="settings.sheet"
        label="Sheet"
        flag="sheet"
        placeholder="The first with numbers"
        lazy
      />
      <FlagField v-model="settings.encoding" label="Encoding" flag="encoding" placeholder="Unicode" lazy />
    </div>
  </details>
</template>

<style scoped>
.range {
  grid-template-columns: 1fr auto 1fr;
  gap: 8px;
  align-items: center;
  margin-top: -6px;
}

summary {
  color: var(--vp-c-brand-1);
  font-size: 14px;
  font-weight: 600;
  cursor: pointer;
}

.more {
  display: grid;
  gap: 12px;
  margin-top: 12px;
}
</style>
