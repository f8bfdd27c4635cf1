const DEGREE = 31;
const SEPARATION = 3;
const DISCARDED = 310;
const MODULUS = 2 ** 31 - 1;

/** glibc's `rand`, which the course's solutions use: r[i] = r[i − 3] + r[i − 31], less its lowest bit. */
export class GlibcRandom {
  /** The last 32 values, with r[i] at i modulo 32. */
  readonly history = new Int32Array(32);
  /** The next i, modulo 32. */
  index = 0;

  constructor(seed = 0) {
    this.seed(seed);
  }

  /** `srand`. */
  seed(seed: number): void {
    const { history } = this;
    history[0] = seed || 1;
    for (let index = 1; index < DEGREE; index++) {
      const remainder = (16807 * history[index - 1]) % MODULUS;
      history[index] = remainder < 0 ? remainder + MODULUS : remainder;
    }
    for (let index = DEGREE; index < DEGREE + SEPARATION; index++) {
      history[index & 31] = history[index - DEGREE];
    }
    this.index = DEGREE + SEPARATION;
    for (let draw = 0; draw < DISCARDED; draw++) this.next();
  }

  /** `rand`. */
  next(): number {
    const { history, index } = this;
    history[index & 31] = history[(index - SEPARATION) & 31] + history[(index - DEGREE) & 31];
    this.index = (index + 1) & 31;
    return history[index & 31] >>> 1;
  }
}
