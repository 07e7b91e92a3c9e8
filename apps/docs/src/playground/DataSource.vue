<script setup lang="ts">
import { useEventListener } from "@vueuse/core";
import { onMounted, ref, shallowRef, useId, useTemplateRef } from "vue";
import { EXAMPLES, type Example } from "./examples";
import { save } from "./save";
import type { Settings } from "./settings";

defineProps<{ file?: File }>();
const emit = defineEmits<{ open: [file: File, preset?: Partial<Settings>] }>();

const id = useId();
const picker = useTemplateRef("picker");
const example = shallowRef<Example | undefined>(EXAMPLES[0]);
const dragging = ref(false);
/** Whether the data exist only in this page, so that the command needs them saved. */
const unsaved = ref(true);

function openExample() {
  if (!example.value) return;
  unsaved.value = true;
  emit("open", new File([example.value.text], example.value.name), example.value.settings);
}
onMounted(openExample);

function openOwn(file: File | undefined, pasted = false) {
  if (!file) return;
  example.value = undefined;
  unsaved.value = pasted;
  emit("open", file);
}

function openPicked() {
  if (!picker.value) return;
  openOwn(picker.value.files?.[0]);
  // Or choosing the same file again, after an edit, would do nothing.
  picker.value.value = "";
}

const holdsFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");

useEventListener("dragover", (event) => {
  if (!holdsFiles(event)) return;
  event.preventDefault();
  dragging.value = true;
});
useEventListener("dragleave", () => (dragging.value = false));
useEventListener("drop", (event) => {
  dragging.value = false;
  if (!holdsFiles(event)) return;
  event.preventDefault();
  openOwn(event.dataTransfer?.files[0]);
});

// Pasted text is never laid out in a field, which for a long column would freeze the page.
useEventListener(globalThis.document, "paste", (event: ClipboardEvent) => {
  const { target, clipboardData } = event;
  if (target instanceof HTMLInputElement && target.id !== `${id}-paste`) return;
  event.preventDefault();
  // A spreadsheet puts a picture of its cells beside their text.
  const files = [...(clipboardData?.files ?? [])].filter(({ type }) => !type.startsWith("image/"));
  if (files.length > 0) openOwn(files[0]);
  else openText(clipboardData?.getData("text/plain"));
});

function openText(text = "") {
  if (text.trim() !== "") openOwn(new File([text], "pasted.txt"), true);
}

function openTyped({ target }: Event) {
  if (target instanceof HTMLInputElement) openText(target.value);
}
</script>

<template>
  <div class="field">
    <label :for="id">Example</label>
    <select :id v-model="example" @change="openExample">
      <option v-if="!example" :value="undefined">Your own data</option>
      <option v-for="each in EXAMPLES" :key="each.name" :value="each">{{ each.label }}</option>
    </select>
    <div v-if="example" class="hint">{{ example.about }}</div>
  </div>
  <div class="drop" :class="{ dragging }">
    <div class="ways field">
      <button class="push" type="button" @click="picker?.click()">Choose a file</button>
      <input
        :id="`${id}-paste`"
        aria-label="Paste data"
        placeholder="or paste here"
        autocomplete="off"
        @change="openTyped"
        @keydown.enter.prevent="openTyped"
      />
    </div>
    <input ref="picker" type="file" hidden @change="openPicked" />
    <div class="hint">Or drop one anywhere: CSV, xlsx, JSON, Parquet, or a list of numbers.</div>
    <div v-if="file" class="file">
      <span>{{ file.name }}</span>
      <button v-if="unsaved" type="button" aria-label="Save the data" @click="save(file, file.name)">
        Save
      </button>
    </div>
  </div>
</template>

<style scoped>
.drop {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 8px;
  padding: 12px;
  border: 1.5px dashed var(--vp-c-border);
  border-radius: 10px;
}

.dragging {
  border-color: var(--vp-c-brand-1);
  background: var(--vp-c-brand-soft);
}

.ways {
  grid-template-columns: auto 1fr;
  gap: 8px;
}

.file {
  display: flex;
  gap: 12px;
  justify-content: space-between;
  font-size: 13px;
}

.file span {
  font-family: var(--vp-font-family-mono);
  overflow-wrap: anywhere;
}

.file button {
  color: var(--vp-c-brand-1);
  font-weight: 600;
}
</style>
