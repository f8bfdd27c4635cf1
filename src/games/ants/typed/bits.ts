// Which way a creature goes is hard to predict, so these do by arithmetic what would otherwise be a branch.
// A set of ways has one bit for each direction, with north the lowest.
// Hot code copies these into constants, because V8 checks an imported function again at every call.

/** The number of 0 bits below the lowest 1, which is 32 if there is none. */
export function trailingZeros(word: number): number {
  return 32 - Math.clz32(~word & (word - 1));
}

export function least(a: number, b: number): number {
  return b + ((a - b) & ((a - b) >> 31));
}

/** All 32 bits, or none. */
export function allIfAny(word: number): number {
  return (Math.clz32(word) - 32) >> 31;
}

export function hasSeveral(ways: number): boolean {
  return (ways & (ways - 1)) !== 0;
}

export function firstOf(ways: number): number {
  return 31 - Math.clz32(ways & -ways);
}

/** The set of the ways whose number is below 0. */
export function negativeWays(north: number, east: number, south: number, west: number): number {
  return (north >>> 31) | ((east >>> 31) << 1) | ((south >>> 31) << 2) | ((west >>> 31) << 3);
}

/** The way with the highest score, and among equals the first. */
export function bestWay(north: number, east: number, south: number, west: number): number {
  return least(least(~north << 2, (~east << 2) | 1), least((~south << 2) | 2, (~west << 2) | 3)) & 3;
}
