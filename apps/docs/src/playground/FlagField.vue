<script setup lang="ts">
import { useId } from "vue";

/** One setting, shown with its flag, since that is how messages name it. With `choices` it is a menu. */
defineProps<{
  label: string;
  flag: string;
  placeholder?: string;
  hint?: string;
  choices?: readonly (readonly [value: string, label: string])[];
  /** Change the setting only when the user leaves the field. */
  lazy?: boolean;
}>();

const text = defineModel<string>({ required: true });
const id = useId();
</script>

<template>
  <div class="field">
    <div class="names">
      <label :for="id">{{ label }}</label>
      <code>--{{ flag }}</code>
    </div>
    <select v-if="choices" :id v-model="text">
      <option v-for="([value, name], i) in choices" :key="i" :value>{{ name }}</option>
    </select>
    <input v-else-if="lazy" :id v-model.lazy="text" :placeholder autocapitalize="off" />
    <input
      v-else
      :id
      v-model="text"
      :placeholder
      :aria-describedby="hint && `${id}-hint`"
      autocapitalize="off"
    />
    <div v-if="hint" :id="`${id}-hint`" class="hint">{{ hint }}</div>
  </div>
</template>

<style scoped>
.names {
  display: flex;
  align-items: baseline;
  justify-content: space-between;
}

code {
  color: var(--vp-c-text-2);
  font-size: 11.5px;
}
</style>
