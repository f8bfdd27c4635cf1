import type { RuleValue } from '../game.js';
import { shown, strictPrototype, unknownName } from '../misuse.js';
import type { Creature, Group } from './group.js';

export type CreatureClass = new (square: number, birth: number) => Creature;

type Traits = Readonly<Record<string, RuleValue>>;

let latest: { traits: string; Creature: CreatureClass } | undefined;

/** A game is loaded several times as a job starts. With a new class each time, V8 would compile the world anew. */
export function creatureClass(traits: Traits): CreatureClass {
  const key = startsOf(traits);
  if (latest?.traits !== key) latest = { traits: key, Creature: defineClass(traits) };
  return latest.Creature;
}

/** A class with the traits as fields. A subclass of a common one is much slower to construct. */
function defineClass(traits: Traits): CreatureClass {
  const { startTraits, copyTraits, checkTraits } = compileTraits(traits);

  // Its own fields are private, so that Object.assign(child, parent) copies the traits and nothing else.
  class GameCreature implements Creature {
    #group!: Group;
    #slot = 0;
    #square = 0;
    #birth = 0;

    constructor(square: number, birth: number) {
      this.#square = square;
      this.#birth = birth;
      startTraits(this);
    }

    get species(): string {
      return this.#group.species;
    }

    set species(_) {
      throw new Error("a creature's species cannot be assigned to; use world.convert(creature, species)");
    }

    get square(): number {
      return this.#square;
    }

    set square(_) {
      throw new Error("a creature's square cannot be assigned to; use world.move(creature, square)");
    }

    get _group(): Group {
      return this.#group;
    }

    get _slot(): number {
      return this.#slot;
    }

    get _birth(): number {
      return this.#birth;
    }

    get _movesFreely(): boolean {
      return this.#group.state === 0;
    }

    _join(group: Group, slot: number): void {
      this.#group = group;
      this.#slot = slot;
    }

    _place(square: number): void {
      this.#square = square;
    }

    _copy(from: GameCreature): void {
      this.#square = from.#square;
      this.#birth = from.#birth;
      copyTraits(this, from);
    }

    _checkTraits(): void {
      checkTraits(this);
    }

    /** What `console.log` shows. */
    [Symbol.for('nodejs.util.inspect.custom')](): object {
      return { species: this.species, square: this.square, ...(this as object) };
    }
  }

  // With these, assigning to a trait stops short of the strict prototype.
  Object.assign(GameCreature.prototype, traits);
  const names = Object.keys(traits);
  Object.setPrototypeOf(
    GameCreature.prototype,
    strictPrototype((key) => unknownName(key, 'a trait', names)),
  );
  return GameCreature;
}

export function refuseImpostor(value: unknown): never {
  throw new Error(`a creature is needed here, not ${shown(value).replace('a creature', 'a copy of one')}`);
}

/** They are made from text, since only a field that is named in source is reached at full speed. */
function compileTraits(
  traits: Traits,
): Record<'startTraits' | 'copyTraits' | 'checkTraits', (it: Creature, from?: Creature) => void> {
  const each = (code: (name: string, type: string) => string): string =>
    Object.entries(traits)
      .map(([name, value]) => code(name, typeof value))
      .join(' ');
  const copies = each((name) => `it.${name} = from.${name};`);
  const checks = each(
    (name, type) =>
      `if (typeof (value = it.${name}) !== '${type}' || value !== value) refuse(it, '${name}', '${type}');`,
  );
  const source = `return { startTraits(it) { ${startsOf(traits)} }, copyTraits(it, from) { ${copies} }, checkTraits(it) { let value; ${checks} } }`;
  return new Function('refuse', source)(refuseTrait);
}

function startsOf(traits: Traits): string {
  const literal = (value: RuleValue): string =>
    typeof value === 'string' ? JSON.stringify(value) : Object.is(value, -0) ? '-0' : `${value}`;
  return Object.entries(traits)
    .map(([name, value]) => `it.${name} = ${literal(value)};`)
    .join(' ');
}

function refuseTrait(creature: Creature, trait: string, type: string): never {
  const value = shown(Reflect.get(creature, trait));
  throw new Error(
    `the ${trait} of one of the ${creature.species} has become ${value}; this trait must be a ${type === 'string' ? 'text' : type}, as it starts`,
  );
}
