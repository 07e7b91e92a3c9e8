import { type Posterior, type Progress, type Summary, fit } from "@dsba/fit";
import { type Picture, dataPicture, fitPicture } from "../chart/picture";
import type { Data } from "./reading";
import { type Settings, fitOptions } from "./settings";

export interface Update extends Omit<Progress, "preview"> {
  readonly picture?: Picture;
}

export interface Fitted {
  readonly summary: Summary;
  readonly picture: Picture;
  /** From the data in memory to the summary. */
  readonly seconds: number;
}

const PREVIEW_DRAWS = 120;

/** Milliseconds until the next update: 100 at first, 500 in a long run, and always 20 times what one costs. */
const pauseAfter = (elapsed: number, cost: number) => Math.max(100, Math.min(elapsed / 8, 500), 20 * cost);

/** Fits the data, and reports the density so far while the chains run. */
export async function fitData(
  data: Data,
  settings: Settings,
  onUpdate: (update: Update) => void,
): Promise<{ posterior: Posterior; fitted: Fitted }> {
  const started = performance.now();
  let background: Picture | undefined;
  let due = 0;
  function onProgress({ preview, ...progress }: Progress) {
    const now = performance.now();
    if (now < due) return;
    const distribution = preview?.();
    const picture =
      distribution &&
      fitPicture(
        (background ??= dataPicture(data, distribution.mixtures.piles)),
        distribution,
        PREVIEW_DRAWS,
      );
    onUpdate({ ...progress, picture });
    // Until there is something to draw, every step is reported, so that the first draws are not missed.
    if (picture) due = now + pauseAfter(now - started, performance.now() - now);
  }

  const posterior = await fit(data.observations, { ...fitOptions(settings), label: data.label, onProgress });
  const summary = posterior.summary();
  const seconds = (performance.now() - started) / 1000;
  const picture = fitPicture(background ?? dataPicture(data, posterior.mixtures.piles), posterior);
  const notes = [...data.notes, ...summary.notes];
  return { posterior, fitted: { summary: { ...summary, notes }, picture, seconds } };
}
