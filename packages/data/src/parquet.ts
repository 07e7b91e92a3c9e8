import { type Compressors, parquetMetadata, parquetRead, parquetSchema } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { damaged } from "./error";
import { type Cell, type Grid, inBlocks, SAMPLE_ROWS, toCell } from "./grid";
import { checkCount, checkExpansion, checkHeldBytes } from "./limits";

const FORMAT = "Parquet file";

/** Reads the first rows of every column, then only the wanted columns, a row group at a time. */
export function parquetGrid({ buffer: file }: Uint8Array<ArrayBuffer>): Grid {
  const { metadata, names } = readMetadata(file);
  let wanted = names.map((_, position) => position);

  async function readRows(rowStart: number, rowEnd: number): Promise<Grid["blocks"]> {
    const positions = wanted;
    checkCount("a Parquet row group", "heldCells", (rowEnd - rowStart) * positions.length);
    const columns = new Map(positions.map((at) => [names[at], new Array<Cell>(rowEnd - rowStart)]));
    await parquetRead({
      file,
      metadata,
      rowStart,
      rowEnd,
      columns: [...columns.keys()],
      compressors: boundedCompressors(file.byteLength),
      onChunk({ columnName, columnData, rowStart: first }) {
        const cells = columns.get(columnName) ?? [];
        const end = Math.min(rowEnd, first + columnData.length);
        for (let row = Math.max(rowStart, first); row < end; row++) {
          cells[row - rowStart] = toCell(columnData[row - first]);
        }
      },
    }).catch((error: unknown) => Promise.reject(damaged(FORMAT, error)));
    const values = positions.map((at) => columns.get(names[at]) ?? []);
    return inBlocks(rowEnd - rowStart, (i) => {
      const cells: Cell[] = [];
      for (let k = 0; k < positions.length; k++) cells[positions[k]] = values[k][i];
      return { cells, number: rowStart + i + 1 };
    });
  }

  async function* blocks(): Grid["blocks"] {
    let start = Math.min(SAMPLE_ROWS, Number(metadata.num_rows));
    if (start > 0) yield* await readRows(0, start);
    let end = 0;
    for (const group of metadata.row_groups) {
      end += Number(group.num_rows);
      if (end <= start) continue;
      yield* await readRows(start, end);
      start = end;
    }
  }
  return { names, blocks: blocks(), narrow: (columns) => (wanted = [...new Set(columns)]) };
}

function readMetadata(file: ArrayBuffer) {
  try {
    const metadata = parquetMetadata(file);
    let rows = 0;
    let expanded = 0;
    for (const group of metadata.row_groups) {
      checkCount(`the ${FORMAT}`, "rows", (rows += Number(group.num_rows)));
      for (const { meta_data: column } of group.columns) {
        const count = Math.max(Number(group.num_rows), Number(column?.num_values ?? 0));
        checkCount("a Parquet row group", "heldCells", count);
        expanded += Number(column?.total_uncompressed_size ?? 0);
      }
    }
    checkExpansion(FORMAT, file.byteLength, expanded);
    const names = parquetSchema(metadata).children.map(({ element }) => element.name);
    checkCount(`the ${FORMAT}`, "columns", names.length);
    return { metadata, names };
  } catch (error) {
    throw damaged(FORMAT, error);
  }
}

/** Counts what pages say they expand to, since that need not be what the footer says. */
function boundedCompressors(packed: number): Compressors {
  let expanded = 0;
  const entries = Object.entries(compressors).map(([codec, decompress]) => [
    codec,
    (page: Uint8Array, size: number) => {
      expanded += size;
      checkExpansion(FORMAT, packed, expanded);
      checkHeldBytes(FORMAT, expanded);
      return decompress(page, size);
    },
  ]);
  return Object.fromEntries(entries) as Compressors;
}
