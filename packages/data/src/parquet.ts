import { type ColumnMetaData, parquetMetadata, parquetRead, parquetSchema } from "hyparquet";
import { deserializeTCompactProtocol } from "hyparquet/src/thrift.js";
import { compressors, decompressZstd } from "hyparquet-compressors";
import { damaged } from "./error";
import { type Cell, type Grid, inBlocks, SAMPLE_ROWS, toCell } from "./grid";
import { checkCount, checkExpansion, checkHeldBytes } from "./limits";

const FORMAT = "Parquet file";

/** The least memory that a decoded value takes. */
const VALUE_BYTES = 4;

/** The library's own zstd entry ignores a page's declared size, which is what the limits check. */
const BOUNDED_COMPRESSORS = {
  ...compressors,
  ZSTD: (page: Uint8Array, size: number) => decompressZstd(page, new Uint8Array(size)),
};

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

      compressors: BOUNDED_COMPRESSORS,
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
      rows += Number(group.num_rows);
      for (const { meta_data: column } of group.columns) {
        if (!column) continue;
        const { bytes, values } = measurePages(file, column);
        checkHeldBytes("Parquet column", bytes);
        // A run of equal values takes no room until it is decoded.
        checkExpansion(FORMAT, file.byteLength, VALUE_BYTES * Math.max(rows, values));
        checkCount("a Parquet row group", "heldCells", values);
        expanded += bytes;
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

/** Adds up what a column's page headers declare, which the decoder trusts over the footer. */
function measurePages(file: ArrayBuffer, column: ColumnMetaData) {
  const offset = Number(column.dictionary_page_offset || column.data_page_offset);
  const reader = { view: new DataView(file, offset, Number(column.total_compressed_size)), offset: 0 };
  let bytes = 0;
  let values = 0;
  let entries = 0;
  while (reader.offset < reader.view.byteLength - 1) {
    // PageHeader's fields: 2 and 3 are its sizes, 5 and 8 describe data, and 7 a dictionary.
    const page = deserializeTCompactProtocol(reader);
    bytes += Math.abs(page.field_2);
    values += Math.abs((page.field_5 ?? page.field_8)?.field_1 ?? 0);
    entries += Math.abs(page.field_7?.field_1 ?? 0);
    reader.offset += Math.abs(page.field_3);
  }
  return { bytes, values: Math.max(values, entries) };
}
