import { levelIndexOf, levelOf } from '../../experiment/boards/loaded-levels.js';
import {
  hasCode,
  type Scenario,
  scenarioFrom,
  specOfScenario,
  workloadOf,
} from '../../experiment/scenario.js';
import type { ScenarioSpec } from '../../experiment/spec.js';
import { withoutBundles } from '../../experiment/user-modules.js';
import { resolveGame } from '../../games/index.js';
import type { RunToWatch } from '../../runner/capture-frames.js';
import { MOST_SQUARES, type StoredFrames } from '../../store/frames/packing.js';

/** One run, to be shown on a page. */
export interface Watchable extends RunToWatch {
  readonly title: string;
  /** Which of the page's scenarios it is from, in words. */
  readonly context?: string;
  /** Its number, if it stands for a level. The page's address names it by that. */
  readonly level?: number;
  /** The name under which its board can be saved alone. */
  readonly boardFile?: string;
  /** What to type in the results folder to replay it. */
  readonly command?: string;
  /** Where it `needsStoredFrames`. */
  readonly stored?: StoredFrames;
}

/** Games as JSON, each with the index of its scenario. */
export interface EmbeddedGames {
  readonly scenarios: readonly ScenarioSpec[];
  readonly games: readonly (Omit<Watchable, 'scenario'> & { readonly scenario: number })[];
}

/** Going back a turn plays the game again from its start. */
const MOST_NANOSECONDS = 2e9;

/** A page runs no code of a user's, and cannot play a program that it does not hold. */
export function needsStoredFrames(scenario: Scenario): boolean {
  return hasCode(scenario) || scenario.species.some(({ programFile }) => programFile !== undefined);
}

/** Whether the page has all that the game needs, and a browser can play and draw it without stalling. */
export function canWatch({
  scenario,
  run,
  stored,
  turns = scenario.turns,
}: Omit<Watchable, 'title'>): boolean {
  if (scenario.levels && !levelOf(scenario.levels, run)?.text) return false;
  if (needsStoredFrames(scenario)) return stored !== undefined;
  const workload = workloadOf(scenario, run);
  return (
    workload.size.rows * workload.size.columns <= MOST_SQUARES &&
    scenario.game.viewer.nanosecondsPerTurn(workload) * turns <= MOST_NANOSECONDS
  );
}

export function embedGames(games: readonly Watchable[]): EmbeddedGames {
  const scenarios = [...new Set(games.map(({ scenario }) => scenario))];
  const runsOf = (scenario: Scenario): number[] =>
    games.filter((game) => game.scenario === scenario && canWatch(game)).map(({ run }) => run);
  return {
    scenarios: scenarios.map((scenario) => specFor(scenario, runsOf(scenario))),
    games: games.map((game) => ({ ...game, scenario: scenarios.indexOf(game.scenario) })),
  };
}

export function embeddedGames({ scenarios, games }: EmbeddedGames): Watchable[] {
  const open = scenarios.map((spec) => scenarioFrom(spec, resolveGame(spec.game)));
  return games.map((game) => ({ ...game, scenario: open[game.scenario] }));
}

/** With no code, and only the boards of these runs. */
export function specFor(scenario: Scenario, runs: readonly number[]): ScenarioSpec {
  const spec = withoutBundles(specOfScenario(scenario));
  const { levels } = spec;
  if (!levels) return spec;
  const byIndex = Object.fromEntries(runs.map((run) => [levelIndexOf(levels, run), levelOf(levels, run)]));
  return { ...spec, levels: { ...levels, byIndex } };
}
