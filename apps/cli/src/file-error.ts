import { Stop } from "./failure";

const REASONS: Record<string, string> = {
  ENOENT: "no such file or folder; check the path",
  ENOTDIR: "part of the path is not a folder; check it",
  EISDIR: "it is a folder; name a file",
  EACCES: "permission denied; check the permissions, or use another path",
  EROFS: "the file system is read-only; use another path",
  ENOSPC: "the disk is full; free some space, or use another path",
  ERR_FS_FILE_TOO_LARGE: "it is over 2 GB; check the path",
};

/** Turns a refusal by the file system into one line. Any other error is returned as it is. */
export function fileError(verb: "read" | "write", path: string, error: unknown): unknown {
  if (!(error instanceof Error && "code" in error)) return error;
  const reason = REASONS[String(error.code)] ?? ("syscall" in error && error.message.split(",")[0]);
  return reason ? new Stop(`cannot ${verb} ${path}: ${reason}`) : error;
}

/** Runs file operations on `path`, and explains their failure. */
export function accessing<T>(verb: "read" | "write", path: string, operations: () => T): T {
  try {
    return operations();
  } catch (error) {
    throw fileError(verb, path, error);
  }
}
