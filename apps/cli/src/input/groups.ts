import { buffer } from "node:stream/consumers";
import { openTable } from "@dsba/data";
import { countText, parseModel, type ObservationColumns } from "@dsba/fit";
import { InputError } from "@dsba/sba-core";
import { Stop } from "../failure";
import { isNumber } from "../flags/is-number";
import { quotedNames } from "../terminal/layout";
import type { DataSource } from "./columns";
import { bytesOf, inFile } from "./source";

const MOST_GROUPS = 1000;

/** Parts the rows by group, in order of first appearance, and counts those that name none. */
export async function splitGroups({
  batches,
}: DataSource): Promise<{ groups: Map<string, ObservationColumns>; skipped: number }> {
  const groups = new Map<string, Record<string, number[]>>();
  let skipped = 0;
  for await (const { columns, groups: names = [] } of batches) {
    const roles: [string, ArrayLike<number>][] = Object.entries(columns);
    names.forEach((name, i) => {
      if (name === "") return skipped++;
      let group = groups.get(name);
      if (!group) {
        if (groups.size === MOST_GROUPS) {
          throw new Stop(
            `row ${columns.rows[i]}: --by makes more than ${countText(MOST_GROUPS, "group")}; name a column of categories`,
          );
        }
        groups.set(name, (group = Object.fromEntries(roles.map(([role]) => [role, []]))));
      }
      for (const [role, values] of roles) group[role].push(values[i]);
    });
  }
  if (groups.size === 0) throw new Stop("the column given to --by is empty; name another");
  return { groups, skipped };
}

/** Reads a table of groups' names and their means. Its columns go by name if they can, and else by position. */
export async function readMeans(path: string, by: string): Promise<Map<string, number | string>> {
  try {
    const bytes = await buffer(bytesOf(path));
    const table = await openTable(bytes);
    const names = table.columns.filter(({ rowIndex }) => !rowIndex).map(({ name }) => name);
    const called = (wanted: string) => names.find((name) => name.toLowerCase() === wanted.toLowerCase());
    const groupName = called(by) ?? names.find((name) => name !== called("mean"));
    const others = names.filter((name) => name !== groupName);
    const meanName = called("mean") ?? (others.length === 1 ? others[0] : undefined);
    if (groupName === undefined || meanName === undefined) {
      throw new InputError(`a table of means needs two columns; name them ${by} and mean`);
    }
    const { rows, columns } = await table.read({
      group: { name: groupName, type: "text" },
      mean: { name: meanName, type: "text" },
    });
    // With no law among them, the means are read as numbers, in whichever way the file writes those.
    const { mean: cells } = columns.mean.values.some((cell) => cell.includes("("))
      ? columns
      : (await (await openTable(bytes)).read({ mean: { name: meanName, type: "number" } })).columns;
    const means = new Map<string, number | string>();
    columns.group.values.forEach((group, i) => {
      const cell = cells.values[i];
      if (cell === "" || Number.isNaN(cell)) return;
      if (means.has(group)) throw new InputError(`row ${rows[i]}: "${group}" has a second mean; keep one`);
      const mean = typeof cell === "string" && isNumber(cell) ? Number(cell) : cell;
      parseModel({ mean });
      means.set(group, mean);
    });
    return means;
  } catch (error) {
    throw inFile(path, error);
  }
}

/** Notes on the names that only the data, or only the table, has. */
export function unmatchedMeans(
  groups: ReadonlyMap<string, unknown>,
  means: ReadonlyMap<string, number | string>,
): string[] {
  const only = (own: ReadonlyMap<string, unknown>, other: ReadonlyMap<string, unknown>) =>
    [...own.keys()].filter((name) => !other.has(name));
  const [without, unused] = [only(groups, means), only(means, groups)];
  if (without.length === groups.size) {
    throw new Stop(
      `--means has none of the groups ${quotedNames(without)}; spell their names as the data do`,
    );
  }
  return [
    ...(without.length > 0
      ? [`--means has no mean for ${quotedNames(without)}, so the model's own applies.`]
      : []),
    ...(unused.length > 0 ? [`--means lists ${quotedNames(unused)}, which the data lack.`] : []),
  ];
}
