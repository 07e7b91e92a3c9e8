import type { ColumnInfo } from "@dsba/data";
import { proxy } from "comlink";
import { computed, onScopeDispose, reactive, shallowReactive, shallowRef, watch } from "vue";
import type { Picture } from "../chart/picture";
import { Background } from "./background";
import { commandOf } from "./command";
import type { Fitted, Update } from "./fitting";
import { save } from "./save";
import { COLUMNS, DEFAULTS, READING, type Settings, given } from "./settings";

export interface Result extends Fitted {
  /** With the seed that was used. */
  readonly command: string;
  readonly settings: Settings;
}

export type Download = "report" | "fit" | "command";

interface View {
  stage: "reading" | "ready" | "fitting" | "cancelled" | "done";
  columns: readonly ColumnInfo[];
  histogram?: Picture;
  update?: Update;
  result?: Result;
  problem?: string;
}

function explain(error: unknown): string {
  if (error instanceof Error && ["InputError", "DataError"].includes(error.name)) {
    return `${error.message.replace(/^./, (first) => first.toUpperCase())}${/[.?]$/.test(error.message) ? "" : "."}`;
  }
  if (error instanceof Error && ["NotReadableError", "NotFoundError"].includes(error.name)) {
    return "The file could not be read. It may have changed or moved, or be a folder; choose it again.";
  }
  return `Something failed that is not the fault of your data. Reload the page, and report it if it happens again: ${error}`;
}

/** The playground's state, and what the user can do to it. A new action abandons the one under way. */
export function useSession() {
  const background = new Background();
  const file = shallowRef<File>();
  const settings = reactive({ ...DEFAULTS });
  const view = shallowReactive<View>({ stage: "reading", columns: [] });
  onScopeDispose(() => background.stop());

  async function attempt(work: () => Promise<void>) {
    view.problem = undefined;
    try {
      await work();
    } catch (error) {
      if (error instanceof Error && error.name === "AbortError") return;
      Object.assign(view, {
        stage: view.result ? "done" : "ready",
        update: undefined,
        problem: explain(error),
      });
    }
  }

  function begin(stage: View["stage"], work: (source: File) => Promise<void>) {
    const source = file.value;
    if (!source) return;
    background.interrupt();
    Object.assign(view, { stage, update: undefined, result: undefined });
    void attempt(() => work(source));
  }

  function read() {
    begin("reading", async (source) => {
      view.histogram = undefined;
      view.columns = await background.run((tasks) => tasks.columnsOf(source, { ...settings }));
      const usable = view.columns.filter(({ kind, rowIndex }) => kind === "number" && !rowIndex);
      const gone = (name: string) => name !== "" && !view.columns.some((column) => column.name === name);
      const stale = (Object.keys(COLUMNS) as (keyof typeof COLUMNS)[]).filter((key) => gone(settings[key]));
      for (const key of stale) settings[key] = "";
      // A change of settings starts the reading again.
      if (settings.column === "" && usable.length > 0) settings.column = usable[0].name;
      else if (stale.length === 0) {
        view.histogram = await background.run((tasks) => tasks.histogram(source, { ...settings }));
        view.stage = "ready";
      }
    });
  }
  watch([() => file.value, () => JSON.stringify(given(settings, { ...READING, ...COLUMNS }))], read);

  function open(source: File, preset: Partial<Settings> = {}) {
    Object.assign(settings, DEFAULTS, preset);
    view.columns = [];
    file.value = source;
  }

  function fit() {
    const used = { ...settings };
    begin("fitting", async (source) => {
      // Updates have a channel of their own, so one may arrive after its fit has ended.
      let running = true;
      const onUpdate = (update: Update) => {
        if (running) view.update = { ...update, picture: update.picture ?? view.update?.picture };
      };
      const fitted = await background
        .run((tasks) => tasks.fit(source, used, proxy(onUpdate)))
        .finally(() => (running = false));
      const command = commandOf(source.name, { ...used, seed: String(fitted.summary.seed) });
      Object.assign(view, {
        stage: "done",
        update: undefined,
        result: { ...fitted, command, settings: used },
      });
    });
  }

  function cancel() {
    background.interrupt();
    Object.assign(view, { stage: "cancelled", update: undefined });
  }

  const download = (what: Download) =>
    attempt(async () => {
      if (!view.result || !file.value) return;
      const { command } = view.result;
      const stem = file.value.name.replace(/(?<=.)\.[^.]*(\.gz)?$/, "");
      if (what === "report")
        save(await background.run((tasks) => tasks.report(command)), `${stem}-report.html`);
      else if (what === "fit") save(await background.run((tasks) => tasks.fitFile(command)), `${stem}.dsba`);
      else save(new Blob([`${command}\n`]), `${stem}.sh`);
    });

  const outdated = computed(
    () => view.result && JSON.stringify(view.result.settings) !== JSON.stringify(settings),
  );
  return { file, settings, view, outdated, open, fit, cancel, download };
}
