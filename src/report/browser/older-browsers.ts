// The page shares code with Node, which has these array methods. Safari before 16 and Firefox before 115 do not.

const METHODS = {
  toSorted<Item>(this: Item[], compare?: (a: Item, b: Item) => number): Item[] {
    return this.slice().sort(compare);
  },
  toReversed<Item>(this: Item[]): Item[] {
    return this.slice().reverse();
  },
  with<Item>(this: Item[], index: number, item: Item): Item[] {
    return Object.assign(this.slice(), { [index < 0 ? index + this.length : index]: item });
  },
  findLastIndex<Item>(this: Item[], matches: (item: Item, index: number) => unknown): number {
    return Array.from(this, (item, index) => Boolean(matches(item, index))).lastIndexOf(true);
  },
};

for (const prototype of [Array.prototype, Object.getPrototypeOf(Int32Array.prototype)]) {
  for (const [name, value] of Object.entries(METHODS)) {
    if (!(name in prototype)) Object.defineProperty(prototype, name, { value, writable: true });
  }
}
