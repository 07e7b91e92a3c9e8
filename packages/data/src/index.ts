export { DataError } from "./error";
export { limits } from "./limits";
export { openTable } from "./table";
export type {
  Batch,
  Column,
  ColumnInfo,
  ColumnKind,
  ColumnRequest,
  Input,
  ReadOptions,
  Requests,
  Table,
} from "./types";
