import { suggestion } from '../input/spelling.js';
import { quoted } from '../input/words.js';

/** A value from a user's code, for a message. */
export function shown(value: unknown): string {
  if (typeof value === 'string') return quoted(value);
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) return value.length === 0 ? 'an empty list' : 'a list';
  if (value instanceof Promise) return 'a promise';
  return 'square' in value && 'species' in value ? 'a creature' : 'an object';
}

/** Such as "`wolfs` is not a species; did you mean `wolves`?". */
export function unknownName(name: unknown, what: string, known: readonly string[]): string {
  const advice =
    known.length === 0
      ? 'the game has none'
      : suggestion(typeof name === 'string' ? name : '', known, String);
  return `${shown(name)} is not ${what}; ${advice}`;
}

/** What `await` and `JSON.stringify` look for on any object. */
const PROBED = ['then', 'toJSON'];

/**
 * A prototype that throws when a property that an object lacks is read or assigned, where JavaScript
 * would give `undefined` or add it. The properties that the object has are found first, at full speed.
 */
export function strictPrototype(
  complain: (key: string, owner: object) => string,
  base: object = Object.prototype,
): object {
  return new Proxy(Object.create(base), {
    get(target, key, receiver) {
      if (typeof key === 'symbol' || key in target || PROBED.includes(key))
        return Reflect.get(target, key, receiver);
      throw new Error(complain(key, receiver));
    },
    set(_target, key, _value, receiver) {
      throw new Error(complain(String(key), receiver));
    },
  });
}

/**
 * Makes frozen objects that throw when a property that they lack is read. Those with the same keys
 * share one hidden class, so that code compiled for one run serves the next.
 */
export function fixedRecords(
  what: string,
): <Value>(values: Record<string, Value>) => Readonly<Record<string, Value>> {
  class FixedRecord {}
  Object.setPrototypeOf(
    FixedRecord.prototype,
    strictPrototype((key, owner) => unknownName(key, what, Object.keys(owner))),
  );
  return (values) =>
    Object.freeze(Object.defineProperties(new FixedRecord(), Object.getOwnPropertyDescriptors(values)));
}
