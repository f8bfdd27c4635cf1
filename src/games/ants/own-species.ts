// Users' modules as ants and beetles: from a `Code` to a class, and play under a supervisor.

import { InputError } from '../../input/input-error.js';
import { quoted } from '../../input/words.js';
import type { Board, Size } from '../board.js';
import {
  type Code,
  type Engine,
  type Inspection,
  type Setup,
  type Simulation,
  type Start,
  type Supervisor,
  supervisorOf,
} from '../game.js';
import { LastOneLeft } from '../last-one-left.js';
import { type SimulationEngine, simulationEngine } from '../simulation-engine.js';
import { checkMethods } from './check-methods.js';
import { Ant } from './reference/ant.js';
import type { Kinds } from './reference/army-of-ants.js';
import { Beetle } from './reference/beetle.js';
import { type Creature, type CreatureClass, isKindOf } from './reference/creature.js';
import { ANT, type AntsRules, BEETLE, completeRules } from './rules.js';

const BASES = { ants: { base: Ant, name: 'Ant' }, beetles: { base: Beetle, name: 'Beetle' } };

export function hasCode({ species }: Setup): boolean {
  return species.some(({ code }) => code !== undefined);
}

/** Throws `InputError` unless the module's default export is a class that can play the species. */
export function checkCode(species: string, code: Code, supervisor: Supervisor): void {
  if (species !== 'ants' && species !== 'beetles') {
    throw new InputError(`can play only ants or beetles, not ${quoted(species)}`, { file: code.file });
  }
  const kind = kindOf<Creature>(BASES[species], code, supervisor);
  supervisor.run(() => checkMethods(kind, BASES[species].base, code));
}

function kindOf<Born extends Creature>(
  { base, name }: { base: CreatureClass<Born>; name: string },
  code: Code,
  supervisor: Supervisor,
): CreatureClass<Born> {
  const kind = supervisor.load(code);
  if (isKindOf(base, kind)) return kind;
  const other = Object.entries(BASES).find(([, entry]) => isKindOf<Creature>(entry.base, kind));
  throw new InputError(`its default export must be a class that extends ${name}`, {
    file: code.file,
    hint: other
      ? `It extends ${other[1].name}, so name it as species.${other[0]}.`
      : `Write: import { ${name} } from 'formicary'; export default class extends ${name} { … }`,
  });
}

const subclasses = new Map<string, CreatureClass<Creature>>();

/**
 * One empty subclass for each species, moved under whichever copy of a user's class is played next. After a few
 * classes of creatures V8 would stop specialising the engine, which then takes two fifths longer.
 */
function steadily<Born extends Creature>(species: string, kind: CreatureClass<Born>): CreatureClass<Born> {
  const subclass = subclasses.get(species) ?? class extends (kind as never as typeof Ant) {};
  subclasses.set(species, subclass);
  Object.setPrototypeOf(subclass, kind);
  Object.setPrototypeOf(subclass.prototype, kind.prototype);
  // So that `this.constructor` is the user's own class.
  Reflect.deleteProperty(subclass.prototype, 'constructor');
  return subclass as CreatureClass<Born>;
}

interface EngineParts extends Pick<Engine, 'name' | 'nanosecondsPerTurn'> {
  /** Its `advance` must play a single turn. */
  readonly Simulation: new (
    rules: AntsRules,
    size: Size,
    kinds: Kinds,
  ) => Simulation;
}

/** An engine that plays one board after another, with the built-in species or with users' own. */
export function antsEngine({ Simulation, ...parts }: EngineParts): SimulationEngine {
  const open = (setup: Setup, size: Size): Simulation => {
    const { [ANT]: ants, [BEETLE]: beetles } = setup.species;
    return new Simulation(completeRules(setup.rules), size, {
      ants: ants.code && steadily('ants', kindOf(BASES.ants, ants.code, supervisorOf(setup))),
      beetles: beetles.code && steadily('beetles', kindOf(BASES.beetles, beetles.code, supervisorOf(setup))),
    });
  };
  return simulationEngine({
    ...parts,
    openSimulation: (setup, size) =>
      hasCode(setup) ? new Supervised(open(setup, size), supervisorOf(setup)) : open(setup, size),
  });
}

/**
 * Tells the supervisor of each run's chance and of each turn.
 * It has no `looping`, since what the creatures remember cannot be seen.
 */
class Supervised extends LastOneLeft implements Simulation {
  readonly counts: Int32Array;
  private turn = 0;

  constructor(
    private readonly simulation: Simulation,
    private readonly supervisor: Supervisor,
  ) {
    super();
    this.counts = simulation.counts;
  }

  start(start: Start): void {
    this.supervisor.random = start.random;
    this.turn = 0;
    this.supervisor.enter(0);
    this.simulation.start(start);
  }

  advance(): number {
    this.supervisor.enter(++this.turn);
    return this.simulation.advance(1);
  }

  snapshot(): Board {
    return this.simulation.snapshot();
  }

  inspect(): Inspection {
    return this.simulation.inspect?.() ?? { creatures: [] };
  }
}
