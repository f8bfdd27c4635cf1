import type { Inspection } from '../game.js';
import { type Creature, isCreature } from './group.js';
import type { Position } from './position.js';

const DEEPEST = 50;

export function inspectionOf({ run, world }: Position, creatures: readonly Creature[]): Inspection {
  const plain = plainCopier(run.grid.columns, world);
  return {
    creatures: creatures.map((creature) => ({
      id: creature._birth,
      traits: Object.fromEntries(Object.entries(creature).map(([name, value]) => [name, plain(value, name)])),
    })),
    layers: Object.fromEntries(
      Object.entries(run.layers).map(([name, values]) => [
        name,
        Array.from(values, (value) => plain(value, name)),
      ]),
    ),
    state: world.state === undefined ? undefined : plain(world.state, 'state'),
  };
}

/**
 * Copies values into what JSON can hold, and says in words what it cannot. It calls no getter, which could change the
 * run. An object is written out once, since a graph has too many paths to follow them all.
 */
function plainCopier(columns: number, world: object): (value: unknown, path: string) => unknown {
  const seen = new Map<unknown, string>([[world, 'world']]);

  function plain(value: unknown, path: string, depth = 0): unknown {
    if (typeof value === 'function') return '(a function)';
    if (value === undefined || value === null) return null;
    if (typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)) return value;
    if (typeof value !== 'object') return String(value);
    if (isCreature(value)) return reference(value, columns);
    if (seen.has(value)) return `(the same as ${seen.get(value)})`;
    if (depth === DEEPEST) return '(too deep to show)';
    seen.set(value, path);
    const inner = (part: unknown, key: unknown): unknown =>
      plain(part, typeof key === 'number' ? `${path}[${key}]` : `${path}.${key}`, depth + 1);
    if (value instanceof Map) {
      const isRecord = [...value.keys()].every((key) => typeof key === 'string');
      return isRecord
        ? Object.fromEntries([...value].map(([key, part]) => [key, inner(part, key)]))
        : [...value].map(inner);
    }
    if (Array.isArray(value) || value instanceof Set || ArrayBuffer.isView(value)) {
      return Array.from(value as Iterable<unknown>, inner);
    }
    const fields = Object.entries(Object.getOwnPropertyDescriptors(value));
    return Object.fromEntries(
      fields.map(([key, field]) => [key, field.get ? '(a getter)' : inner(field.value, key)]),
    );
  }

  return plain;
}

function reference({ species, square, _birth, _slot }: Creature, columns: number): object {
  const place = { row: Math.floor(square / columns), column: square % columns };
  return { id: _birth, species, ...place, ...(_slot < 0 && { removed: true }) };
}
