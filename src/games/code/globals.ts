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
      this.changes = changesOf(this.holders.map((holder, index) => [holder, restore(holder, before[index])]));
    }
  }

  /** Quick enough for every call of a player, since the only new changes that it looks for are new global variables. */
  briefly<Result>(action: () => Result): Result {
    const holders = [...new Set([globalThis, ...this.changes.keys()])];
    const keys = holders.map((holder) => Reflect.ownKeys(this.changes.get(holder) ?? {}));
    const before = holders.map((holder, index) =>
      Object.fromEntries(keys[index].map((key) => [key, Reflect.getOwnPropertyDescriptor(holder, key)])),
    );
    for (const [holder, properties] of this.changes) Object.defineProperties(holder, properties);
    const variables = Object.keys(globalThis);
    try {
      return action();
    } finally {
      const now = Object.keys(globalThis);
      if (now.length > variables.length) keys[0].push(...now.filter((name) => !variables.includes(name)));
      this.changes = changesOf(
        holders.map((holder, index) => [holder, restore(holder, before[index], keys[index])]),
      );
    }
  }

  get hasChanges(): boolean {
    return this.changes.size > 0;
  }

  /** The name of a property that was defined in such a way that it cannot be taken off. */
  get lastingChange(): string | undefined {
    const all = [...this.changes.values()].flatMap((properties) => Object.entries(properties));
    return all.find(([, { configurable }]) => configurable === false)?.[0];
  }
}

function changesOf(byHolder: readonly (readonly [object, PropertyDescriptorMap])[]): Changes {
  return new Map(byHolder.filter(([, properties]) => Reflect.ownKeys(properties).length > 0));
}

/** Returns the properties that it took off. */
function restore(
  holder: object,
  before: Partial<PropertyDescriptorMap>,
  keys = Reflect.ownKeys(holder),
): PropertyDescriptorMap {
  const changed: PropertyDescriptorMap = Object.create(null);
  for (const key of keys) {
    const now = Reflect.getOwnPropertyDescriptor(holder, key);
    const old = Object.hasOwn(before, key) ? before[key] : undefined;
    if (!now || (old && Object.is(old.value, now.value) && old.get === now.get)) continue;
    changed[key] = now;
    if (old) Reflect.defineProperty(holder, key, old);
    else Reflect.deleteProperty(holder, key);
  }
  return changed;
}
