import { damaged } from "./damaged";

const ARRAY_TYPES = {
  f64: Float64Array,
  f32: Float32Array,
  i32: Int32Array,
  u32: Uint32Array,
  i16: Int16Array,
  u16: Uint16Array,
  i8: Int8Array,
  u8: Uint8Array,
} as const;

const SPECIAL_NUMBERS = new Map<unknown, number>([
  ["NaN", NaN],
  ["Infinity", Infinity],
  ["-Infinity", -Infinity],
  ["-0", -0],
]);

const DEEPEST = 64;

/**
 * A tree as pure JSON. Each typed array becomes `{ $array, length }` and is appended to `arrays`, and each number
 * that JSON lacks becomes `{ $number }`. A key of the tree's own that starts with `$` gets a second one.
 */
export function flatten(value: unknown, arrays: Uint8Array[]): unknown {
  if (typeof value === "number") {
    if (Object.is(value, -0)) return { $number: "-0" };
    return Number.isFinite(value) ? value : { $number: String(value) };
  }
  if (value === null || value === undefined || typeof value === "string" || typeof value === "boolean")
    return value;
  if (Array.isArray(value)) return value.map((item) => flatten(item, arrays));
  const tag = Object.prototype.toString.call(value).slice(8, -1);
  if (ArrayBuffer.isView(value)) {
    for (const [name, Type] of Object.entries(ARRAY_TYPES)) {
      if (Type.name !== tag) continue;
      arrays.push(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
      return { $array: name, length: value.byteLength / Type.BYTES_PER_ELEMENT };
    }
  }
  if (tag !== "Object")
    throw new TypeError(`a fit file cannot hold a ${tag}; store plain data and typed arrays`);
  const entries = Object.entries(value);
  return Object.fromEntries(
    entries.map(([key, item]) => [key[0] === "$" ? `$${key}` : key, flatten(item, arrays)]),
  );
}

/** The inverse of `flatten`. `take` gives the next array's bytes, and throws if the file has too few left. */
export function unflatten(value: unknown, take: (bytes: number) => Uint8Array, depth = 0): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (depth > DEEPEST) throw damaged(`its header nests more than ${DEEPEST} deep`);
  if (Array.isArray(value)) return value.map((item) => unflatten(item, take, depth + 1));
  if ("$number" in value) {
    const number = SPECIAL_NUMBERS.get(value.$number);
    if (number === undefined) throw damaged("its header has an unreadable number");
    return number;
  }
  if ("$array" in value) {
    const Type = Object.entries(ARRAY_TYPES).find(([name]) => name === value.$array)?.[1];
    const length = "length" in value && Number.isSafeInteger(value.length) ? Number(value.length) : -1;
    if (!Type || length < 0) throw damaged("its header has an unreadable array");
    // A copy, which is aligned and does not keep the file in memory.
    return new Type(new Uint8Array(take(length * Type.BYTES_PER_ELEMENT)).buffer);
  }
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [
      key[0] === "$" ? key.slice(1) : key,
      unflatten(item, take, depth + 1),
    ]),
  );
}
