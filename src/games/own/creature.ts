import { shown, strictPrototype, unknownName } from './misuse.js';

/** What a game holds of a creature. Only the static methods, which a game never sees, can change it. */
export class Creature {
  readonly #id: number;
  #species: string;
  #square: number;

  constructor(id: number, species: string, square: number) {
    this.#id = id;
    this.#species = species;
    this.#square = square;
  }

  get species(): string {
    return this.#species;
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

  /** What `console.log` shows. */
  [Symbol.for('nodejs.util.inspect.custom')](): object {
    return { ...this, species: this.#species, square: this.#square };
  }

  static idOf(creature: unknown): number {
    if (typeof creature === 'object' && creature !== null && #id in creature) return creature.#id;
    throw new Error(
      `a creature of this world is needed here, not ${shown(creature).replace('a creature', 'a copy')}`,
    );
  }

  static place(creature: Creature, square: number): void {
    creature.#square = square;
  }

  static rename(creature: Creature, species: string): void {
    creature.#species = species;
  }
}

/** The creatures of one game, with its traits as their fields. */
export interface CreatureClass {
  new (id: number, species: string, square: number): Creature;
  /** Throws if a trait is not a number. After NaN, every comparison would quietly be false. */
  checkTraits(creature: Creature): void;
}

/** The class is made from text, since only fields named in source are laid out and reached at full speed. */
export function creatureClass(traits: Readonly<Record<string, number>>): CreatureClass {
  const names = Object.keys(traits);
  const fields = names.map((name) => `${name} = ${traits[name]};`);
  const checks = names.map(
    (name) => `if (typeof it.${name} !== 'number' || it.${name} !== it.${name}) refuse(it, '${name}');`,
  );
  const source = `return class Creature extends Base { ${fields.join('')} static checkTraits(it) { ${checks.join('')} } }`;
  return new Function('Base', 'refuse', source)(Creature, refuseTrait);
}

function refuseTrait(creature: Creature, trait: string): never {
  const value = shown(Reflect.get(creature, trait));
  throw new Error(
    `the ${trait} of one of the ${creature.species} has become ${value}; a trait must be a number`,
  );
}

Object.setPrototypeOf(
  Creature.prototype,
  strictPrototype((key, creature) => unknownName(key, 'a trait', Object.keys(creature))),
);
