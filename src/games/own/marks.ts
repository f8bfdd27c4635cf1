/** How often each square of each map has been marked in a run. Clearing it costs only what was marked. */
export class Marks {
  /** By map, and then by square. */
  private readonly counts: Int32Array[];
  /** A map and a square, pair after pair. */
  private marked: number[] = [];

  constructor(maps: number, squares: number) {
    this.counts = Array.from({ length: maps }, () => new Int32Array(squares));
  }

  add(map: number, square: number): void {
    if (this.counts[map][square]++ === 0) this.marked.push(map, square);
  }

  forEach(visit: (map: number, square: number, count: number) => void): void {
    const { counts, marked } = this;
    for (let at = 0; at < marked.length; at += 2)
      visit(marked[at], marked[at + 1], counts[marked[at]][marked[at + 1]]);
  }

  clear(): void {
    const { counts, marked } = this;
    for (let at = 0; at < marked.length; at += 2) counts[marked[at]][marked[at + 1]] = 0;
    this.marked = [];
  }
}
