import type { Game } from '../games/game.js';
import { resolveGame } from '../games/index.js';
import type { Measure } from '../stats/measures.js';
import { memoised } from './memoise.js';
import { merged } from './merged.js';
import { hasChance, measuresOf, type Scenario, scenarioFrom } from './scenario.js';
import { withSetting } from './settings/by-key.js';
import { boardSetKey, type ExperimentSpec } from './spec.js';
import { type Design, designOf } from './sweep-design.js';
import type { Choice } from './sweep-sample.js';

/** An `ExperimentSpec` with what follows from it worked out once. */
export interface Experiment extends Omit<ExperimentSpec, 'game'> {
  readonly game: Game;
  readonly design: Design;
  readonly measures: readonly Measure[];
}

export function experimentFrom(spec: ExperimentSpec): Experiment {
  const game = resolveGame(spec.game);
  return { ...spec, game, design: designOf(spec), measures: measuresOf(game, spec) };
}

export function specOfExperiment(experiment: Experiment): ExperimentSpec {
  const { design, measures, ...spec } = experiment;
  return { ...spec, game: experiment.game.spec };
}

export function hasLoadedBoards({ board }: Pick<Experiment, 'board'>): boolean {
  return board.files !== undefined;
}

/** The experiment that has only this scenario, with its swept values written in. */
export function narrowTo(experiment: Experiment, number: number): Experiment {
  const narrowed = withChoices(experiment, experiment.design.choicesOf(number));
  const unswept = { ...narrowed, sweep: [], sample: undefined };
  return { ...unswept, design: designOf(unswept) };
}

export function scenarioOf(experiment: Experiment, number: number): Scenario {
  const { design, boardSets, game, measures, runs } = experiment;
  const choices = design.choicesOf(number);
  const settings = withChoices(scenarioSettingsOf(experiment), choices);
  const byIndex = hasLoadedBoards(experiment) ? boardSets[boardSetKey(settings.board)] : undefined;
  const swept = choices.map(({ value }) => value);
  const levels = byIndex && { count: byIndex.length, byIndex };
  const scenario = scenarioFrom(merged(settings, { number, swept, runs, levels }), game, measures);
  return Object.assign(scenario, { runs: scenario.boards.pass * (hasChance(scenario) ? runs : 1) });
}

const scenarioSettingsOf = memoised((experiment: Experiment) => {
  const { precision, output, sweep, sample, boardSets, inline, design, measures, game, runs, ...settings } =
    experiment;
  return settings;
});

function withChoices<Settings extends Pick<Experiment, 'species'>>(
  settings: Settings,
  choices: readonly Choice[],
): Settings {
  return choices.reduce((chosen, { key, setting }) => withSetting(chosen, key, setting), settings);
}

export function* scenariosOf(experiment: Experiment): Generator<Scenario> {
  for (let number = 1; number <= experiment.design.count; number++) yield scenarioOf(experiment, number);
}

/** The most runs that the experiment can take. */
export function plannedRuns(experiment: Experiment): number {
  if (!hasLoadedBoards(experiment)) return experiment.runs * experiment.design.count;
  let runs = 0;
  for (const scenario of scenariosOf(experiment)) runs += scenario.runs;
  return runs;
}

/** The seed of the runs that confirm what a search chose: having been picked for its luck, it needs new runs. */
export function confirmingSeed({ seed }: Experiment): string {
  return `${seed}-confirm`;
}
