// Users' modules as ants and beetles: from a `Code` to a class, and play under a supervisor.
import { InputError } from '../../input/input-error.js';
import { likelyMeant } from '../../input/spelling.js';
import { quoted } from '../../input/words.js';
import type { Board, Size } from '../board.js';
import { evaluate } from '../code/evaluate.js';
import { withoutSourceMap } from '../code/source-map.js';
import { Supervisor } from '../code/supervisor.js';
import type { Code, Engine, Setup, Simulation, Start } from '../game.js';
import { OneByOne, type SimulationEngine, simulationEngine } from '../simulation-engine.js';
import { Ant } from './reference/ant.js';
import type { Kinds } from './reference/army-of-ants.js';
import { Beetle } from './reference/beetle.js';
import { type Creature, isKindOf, type Kind } from './reference/creature.js';
import { ANT, type AntsRules, BEETLE, completeRules } from './rules.js';

const BASES = { ants: { base: Ant, name: 'Ant' }, beetles: { base: Beetle, name: 'Beetle' } };
const DECISIONS = ['move', 'breed', 'starve'];

export function hasCode({ species }: Setup): boolean {
  return species.some(({ code }) => code !== undefined);
}

/** Throws `InputError` unless the module's default export is a class that can play the species. */
export function checkCode(species: string, code: Code, limit?: Pick<Setup, 'turnSeconds'>): void {
  if (species !== 'ants' && species !== 'beetles') {
    throw new InputError(`can play only ants or beetles, not ${quoted(species)}`, { file: code.file });
  }
  checkMethods(kindOf<Creature>(BASES[species], code, limit), BASES[species].base, code);
}

/** A misspelt override would leave the built-in behaviour in place. A helper is told from one by being used. */
function checkMethods(kind: Kind<Creature>, base: Kind<Creature>, { file, bundle = '' }: Code): void {
  const words = withoutSourceMap(bundle).split(/[^\w$]+/);
  for (let layer = kind.prototype; layer !== base.prototype; layer = Object.getPrototypeOf(layer)) {
    for (const name of Object.getOwnPropertyNames(layer)) {
      const meant = likelyMeant(name, DECISIONS);
      if (!meant || name in base.prototype || words.indexOf(name) !== words.lastIndexOf(name)) continue;
      const advice = meant in base.prototype ? `did you mean ${quoted(meant)}?` : 'only beetles starve';
      throw new InputError(`its method ${quoted(name)} is never called; ${advice}`, { file });
    }
  }
}

function kindOf<Born extends Creature>(
  { base, name }: { base: Kind<Born>; name: string },
  code: Code,
  limit?: Pick<Setup, 'turnSeconds'>,
): Kind<Born> {
  const kind = evaluate(code, limit);
  if (isKindOf(base, kind)) return kind;
  const other = Object.entries(BASES).find(([, entry]) => isKindOf<Creature>(entry.base, kind));
  throw new InputError(`its default export must be a class that extends ${name}`, {
    file: code.file,
    hint: other
      ? `It extends ${other[1].name}, so name it as species.${other[0]}.`
      : `Write: import { ${name} } from 'formicary'; export default class extends ${name} { … }`,
  });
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
      ants: ants.code && kindOf(BASES.ants, ants.code, setup),
      beetles: beetles.code && kindOf(BASES.beetles, beetles.code, setup),
    });
  };
  const builtIn = simulationEngine({ ...parts, openSimulation: open });
  return {
    ...builtIn,
    openSimulation(setup, size) {
      if (!hasCode(setup)) return open(setup, size);
      const supervisor = supervisorOf(setup);
      return new Supervised(open(setup, size), supervisor, (action) => supervisor.run(action));
    },
    play(job, recording) {
      if (!hasCode(job.setup)) return builtIn.play(job, recording);
      const supervisor = supervisorOf(job.setup);
      const simulation = new Supervised(open(job.setup, job.size), supervisor, (action) => action());
      const runs = new OneByOne(simulation, job, recording);
      supervisor.repeat(() => runs.step());
    },
  };
}

function supervisorOf(setup: Setup): Supervisor {
  return new Supervisor(
    setup.species.flatMap(({ code }) => code ?? []),
    setup,
  );
}

/**
 * Tells the supervisor of each run's chance and of each turn. `perform` is how it calls the user's code.
 * It has no `looping`, since what the creatures remember cannot be seen.
 */
class Supervised implements Simulation {
  readonly counts: Int32Array;
  private turn = 0;

  constructor(
    private readonly simulation: Simulation,
    private readonly supervisor: Supervisor,
    private readonly perform: (action: () => void) => void,
  ) {
    this.counts = simulation.counts;
  }

  start(start: Start): void {
    this.supervisor.random = start.random;
    this.supervisor.stage = this.turn = 0;
    this.perform(() => this.simulation.start(start));
  }

  advance(): number {
    this.supervisor.stage = ++this.turn;
    this.perform(() => this.simulation.advance(1));
    return 1;
  }

  snapshot(): Board {
    return this.simulation.snapshot();
  }
}
