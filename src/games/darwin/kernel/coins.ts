// A coin is bit 1 of glibc's r[i] = r[i − 3] + r[i − 31]. Only the two lowest bits of each r can affect it,
// so a word holds one of those bits for 31 values of r, and 31 coins are tossed at once.

const DEGREE: i32 = 31;
const SEPARATION: i32 = 3;
const BLOCK: i32 = 0x7fffffff;
const DISCARDED_BLOCKS: i32 = 10;
const MODULUS: i64 = 0x7fffffff;

/** Bits 0 and 1 of the last 31 values, the oldest lowest. */
let ones: i32 = 0;
let twos: i32 = 0;

/** A queue of coins is a bit for each, the next lowest, and a 1 above the last. */
const NO_COINS: u64 = 1;

/** The queue is handed out and back, so that a loop can have it in a register. */
export let keptCoins: u64 = NO_COINS;

export function keepCoins(coins: u64): void {
  keptCoins = coins;
}

/** `srand`. */
export function seedCoins(seed: i32): void {
  let value: i64 = seed === 0 ? 1 : seed;
  ones = 0;
  twos = 0;
  for (let index = 0; index < DEGREE; index++) {
    // glibc repeats its first three values after the last, which makes them the newest.
    const age = (index + DEGREE - SEPARATION) % DEGREE;
    ones |= ((value as i32) & 1) << age;
    twos |= (((value as i32) >> 1) & 1) << age;
    value = (16807 * value) % MODULUS;
    if (value < 0) value += MODULUS;
  }
  for (let block = 0; block < DISCARDED_BLOCKS; block++) tossBlock();
  keptCoins = NO_COINS;
}

/** The same queue, with at least two coins in it. */
export function toppedUp(coins: u64): u64 {
  if (coins >= NO_COINS << 2) return coins;
  tossBlock();
  const block = (NO_COINS << DEGREE) | twos;
  return coins === NO_COINS ? block : (block << 1) | (coins & 1);
}

function tossBlock(): void {
  const nextOnes = runningSums(ones ^ newestOf(ones));
  const carries = ones & ((nextOnes << SEPARATION) | newestOf(ones));
  twos = runningSums(twos ^ newestOf(twos) ^ carries);
  ones = nextOnes;
}

/** The bits that the next block's first three add. */
function newestOf(block: i32): i32 {
  return block >> (DEGREE - SEPARATION);
}

/** Adds to each bit, modulo 2, every third bit below it. */
function runningSums(bits: i32): i32 {
  let sums = bits ^ (bits << SEPARATION);
  sums ^= sums << (2 * SEPARATION);
  sums ^= sums << (4 * SEPARATION);
  return (sums ^ (sums << (8 * SEPARATION))) & BLOCK;
}
