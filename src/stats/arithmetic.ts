/** `**` is not the same on every machine, and a product is. */
export function squared(value: number): number {
  return value * value;
}

const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/**
 * A fraction for each whole number, such that those below any share are evenly spread. Taking every nth scenario
 * instead could fall in step with a key of the grid, and keep only one of its values.
 */
export function goldenFraction(index: number): number {
  return (index * GOLDEN_RATIO) % 1;
}
