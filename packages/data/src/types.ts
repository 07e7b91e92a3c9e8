/** A file's bytes, whole or as a stream. The format is recognised from the content. */
export type Input = Uint8Array | AsyncIterable<Uint8Array>;

export interface ReadOptions {
  /** An xlsx sheet's name, or its position from 1. By default, the first that holds numbers. */
  sheet?: string | number;
  /** The decimal mark, `.` or `,` (also `point` or `comma`), where the content leaves it open. */
  decimal?: string;
  /** The encoding of text with no byte-order mark, such as `windows-1252`. By default, UTF-8. */
  encoding?: string;
}

/** What most of a column's filled cells hold. */
export type ColumnKind = "number" | "logical" | "text" | "empty";

export interface ColumnInfo {
  /** As the file spells it, without padding; `V1`, `V2`, … by position where it has no name. */
  name: string;
  kind: ColumnKind;
  /** Whether this is the unnamed row index that R and pandas write. */
  rowIndex: boolean;
}

export interface ColumnRequest {
  /** Matched ignoring case and padding. If left out, the one numeric column nothing else names. */
  name?: string;
  /**
   * - `number`: finite numbers, NaN where missing. A column of TRUE and FALSE gives 1 and 0.
   * - `bound`: the same, and ±Infinity is allowed, for the ends of censoring intervals.
   * - `text`: trimmed strings, "" where missing.
   * - `auto`: `number` or `text`, whichever most cells are.
   */
  type: "number" | "bound" | "text" | "auto";
}

/** The columns to read, under keys of the caller's choice. Undefined entries are left out. */
export type Requests = Record<string, ColumnRequest | undefined>;

export type Column<Type extends ColumnRequest["type"] = "auto"> = { name: string } & (
  | (Type extends "text" ? never : { kind: "number" | "logical"; values: Float64Array })
  | (Type extends "text" | "auto" ? { kind: "text"; values: string[] } : never)
);

type Answer<Request> = Request extends ColumnRequest ? Column<Request["type"]> : undefined;

/** Consecutive rows of the requested columns. */
export interface Batch<R extends Requests = Requests> {
  /** Each row's number in the file, from 1, counting titles, the header and blank rows. */
  rows: Uint32Array;
  columns: { [Key in keyof R]: Answer<R[Key]> };
}

/** An open file. Its rows can be read once, by either `batches` or `read`. */
export interface Table {
  /** The columns, with kinds judged from the first 1,000 rows. */
  columns: ColumnInfo[];
  /** What reading left out or interpreted (a title, a total, percentages), complete at its end. */
  notes: string[];
  /** Streams the rows in constant memory. `auto` columns are judged from the first 1,000 rows. */
  batches<const R extends Requests>(requests: R): AsyncGenerator<Batch<R>, void>;
  /** All the rows at once. `auto` columns are judged from every row. */
  read<const R extends Requests>(requests: R): Promise<Batch<R>>;
  /** Releases the input of a table that will not be read. */
  close(): Promise<void>;
}
