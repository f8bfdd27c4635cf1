/** `**` is not the same on every machine, and a product is. */
export function squared(value: number): number {
  return value * value;
}
