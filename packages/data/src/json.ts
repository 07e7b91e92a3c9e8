import { DataError, damaged, quoteAll } from "./error";
import { type Cell, type Grid, inBlocks, type Row, SAMPLE_ROWS, toCell } from "./grid";
import { checkCount, checkHeldBytes } from "./limits";
import { wholeLines } from "./lines";
import { peek } from "./stream";

/** How JSON begins, and a header such as `[mg/L]` does not. */
export const JSON_START = /^\s*(\{\s*["'}]|\[\s*([-\d"'{[\]]|null|true|false|NaN))/;

type Fields = Record<string, unknown>;

/** A row before its fields are put in columns. */
interface Entry {
  value: unknown;
  number: number;
}

/** How deep nested objects are flattened into `outer.inner` columns, or searched for a table. */
const DEPTH = 4;

/** Reads JSON Lines as a stream, and a JSON document whole. */
export async function jsonGrid(source: AsyncGenerator<string, void>): Promise<Grid> {
  const [head, text] = await peek(source, 1 << 20, (piece) => piece.length);
  // In one document, a line that closes a value is never followed by one that opens another.
  if (/^\s*[[{].*[\]}][ \t]*[\r\n]\s*[[{]/.test(head.join(""))) {
    const [start, entries] = await peek(parseLines(text), SAMPLE_ROWS, (block) => block.length);
    const sample = start.flat().slice(0, SAMPLE_ROWS);
    const { names, toRow } = recordLayout(sample.map(({ value }) => value));
    async function* blocks() {
      for await (const block of entries) yield block.map(toRow);
    }
    return { names, blocks: blocks() };
  }
  let document = "";
  for await (const piece of text) {
    checkHeldBytes("JSON document", document.length + piece.length);
    document += piece;
  }
  return documentGrid(parse(document, "JSON"), 0);
}

function parse(text: string, what: string): unknown {
  // Python writes NaN and Infinity bare, which JSON does not allow.
  const strict = /NaN|Infinity/.test(text)
    ? text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|(NaN|-?Infinity)/g, (all, bare) => (bare ? `"${all}"` : all))
    : text;
  try {
    return JSON.parse(strict);
  } catch (error) {
    throw damaged(what, error);
  }
}

async function* parseLines(text: AsyncIterable<string>): AsyncGenerator<Entry[], void> {
  let number = 0;
  for await (const run of wholeLines(text)) {
    const entries: Entry[] = [];
    for (const line of run.slice(0, -1).split("\n")) {
      number++;
      if (line.trim() !== "") entries.push({ value: parse(line, `JSON in row ${number}`), number });
    }
    yield entries;
  }
}

function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isScalar(value: unknown): boolean {
  return typeof value !== "object" || value === null;
}

/** The values of an array, or of an object keyed by row number as pandas writes. */
function asList(value: unknown): unknown[] | undefined {
  if (Array.isArray(value)) return value as unknown[];
  const keys = isFields(value) ? Object.keys(value) : [];
  const numbered = keys.length > 0 && keys.every((key) => /^\d+$/.test(key));
  return numbered ? Object.values(value as Fields) : undefined;
}

function listGrid(values: unknown[], header?: string[]): Grid {
  const { names = header, toRow } = recordLayout(values);
  return { names, blocks: inBlocks(values.length, (i) => toRow({ value: values[i], number: i + 1 })) };
}

/** Finds the table in a document: a list of rows, an object of columns, or either in a wrapper. */
function documentGrid(document: unknown, depth: number): Grid {
  const list = asList(document);
  if (list) return listGrid(list);
  const fields = document as Fields;
  if (Array.isArray(fields.columns) && Array.isArray(fields.data)) {
    return listGrid(
      fields.data,
      fields.columns.map((name) => String(toCell(name))),
    );
  }
  const lists = Object.entries(fields).flatMap(([name, value]) => {
    const values = asList(value);
    return values?.length ? [{ name, value, values }] : [];
  });
  const tables = lists.filter(({ values }) => !values.every(isScalar));
  if (tables.length === 1) return listGrid(tables[0].values);
  if (tables.length > 1) {
    const found = quoteAll(tables.map(({ name }) => name));
    throw new DataError(`the JSON holds several tables (${found}); keep only the one you need`);
  }
  if (lists.length > 0) {
    const shapes = lists.map(({ value, values }) =>
      isFields(value) ? Object.keys(value).join() : values.length,
    );
    const odd = shapes.findIndex((shape) => shape !== shapes[0]);
    if (odd > 0) {
      const found = quoteAll([lists[0].name, lists[odd].name]);
      throw new DataError(`the JSON columns ${found} do not have the same rows; fill gaps with null`);
    }
    const rowAt = (i: number) => ({ cells: lists.map(({ values }) => toCell(values[i])), number: i + 1 });
    return { names: lists.map(({ name }) => name), blocks: inBlocks(lists[0].values.length, rowAt) };
  }
  const nested = Object.values(fields).filter(isFields);
  if (nested.length > 1 && nested.length === Object.keys(fields).length) return listGrid(nested);
  const inner = isFields(fields.data) ? fields.data : nested.length === 1 ? nested[0] : undefined;
  if (inner && depth < DEPTH) return documentGrid(inner, depth + 1);
  return listGrid(Object.values(fields).some(Array.isArray) ? [] : [fields]);
}

function visitFields(value: unknown, visit: (name: string, value: unknown) => void, path = "", depth = 0) {
  if (!isFields(value) || depth === DEPTH) return visit(path, value);
  for (const key in value) visitFields(value[key], visit, depth ? `${path}.${key}` : key, depth + 1);
}

/** Gives each field of the records a column. Arrays are rows already, and may have a header. */
function recordLayout(records: unknown[]): { names?: string[]; toRow(entry: Entry): Row } {
  if (Array.isArray(records[0])) {
    return { toRow: ({ value, number }) => ({ cells: [value].flat().map(toCell), number }) };
  }
  // Keys that differ only in case or padding are one field, unless a record holds both.
  const names: string[] = [];
  const positions = new Map<string, number>();
  const folded = new Map<string, number>();
  for (const record of records) {
    if (record === null) continue;
    const fresh: string[] = [];
    const taken = new Set<number | undefined>();
    visitFields(record, (name) => (positions.has(name) ? taken.add(positions.get(name)) : fresh.push(name)));
    for (const name of fresh) {
      const key = name.trim().toLowerCase();
      const twin = folded.get(key);
      const position = twin === undefined || taken.has(twin) ? names.push(name) - 1 : twin;
      positions.set(name, position);
      folded.set(key, position);
      taken.add(position);
    }
    checkCount("the JSON", "columns", names.length);
  }
  const toRow = ({ value, number }: Entry): Row => {
    if (value !== null && isFields(value) === (positions.has("") && names.length === 1)) {
      throw new DataError(`row ${number}: the JSON mixes objects and bare values; use one form`);
    }
    const cells: Cell[] = [];
    visitFields(value, (name, field) => {
      const position = positions.get(name) ?? folded.get(name.trim().toLowerCase());
      if (position !== undefined) cells[position] = toCell(field);
    });
    return { cells, number };
  };
  return { names, toRow };
}
