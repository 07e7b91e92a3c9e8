/** The `count` smallest values in ascending order, by one pass through a max-heap: O(n log count) at worst. */
export function smallest(values: Float64Array, count: number): Float64Array {
  const heap = values.slice(0, count);
  for (let node = (count >> 1) - 1; node >= 0; node--) siftDown(heap, node, count);
  for (let i = count; i < values.length; i++) {
    if (values[i] < heap[0]) {
      heap[0] = values[i];
      siftDown(heap, 0, count);
    }
  }
  for (let size = count - 1; size > 0; size--) {
    const largest = heap[0];
    heap[0] = heap[size];
    heap[size] = largest;
    siftDown(heap, 0, size);
  }
  return heap;
}

function siftDown(heap: Float64Array, start: number, size: number): void {
  const value = heap[start];
  let node = start;
  for (let child = 2 * node + 1; child < size; child = 2 * node + 1) {
    if (child + 1 < size) child += Number(heap[child + 1] > heap[child]);
    if (heap[child] <= value) break;
    heap[node] = heap[child];
    node = child;
  }
  heap[node] = value;
}
