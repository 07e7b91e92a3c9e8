import { linkOf, type Support } from "../model/support";
import { totalSize, totalWeight, withStandIns, type Group } from "./group";
import { findOutliers } from "./outliers";
import { findPiles } from "./piles";
import type { Sample } from "./sample";
import { countText, significantText } from "../wording";

const OPT_OUT = "Pass --piles none to turn this off.";

function listed(groups: readonly Group[], describe: (group: Group) => string): string {
  return groups
    .toSorted((a, b) => a.mean - b.mean)
    .map(describe)
    .join(", ");
}

/** The piles and far outliers of a sample, ascending, with a note on each kind. */
export function findPointMasses(
  { groups, intervals }: Sample,
  support: Support,
): { values: number[]; notes: string[] } {
  const piles = findPiles(groups);
  const rest = groups.filter((group) => !piles.includes(group));
  const outliers = findOutliers(withStandIns(rest, intervals), rest, (value) => linkOf(support, value));
  const notes: string[] = [];
  if (piles.length > 0) {
    const total = totalWeight(groups) + totalWeight(intervals);
    const describe = ({ mean, size, weight }: Group) =>
      `${mean} (${countText(size, "observation")}, ${significantText((100 * weight) / total, 3)}%)`;
    notes.push(
      `A pile of identical values is treated as a point mass at ${listed(piles, describe)}. ` +
        `The density describes the rest. ${OPT_OUT}`,
    );
  }
  if (outliers.length > 0) {
    notes.push(
      `Found ${countText(totalSize(outliers), "far outlier")}, at ${listed(outliers, ({ mean }) => String(mean))}. ` +
        `Such a value is a point mass: it counts in the mean and the cdf, but does not distort the density. ${OPT_OUT}`,
    );
  }
  return { values: [...piles, ...outliers].map(({ mean }) => mean).sort((a, b) => a - b), notes };
}
