import type { Progress } from "@dsba/fit";
import { printable } from "./printable";

const PHASES = { warmup: "Warming up", sampling: "Sampling", evidence: "Evidence" };
const BAR = 24;
const REDRAW_MS = 100;
const ERASE_LINE = "\r\x1b[K";

/** One line of standard error, which is drawn only if that is a terminal. */
export class ProgressBar {
  private drawnAt = -Infinity;

  show({ phase, done, total, escalation }: Progress): void {
    if (!process.stderr.isTTY || performance.now() - this.drawnAt < REDRAW_MS) return;
    this.drawnAt = performance.now();
    const share = Math.min(1, done / total || 0);
    const bar = "█".repeat(Math.round(BAR * share)).padEnd(BAR, "░");
    const line = `${PHASES[phase].padEnd(10)} ${bar} ${String(Math.floor(100 * share)).padStart(3)}%  ${escalation ?? ""}`;
    process.stderr.write(ERASE_LINE + printable(line).slice(0, (process.stderr.columns || 80) - 1));
  }

  clear(): void {
    if (this.drawnAt > -Infinity) process.stderr.write(ERASE_LINE);
  }
}
