import { countText, diagnosticsOf, type Run } from "@dsba/fit";
import type { Content } from "../markup";
import { decimalText, quantityText } from "../wording";
import { list, paragraph, table, verdict } from "./page";

/** The first thing a reader sees: whether the numbers below can be trusted. */
export function convergenceVerdict(run: Run): Content {
  const { rhat, essBulk, essTail } = diagnosticsOf(run);
  const evidence = `R-hat is at most ${decimalText(rhat, 3)}, and every quantity has at least ${countText(Math.min(essBulk, essTail || Infinity), "effective draw")}.`;
  return run.converged
    ? verdict(true, "The chains converged.", evidence)
    : verdict(
        false,
        "Not converged: do not rely on these results.",
        `R-hat reaches ${decimalText(rhat, 3)}, and the effective sample size falls to ${decimalText(Math.min(essBulk, essTail || Infinity), 0)}. The notes say what to try.`,
      );
}

/** What each diagnostic means and what it came to, then each quantity's own. */
export function diagnosticsInWords(run: Run): Content {
  const { rhat, essBulk, essTail, divergences, transitions, quantities } = diagnosticsOf(run);
  const whole = (value: number) => decimalText(value, 0);
  return [
    paragraph(
      `The sampler ran ${countText(run.chains, "chain")} of ${countText(run.draws, "draw")}, each after ${countText(run.warmup, "warm-up iteration")}, from seed ${run.seed}.`,
    ),
    list([
      `Do the chains agree? R-hat compares them, and is 1 when they do. The largest is ${decimalText(rhat, 3)}; it should be at most 1.01.`,
      `Are there enough draws? They are worth at least ${whole(essBulk)} independent ones for estimates, and ${whole(essTail)} for the ends of intervals; each should be at least 400.`,
      divergences === 0
        ? "Did the sampler get stuck? No transition diverged."
        : `Did the sampler get stuck? ${whole(divergences)} of ${countText(transitions, "transition")} diverged. A few are harmless; over 1% suggests a region that it explores poorly.`,
    ]),
    table(
      ["Quantity", "R-hat", "Bulk ESS", "Tail ESS"],
      quantities.map((each) => [
        quantityText(each.name),
        decimalText(each.rhat, 3),
        whole(each.essBulk),
        whole(each.essTail),
      ]),
    ),
  ];
}
