<script setup lang="ts">
/** Text in which each --flag is set as the form shows it, and is never broken across lines. */
defineProps<{ text: string }>();
</script>

<template>
  <span v-for="(part, i) in text.split(/(--[a-z-]{1,20})/)" :key="i" :class="{ flag: i % 2 }">{{
    part
  }}</span>
</template>

<style scoped>
.flag {
  font-family: var(--vp-font-family-mono);
  font-size: 13px;
  white-space: nowrap;
}
</style>
