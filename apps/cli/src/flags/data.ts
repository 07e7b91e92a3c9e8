import type { ReadOptions } from "@dsba/data";
import { Option, type Command } from "commander";

export interface DataFlags extends ReadOptions {
  readonly column?: string;
  readonly frequency?: string;
  readonly weights?: string;
  readonly lower?: string;
  readonly upper?: string;
  readonly event?: string;
}

export const DATA_FILE =
  "CSV, TSV, a list of numbers, xlsx, Parquet, JSON or JSON Lines, gzipped or not; - is standard input";

/** Which columns hold the values, and how much each row counts. */
export function addColumnFlags(command: Command): Command {
  return command
    .optionsGroup("Data:")
    .option("-c, --column <name>", "the values; needed only if several columns are numeric")
    .option("--frequency <name>", "a column of counts: how often each row was observed")
    .option("--weights <name>", "a column of survey weights, on any scale");
}

export function addCensoringFlags(command: Command): Command {
  return command
    .option("--event <name>", "a column with 1 for observed and 0 for right-censored")
    .addOption(
      new Option("--lower <name>", "with --upper, in place of --column: censoring limits").conflicts([
        "column",
        "event",
      ]),
    )
    .option("--upper <name>", "an empty limit is an open end; equal ones are exact");
}

/** How to read a file whose content leaves a choice open. */
export function addReadingFlags(command: Command): Command {
  return command
    .option("--sheet <name>", "an xlsx sheet, by name or by position from 1")
    .option("--decimal <mark>", "point or comma, where 1,234 could be read two ways")
    .option("--encoding <name>", "for text that is not Unicode, such as windows-1252");
}
