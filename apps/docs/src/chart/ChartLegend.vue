<script setup lang="ts">
export interface Key {
  readonly label: string;
  readonly mark: "area" | "line" | "dashes";
  /** The name of a `--chart-` colour. */
  readonly colour: string;
}

defineProps<{ keys: readonly Key[] }>();
</script>

<template>
  <div class="legend hint">
    <span v-for="{ label, mark, colour } in keys" :key="label">
      <i :class="mark" :style="{ color: `var(--chart-${colour})` }" />{{ label }}
    </span>
  </div>
</template>

<style scoped>
.legend {
  display: flex;
  flex-wrap: wrap;
  gap: 2px 12px;
}

i {
  display: inline-block;
  width: 14px;
  margin-right: 5px;
  vertical-align: middle;
}

.area {
  height: 10px;
  border-radius: 2px;
  background: currentcolor;
}

.line {
  border-top: 2px solid;
}

.dashes {
  border-top: 2px dashed;
}
</style>
