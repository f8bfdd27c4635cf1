/** The distance to something that is not there: farther than any real one. */
export const FAR = 1 << 20;

export function lowestBit(word: number): number {
  return 31 - Math.clz32(word & -word);
}

/** The rows, or the columns, of a board as bit sets, so that one step of sight covers 32 squares. */
export class BitLines {
  readonly words: Int32Array;
  readonly wordsPerLine: number;
  /** The bits set in each line, so that an empty line takes no search. */
  readonly counts: Int32Array;

  constructor(lines: number, length: number) {
    this.wordsPerLine = Math.ceil(length / 32);
    this.words = new Int32Array(lines * this.wordsPerLine);
    this.counts = new Int32Array(lines);
  }

  clear(): void {
    this.words.fill(0);
    this.counts.fill(0);
  }

  add(line: number, at: number): void {
    this.words[line * this.wordsPerLine + (at >> 5)] |= 1 << at;
    this.counts[line]++;
  }

  remove(line: number, at: number): void {
    this.words[line * this.wordsPerLine + (at >> 5)] &= ~(1 << at);
    this.counts[line]--;
  }

  /** The distance from `at` back to the nearest set bit. */
  before(line: number, at: number): number {
    if (this.counts[line] === 0) return FAR;
    const first = line * this.wordsPerLine;
    let index = at >> 5;
    let word = this.words[first + index] & ~(-1 << at);
    while (word === 0) {
      if (--index < 0) return FAR;
      word = this.words[first + index];
    }
    return at - (index * 32 + 31 - Math.clz32(word));
  }

  /** The distance from `at` on to the nearest set bit. */
  after(line: number, at: number): number {
    if (this.counts[line] === 0) return FAR;
    const first = line * this.wordsPerLine;
    let index = at >> 5;
    let word = this.words[first + index] & (-2 << at);
    while (word === 0) {
      if (++index === this.wordsPerLine) return FAR;
      word = this.words[first + index];
    }
    return index * 32 + lowestBit(word) - at;
  }
}
