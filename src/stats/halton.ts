import seedrandom from 'seedrandom';

/** A coordinate has digits until it can take this many values. */
const RESOLUTION = 0x1_0000_0000;

/**
 * Halton's low-discrepancy sequence, with each digit scrambled by a random permutation (Owen, 2017). Every point is
 * uniform on the unit cube, and the first few, however many, cover it more evenly than random ones would.
 */
export function scrambledHalton(dimensions: number, seed: string): (index: number) => number[] {
  const coordinates = primes(dimensions).map((base) => {
    const random = seedrandom.tychei(`${base} ${seed}`);
    const places: number[][] = [];
    for (let values = 1; values < RESOLUTION; values *= base) places.push(permutation(base, random));
    return { base, places };
  });
  return (index) =>
    coordinates.map(({ base, places }) => {
      let [rest, reversed, values] = [index, 0, 1];
      for (const digits of places) {
        reversed = reversed * base + digits[rest % base];
        values *= base;
        rest = Math.floor(rest / base);
      }
      return reversed / values;
    });
}

function primes(count: number): number[] {
  const found: number[] = [];
  for (let candidate = 2; found.length < count; candidate++) {
    if (found.every((prime) => candidate % prime !== 0)) found.push(candidate);
  }
  return found;
}

function permutation(length: number, random: () => number): number[] {
  const shuffled: number[] = [];
  for (let digit = 0; digit < length; digit++) {
    const place = Math.floor(random() * (digit + 1));
    shuffled[digit] = shuffled[place];
    shuffled[place] = digit;
  }
  return shuffled;
}
