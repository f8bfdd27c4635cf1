import type { LoadedBoard } from '../experiment/experiment.js';
import { boardIndexOf, creatureCount, type Scenario } from '../experiment/scenario.js';
import type { Engine, Game, Workload } from '../games/game.js';
import { gameNamed } from '../games/index.js';
import { InputError } from '../input/input-error.js';
import { listed, quoted } from '../input/words.js';

/** What one run of a scenario asks of an engine. */
export function workloadOf(scenario: Scenario, run: number): Workload {
  const { boards, turns, until } = scenario;
  const { rows, columns, creatures } =
    boards.kind === 'loaded'
      ? boards.byIndex[boardIndexOf(boards, run)]
      : { ...boards, creatures: creatureCount(boards) };
  return { setup: scenario, size: { rows, columns }, creatures, turns, until };
}

/** The named engine, or else the one that would play this many runs soonest. */
export function chooseEngine(game: Game, workload: Workload, runs: number, name?: string): Engine {
  if (name !== undefined) return engineNamed(game, name);
  const cost = (engine: Engine): number =>
    Math.ceil(runs / engine.lanes) * engine.nanosecondsPerTurn(workload);
  return game.engines
    .filter((engine) => !engine.objection?.(workload))
    .reduce((best, engine) => (cost(engine) < cost(best) ? engine : best));
}

/** Throws if the named engine cannot play one of the scenarios. */
export function checkEngine(scenarios: Iterable<Scenario>, name: string | undefined): void {
  if (name === undefined) return;
  // The scenarios of a sweep share their lists of boards.
  const checked = new Set<unknown>();
  for (const scenario of scenarios) {
    const { game, boards, number } = scenario;
    const engine = engineNamed(gameNamed(game), name);
    if (boards.kind === 'loaded' && checked.size === checked.add(boards.byIndex).size) continue;
    for (const size of boards.kind === 'loaded' ? Object.values(boards.byIndex) : [boards]) {
      const objection = engine.objection?.({ ...workloadOf(scenario, 1), size });
      if (!objection) continue;
      const board = boards.kind === 'loaded' ? `, board ${quoted((size as LoadedBoard).name)}` : '';
      throw new InputError(`the ${name} engine cannot play scenario ${number}${board}: ${objection}`, {
        hint: 'Leave out --engine to get the fastest that fits.',
      });
    }
  }
}

function engineNamed(game: Game, name: string): Engine {
  const engine = game.engines.find((candidate) => candidate.name === name);
  if (engine) return engine;
  throw new InputError(`${game.title} has no ${quoted(name)} engine`, {
    hint: `Its engines are ${listed(
      game.engines.map((known) => known.name),
      'and',
    )}.`,
  });
}
