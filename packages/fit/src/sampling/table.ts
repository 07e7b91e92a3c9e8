/** Draws as named matrices, each with one row a draw. */
export interface Table {
  readonly rows: number;
  /** The quantities on which convergence is judged. Each is one number a draw. */
  readonly monitored: Readonly<Record<string, Float64Array>>;
  readonly columns: Readonly<Record<string, Float64Array>>;
}

function mapTable(
  shape: Table,
  rows: number,
  build: (of: (table: Table) => Float64Array, width: number) => Float64Array,
): Table {
  const group = (key: "monitored" | "columns") =>
    Object.fromEntries(
      Object.entries(shape[key]).map(([name, { length }]) => [
        name,
        build((table) => table[key][name], length / shape.rows),
      ]),
    );
  return { rows, monitored: group("monitored"), columns: group("columns") };
}

/** One table after another. There must be at least one, and none may be empty. */
export function joinTables(tables: readonly Table[]): Table {
  if (tables.length === 1) return tables[0];
  const rows = tables.reduce((sum, table) => sum + table.rows, 0);
  return mapTable(tables[0], rows, (of, width) => {
    const joined = new Float64Array(rows * width);
    tables.reduce((at, table) => (joined.set(of(table), at), at + table.rows * width), 0);
    return joined;
  });
}

/** `count` equal parts of a table, which share its memory. */
export function splitTable(table: Table, count: number): Table[] {
  const rows = table.rows / count;
  return Array.from({ length: count }, (_, part) =>
    mapTable(table, rows, (of, width) => of(table).subarray(part * rows * width, (part + 1) * rows * width)),
  );
}

export function selectRows(table: Table, rows: ArrayLike<number>): Table {
  return mapTable(table, rows.length, (of, width) => {
    const [source, selected] = [of(table), new Float64Array(rows.length * width)];
    for (let to = 0; to < rows.length; to++) {
      for (let i = 0; i < width; i++) selected[to * width + i] = source[rows[to] * width + i];
    }
    return selected;
  });
}
