import { InputError } from "@dsba/sba-core";
import { unknownName } from "../model/suggestion";

/** A number, or a missing one: null, undefined or NaN. */
type Entry = number | null | undefined;

/** A value, a missing value, or a censored `[lower, upper]` with null for an open end. */
export type Observation = Entry | readonly [lower: Entry, upper: Entry];

/** Columns of one length. Give `values`, or `lower` and `upper`. */
export interface ObservationColumns {
  readonly values?: ArrayLike<Observation>;
  /** How many times each row was observed: a whole number. */
  readonly frequency?: ArrayLike<Entry>;
  /** Survey weights, on any scale. */
  readonly weights?: ArrayLike<Entry>;
  /** Censoring limits. A missing one is an open end, and equal ones are an exact value. */
  readonly lower?: ArrayLike<Entry>;
  readonly upper?: ArrayLike<Entry>;
  /** 1 if the row's value was observed, and 0 if it is right-censored. */
  readonly event?: ArrayLike<Entry | boolean>;
  /** The rows' numbers in their file, for messages. By default they count from 1. */
  readonly rows?: ArrayLike<number>;
}

/** Values, columns, or a stream of batches of columns. A stream is read once, and is not kept. */
export type Observations =
  | Iterable<Observation>
  | ObservationColumns
  | Iterable<ObservationColumns>
  | AsyncIterable<ObservationColumns | Observation>;

const COLUMNS = ["values", "frequency", "weights", "lower", "upper", "event", "rows"];

/** Loose values are passed on in batches of this size. */
const BATCH = 4096;

function isColumns(item: unknown): item is ObservationColumns {
  return typeof item === "object" && item !== null && !(Symbol.iterator in item);
}

/** Checks that the columns belong together, and returns their length. */
export function rowCount(columns: ObservationColumns): number {
  const given = Object.entries(columns).filter(([, column]) => column !== undefined);
  for (const [name, column] of given) {
    if (!COLUMNS.includes(name)) throw new InputError(unknownName("data column", name, COLUMNS));
    if (typeof column !== "object" || typeof column?.length !== "number") {
      throw new InputError(`the data's ${name} is not an array; give one entry a row`);
    }
  }
  const { values, lower, upper, event } = columns;
  const main = values ?? (upper && lower);
  if (!main || (values && (lower || upper))) {
    throw new InputError("the data need either values, or both lower and upper; give one or the other");
  }
  if (event && !values)
    throw new InputError("event goes with values, not with lower and upper; leave it out");
  for (const [name, { length }] of given) {
    if (length !== main.length) {
      throw new InputError(
        `the data have ${main.length} rows but ${length} in ${name}; give one entry a row`,
      );
    }
  }
  return main.length;
}

/** Hands every form of input to `read` as batches of columns, in order. */
export async function forEachBatch(
  observations: Observations,
  read: (columns: ObservationColumns) => void,
): Promise<void> {
  if (typeof observations !== "object" || observations === null) {
    const found = observations === null ? "null" : `of type ${typeof observations}`;
    throw new InputError(`the data are ${found}; pass an array of numbers, or columns such as { values }`);
  }
  let loose: Observation[] = [];
  const flush = () => {
    if (loose.length > 0) read({ values: loose });
    loose = [];
  };
  const take = (item: Observation | ObservationColumns) => {
    if (isColumns(item)) {
      flush();
      read(item);
    } else if (loose.push(item) === BATCH) flush();
  };
  if (observations instanceof Float64Array) read({ values: observations });
  else if (Symbol.asyncIterator in observations) for await (const item of observations) take(item);
  else if (Symbol.iterator in observations) for (const item of observations) take(item);
  else read(observations);
  flush();
}
