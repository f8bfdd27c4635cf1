import { type Experiment, specOfExperiment } from '../experiment/experiment.js';
import { codeIn } from '../experiment/user-modules.js';
import { shellWord } from '../input/words.js';

/** What to type to watch a run of a results folder. */
export function replayCommand(folder: string, experiment: Experiment, scenario: number, run: number): string {
  return [
    `formicary replay ${shellWord(folder)} ${run}`,
    ...(experiment.design.count > 1 ? [`--scenario ${scenario}`] : []),
    ...(codeIn(specOfExperiment(experiment)).length > 0 ? ['--allow-code'] : []),
  ].join(' ');
}

/** The same for a duel of `tournament` or `evolve`, in the results folder. */
export function duelReplayCommand(scenario: number, run: number, hasCode = false): string {
  return `formicary replay . ${run} --scenario ${scenario}${hasCode ? ' --allow-code' : ''}`;
}
