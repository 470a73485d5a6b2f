/** The `count` consecutive integers that start at `first`. */
export function createRange(count: number, first = 0): number[] {
  return Array.from({ length: count }, (_, index) => first + index);
}
