// What a side may be offered: numbers, texts, booleans, null, creatures, and lists and plain objects of those.
import { shown } from '../../misuse.js';
import { type Creature, isCreature } from '../group.js';

/** Equal for equal options, in any copy of a run. */
export type Key = number | string | boolean | null;

const DEEPEST = 20;

/** Throws if it is no option. A creature is known by its order of birth. */
export function keyOf(option: unknown): Key {
  if (isPlain(option)) return option;
  // The first character keeps it apart from any text that a game would offer.
  return `\0${written(option, (creature) => `#${creature._birth}`, JSON.stringify)}`;
}

/** As a person reads it. */
export function textOf(option: unknown, nameOf: (creature: Creature) => string): string {
  return written(option, nameOf, String);
}

export function checkOptions(options: readonly unknown[]): void {
  for (let index = 0; index < options.length; index++) if (!isPlain(options[index])) keyOf(options[index]);
}

function isPlain(option: unknown): option is Key {
  const type = typeof option;
  return type === 'number'
    ? !Number.isNaN(option)
    : type === 'string' || type === 'boolean' || option === null;
}

function written(
  option: unknown,
  nameOf: (creature: Creature) => string,
  quote: (text: string) => string,
  depth = 0,
): string {
  if (isPlain(option)) return typeof option === 'string' ? quote(option) : String(option);
  if (isCreature(option)) return nameOf(option);
  const inner = (part: unknown): string => written(part, nameOf, quote, depth + 1);
  if (depth < DEEPEST && Array.isArray(option)) return `[${Array.from(option, inner).join(', ')}]`;
  if (depth < DEEPEST && option && [Object.prototype, null].includes(Object.getPrototypeOf(option))) {
    const parts = Object.entries(option).filter(([, part]) => part !== undefined);
    return `{ ${parts.map(([name, part]) => `${quote(name)}: ${inner(part)}`).join(', ')} }`;
  }
  const given =
    depth === DEEPEST
      ? 'something that holds itself'
      : shown(option).replace('an object', "a class's instance");
  throw new Error(
    `${given} cannot be ${depth > 0 ? 'in ' : ''}an option; offer numbers, texts, booleans, null, creatures, or lists and plain objects of those`,
  );
}
