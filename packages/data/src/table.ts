import { bodyRows } from "./body";
import { kindOfColumn } from "./cell";
import { type Converter, numberConverter, textConverter } from "./convert";
import { inheritedConvention, parseDecimalOption, shownConvention } from "./decimal";
import { DataError } from "./error";
import { openGrid } from "./format";
import { type Grid, isFilled, type Row, SAMPLE_ROWS } from "./grid";
import { findLayout, type Layout, noRows } from "./layout";
import { checkCount } from "./limits";
import { findColumn, soleNumericColumn } from "./select";
import { concatenate, peek, slices } from "./stream";
import type { Batch, Column, ColumnKind, ColumnRequest, Input, ReadOptions, Requests, Table } from "./types";

/** A request, matched to a column of the file. */
type Choice = Layout["columns"][number] & { key: string; type: ColumnRequest["type"] };

/**
 * Opens a table in any accepted format, reading just enough of it to list its columns.
 *
 * @example
 * const table = await openTable(bytes);
 * const { rows, columns } = await table.read({ y: { type: "number" } });
 * @throws DataError, here and from the table's methods, if the file cannot be read as asked.
 */
export async function openTable(input: Input, options: ReadOptions = {}): Promise<Table> {
  const bytes = slices(ArrayBuffer.isView(input) ? [input] : input, Infinity);
  const close = async () => void (await bytes.return());
  try {
    parseDecimalOption(options.decimal);
    const grid = await openGrid(bytes, options);
    const kept = (block: Row[]) => (grid.names ? block : block.filter((row) => row.cells.some(isFilled)));
    // Blank rows take memory too, so each counts for a little.
    const [head, blocks] = await peek(grid.blocks, SAMPLE_ROWS, (block) =>
      Math.max(kept(block).length, block.length / 1000),
    );
    return tableOver({ ...grid, blocks }, head.flatMap(kept).slice(0, SAMPLE_ROWS), options, close);
  } catch (error) {
    void close();
    throw error;
  }
}

function tableOver(grid: Grid, first: Row[], options: ReadOptions, close: () => Promise<void>): Table {
  let layout = findLayout(grid, first, []);
  const notes = [...(grid.notes ?? [])];
  let started = false;

  function choose(requests: Requests): Choice[] {
    if (started) throw new Error("a table's rows can be read only once; open it again");
    const entries = Object.entries(requests).flatMap(([key, request]) =>
      request ? [{ key, ...request }] : [],
    );
    const names = entries.flatMap(({ name }) => name ?? []);
    // The names asked for may show that another row is the header.
    if (names.some((name) => !layout.columns.some((column) => column.name === name))) {
      layout = findLayout(grid, first, names);
    }
    const { columns } = layout;
    const taken = names.map((name) => findColumn(columns, name));
    const choices = entries.map(({ key, name, type }) => {
      const at = name === undefined ? soleNumericColumn(columns, taken) : findColumn(columns, name);
      return { ...columns[at], key, type };
    });
    started = true;
    notes.push(...layout.notes);
    grid.narrow?.(choices.map(({ position }) => position));
    return choices;
  }

  async function* dataRows(): Grid["blocks"] {
    let count = 0;
    for await (const rows of grid.names ? grid.blocks : bodyRows(grid, layout, notes)) {
      checkCount("the file", "rows", (count += rows.length));
      if (rows.length > 0) yield rows;
    }
    if (count === 0) throw noRows();
  }

  function conventionOf(position: number, evidence: Row[]) {
    const mark = parseDecimalOption(options.decimal);
    if (mark) return { mark, grouped: true };
    const shownIn = (rows: Row[], at: number) => shownConvention(rows.map(({ cells }) => cells[at]));
    const own = shownIn(evidence, position);
    if (own.mark) return own;
    const others = layout.columns.filter(({ kind }) => kind === "number");
    return inheritedConvention(
      others.map((other) => shownIn(layout.sample, other.position)),
      grid.delimiter,
    );
  }

  function converterFor(choice: Choice, found: ColumnKind, evidence: Row[]): Converter<Column> {
    const { name, position, type } = choice;
    if (type === "text" || (type === "auto" && found === "text")) {
      const convert = textConverter(name, position);
      return (rows) => ({ name, kind: "text", values: convert(rows) });
    }
    const logical = found === "logical";
    const convention = conventionOf(position, evidence);
    const firstRow = layout.sample[0].number;
    const convert = numberConverter(
      { name, position, convention, logical, firstRow, allowInfinite: type === "bound" },
      notes,
    );
    return (rows) => ({ name, kind: logical ? "logical" : "number", values: convert(rows) });
  }

  function assemble<R extends Requests>(choices: Choice[], rows: Uint32Array, columns: Column[]) {
    return { rows, columns: Object.fromEntries(choices.map(({ key }, i) => [key, columns[i]])) } as Batch<R>;
  }

  async function* batches<R extends Requests>(requests: R): AsyncGenerator<Batch<R>, void> {
    try {
      const choices = choose(requests);
      const converters = choices.map((choice) => converterFor(choice, choice.kind, layout.sample));
      for await (const rows of dataRows()) {
        yield assemble<R>(
          choices,
          rowNumbers(rows),
          converters.map((convert) => convert(rows)),
        );
      }
    } finally {
      void close();
    }
  }

  async function read<R extends Requests>(requests: R): Promise<Batch<R>> {
    try {
      const choices = choose(requests);
      // The first rows do not settle an `auto` column, so its cells are kept until the end.
      const readers = choices.map((choice) => ({
        choice,
        convert: choice.type === "auto" ? undefined : converterFor(choice, choice.kind, layout.sample),
        parts: [] as Column[],
        cells: [] as Row["cells"],
      }));
      const numbers: Uint32Array[] = [];
      let held = 0;
      for await (const rows of dataRows()) {
        checkCount("the table", "heldCells", (held += rows.length * choices.length));
        numbers.push(rowNumbers(rows));
        for (const { choice, convert, parts, cells } of readers) {
          if (convert) parts.push(convert(rows));
          else for (const row of rows) cells.push(row.cells[choice.position] ?? "");
        }
      }
      const rows = concatenate(Uint32Array, numbers);
      const columns = readers.map(({ choice, convert, parts, cells }) => {
        if (convert) return joinColumn(parts);
        const alone = cells.map((cell, i) => ({ cells: [cell], number: rows[i] }));
        return converterFor({ ...choice, position: 0 }, kindOfColumn(cells), alone)(alone);
      });
      return assemble<R>(choices, rows, columns);
    } finally {
      void close();
    }
  }

  const columns = layout.columns.map(({ name, kind, rowIndex }) => ({ name, kind, rowIndex }));
  if (columns.length === 0)
    throw new DataError("the file has no columns; check that it was exported in full");
  return { columns, notes, batches, read, close };
}

function rowNumbers(rows: Row[]): Uint32Array {
  const numbers = new Uint32Array(rows.length);
  for (let i = 0; i < rows.length; i++) numbers[i] = rows[i].number;
  return numbers;
}

function joinColumn(parts: Column[]): Column {
  const [first] = parts;
  if (first.kind === "text") return { ...first, values: parts.flatMap(({ values }) => values as string[]) };
  return {
    ...first,
    values: concatenate(
      Float64Array,
      parts.map(({ values }) => values as Float64Array),
    ),
  };
}
