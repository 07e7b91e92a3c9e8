import { useResizeObserver } from "@vueuse/core";
import { type Ref, ref, useTemplateRef } from "vue";

/** The width of the element with this template ref, so that a chart is drawn in pixels and its text keeps its size. */
export function useWidth(name: string): Ref<number> {
  const width = ref(640);
  useResizeObserver(useTemplateRef<HTMLElement>(name), ([{ contentRect }]) => {
    if (contentRect.width > 0) width.value = contentRect.width;
  });
  return width;
}
