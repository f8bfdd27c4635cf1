import { type Creature, isCreature } from '../group.js';
import type { Position } from '../position.js';

/** Makes one object of the state again, for a position. What it holds of other objects is mended afterwards. */
type Maker = (into: Position) => object;

/** Puts the copies of other objects into one. `copyOf` takes an object as it was saved. */
type Mender = (made: never, copyOf: (saved: unknown) => unknown) => void;

/** Stands for an object of the state in what has been saved. */
class Link {
  constructor(readonly index: number) {}
}

/** `world.state` as it was, which can be made again any number of times. Throws if a part of it cannot be. */
export class StateCopy {
  private readonly makers: Maker[] = [];
  private readonly menders: [Link, Mender][] = [];
  private readonly root: unknown;

  constructor(private readonly from: Position) {
    const links = new Map<object, Link>();
    const waiting: { value: object; path: string }[] = [];
    const save = (value: unknown, path: () => string): unknown => {
      if (Object(value) !== value || isConstant(value as object)) return value;
      const link =
        links.get(value as object) ?? new Link(waiting.push({ value: value as object, path: path() }) - 1);
      links.set(value as object, link);
      return link;
    };
    this.root = save(from.world.state, () => 'world.state');
    // A list and not recursion, since a linked list may be long.
    for (const [index, { value, path }] of waiting.entries()) {
      const mend = (mender: Mender): void => void this.menders.push([new Link(index), mender]);
      this.makers.push(this.ownPartOf(value) ?? copierOf(value, path, save, mend));
    }
  }

  /** The position must have its creatures already. */
  restore(into: Position): unknown {
    const { makers, menders, root } = this;
    if (!(root instanceof Link)) return root;
    if (menders.length === 0) return makers[0](into);
    const made = makers.map((make) => make(into));
    const copyOf = (saved: unknown): unknown => (saved instanceof Link ? made[saved.index] : saved);
    for (const [{ index }, mend] of menders) mend(made[index] as never, copyOf);
    return made[root.index];
  }

  /** The world, its layers and its creatures stand for those of the copy. */
  private ownPartOf(value: object): Maker | undefined {
    const { world, run } = this.from;
    if (value === world) return (into) => into.world;
    if (value === run.layers) return (into) => into.run.givenLayers;
    const layer = Object.keys(run.layers).find((name) => run.layers[name] === value);
    if (layer !== undefined) return (into) => into.run.givenLayers[layer];
    if (!isCreature(value)) return undefined;
    const { _slot: slot, species } = value;
    const saved: Creature | undefined = slot < 0 ? run.population.copyOfRemoved(value) : undefined;
    return ({ run: { population } }) =>
      saved ? population.copyOfRemoved(saved) : population.groupNamed(species).members[slot];
  }
}

/** What is frozen all through cannot change, so the copy may share it, functions and all. */
function isConstant(value: object, depth = 0): boolean {
  if (typeof value === 'function') return depth > 0;
  const isData = Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
  return (
    isData &&
    depth < 20 &&
    Object.isFrozen(value) &&
    Object.values(value).every((part) => Object(part) !== part || isConstant(part, depth + 1))
  );
}

function copierOf(
  value: object,
  path: string,
  save: (value: unknown, path: () => string) => unknown,
  mend: (mender: Mender) => void,
): Maker {
  const prototype = Object.getPrototypeOf(value);
  checkCopyable(value, path);
  if (ArrayBuffer.isView(value)) {
    const saved = Int8Array.prototype.slice.call(value);
    return () => Int8Array.prototype.slice.call(saved);
  }
  const parts = Object.assign(Array.isArray(value) ? [] : {}, value) as Record<string, unknown>;
  const linked = Object.keys(parts).filter((key) => {
    parts[key] = save(parts[key], () => (/^\d+$/.test(key) ? `${path}[${key}]` : `${path}.${key}`));
    return parts[key] instanceof Link;
  });
  if (linked.length > 0) {
    mend((made: Record<string, unknown>, copyOf) => {
      for (const key of linked) made[key] = copyOf(parts[key]);
    });
  }
  if (prototype === Object.prototype) return () => ({ ...parts });
  if (Array.isArray(value)) {
    const list = Object.assign(parts as never as unknown[], { length: value.length });
    const isSimple = prototype === Array.prototype && Object.keys(list).length === list.length;
    return isSimple
      ? () => list.slice()
      : () => Object.setPrototypeOf(Object.assign(list.slice(), list), prototype);
  }
  const member = (part: unknown): unknown => save(part, () => `something in ${path}`);
  if (value instanceof Map) {
    const entries = Array.from(value, ([key, part]) => [member(key), member(part)]);
    mend((made: object, copyOf) => {
      for (const [key, part] of entries) Map.prototype.set.call(made, copyOf(key), copyOf(part));
    });
  }
  if (value instanceof Set) {
    const members = Array.from(value, member);
    mend((made: object, copyOf) => {
      for (const part of members) Set.prototype.add.call(made, copyOf(part));
    });
  }
  const time = value instanceof Date ? value.getTime() : undefined;
  const empty = (): object =>
    time !== undefined
      ? new Date(time)
      : value instanceof Map
        ? new Map()
        : value instanceof Set
          ? new Set()
          : {};
  return () => Object.setPrototypeOf(Object.assign(empty(), parts), prototype);
}

const COPYABLE = /^\[object (Object|Array|Map|Set|Date|\w+\d+(Clamped)?Array)\]$/;

function checkCopyable(value: object, path: string): void {
  const refuse = (what: string, remedy: string): never => {
    throw new Error(`${path} is ${what}, which cannot be copied for a player to look ahead; ${remedy}`);
  };
  if (typeof value === 'function')
    refuse('a function', 'keep its name in the state, or keep it in an object made with Object.freeze');
  const tag = Object.prototype.toString.call(value);
  if (!COPYABLE.test(tag))
    refuse(`a ${tag.slice('[object '.length, -1)}`, 'use lists, plain objects, maps, sets and typed arrays');
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return;
  if (Object.values(Object.getOwnPropertyDescriptors(value)).some(({ get }) => get)) {
    refuse('an object with a getter of its own', 'use a function outside the state, or a class');
  }
  const privateField = privateFieldOf(value.constructor);
  if (privateField) refuse(`of a class with the field ${privateField}`, 'write it without the #');
}

const privateFields = new WeakMap<object, string | undefined>();

/** Only its source can tell. */
function privateFieldOf(kind: unknown): string | undefined {
  if (typeof kind !== 'function') return undefined;
  if (!privateFields.has(kind)) {
    privateFields.set(
      kind,
      /\bthis\.(#[\w$]+)/.exec(String(kind))?.[1] ?? privateFieldOf(Object.getPrototypeOf(kind)),
    );
  }
  return privateFields.get(kind);
}
