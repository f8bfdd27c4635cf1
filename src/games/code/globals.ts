/** Properties to put on objects that all code in a thread shares, such as `globalThis` and `Math`. */
export type Changes = ReadonlyMap<object, PropertyDescriptorMap>;

/** Those that programs add to or patch. */
const BUILT_INS = [Object, Array, String, Number, Map, Set, Date, Math, JSON, globalThis];

/**
 * One program's view of a thread's shared objects. What it adds to them or changes in them is there
 * only while it runs, so that nothing passes to another by that way.
 */
export class Globals {
  private readonly holders: readonly object[];

  /** `classes` are shared too. */
  constructor(
    private changes: Changes,
    classes: readonly object[],
  ) {
    const shared = [...BUILT_INS, ...classes].flatMap((holder) => [
      holder,
      Reflect.get(holder, 'prototype') ?? holder,
    ]);
    this.holders = [...new Set([...shared, ...changes.keys()])];
  }

  during<Result>(action: () => Result): Result {
    const before = this.holders.map((holder) => Object.getOwnPropertyDescriptors(holder));
    for (const [holder, properties] of this.changes) Object.defineProperties(holder, properties);
    try {
      return action();
    } finally {
      this.changes = new Map(this.holders.map((holder, index) => [holder, restore(holder, before[index])]));
    }
  }
}

/** Returns the properties that it took off. */
function restore(holder: object, before: PropertyDescriptorMap): PropertyDescriptorMap {
  const changed: PropertyDescriptorMap = Object.create(null);
  for (const key of Reflect.ownKeys(holder)) {
    const now = Reflect.getOwnPropertyDescriptor(holder, key) as PropertyDescriptor;
    const old = Object.hasOwn(before, key) ? before[key] : undefined;
    if (old && Object.is(old.value, now.value) && old.get === now.get) continue;
    changed[key] = now;
    if (old) Reflect.defineProperty(holder, key, old);
    else Reflect.deleteProperty(holder, key);
  }
  return changed;
}
