import type { Engine, Game, Workload } from '../games/game.js';
import { InputError } from '../input/input-error.js';
import { listed, quoted } from '../input/words.js';
import type { Scenario } from './scenario.js';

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
  for (const scenario of scenarios) {
    const { game, boards, number, turns, until } = scenario;
    const engine = engineNamed(game, name);
    for (const size of boards.shapes()) {
      const objection = engine.objection?.({
        setup: scenario,
        size,
        creatures: size.creatures,
        turns,
        until,
      });
      if (!objection) continue;
      const board = size.name === undefined ? '' : `, board ${quoted(size.name)}`;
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
