// What the sentences about one scenario and about a sweep share.

import type { Experiment } from '../../experiment/experiment.js';
import type { Estimate } from '../../stats/intervals.js';
import { LEAD_RATE, type Measure } from '../../stats/measures.js';
import { describeValues, doing } from '../labels.js';
import { roundly } from '../numbers.js';
import type { Sentence } from '../study.js';

/** With more keys than this, a scenario goes by its number. */
const NAMED_KEYS = 3;

/** From this share on, games without a winner change what a figure means. */
export const NOTABLE_SHARE = 0.1;

/** Such as "when beetles starve after 4 turns". */
export function placeOf(experiment: Experiment, scenario: number): string {
  return experiment.sweep.length > NAMED_KEYS
    ? `in scenario ${scenario}`
    : `when ${settingsOf(experiment, scenario)}`;
}

/** Of a scenario that `placeOf` only numbers. */
export function settingsLeftOut(experiment: Experiment, scenario: number): Sentence {
  return (
    experiment.sweep.length > NAMED_KEYS && `In scenario ${scenario}, ${settingsOf(experiment, scenario)}.`
  );
}

export function settingsOf({ game, design }: Experiment, scenario: number): string {
  const choices = design.choicesOf(scenario);
  return describeValues(
    game,
    choices.map(({ key }) => key),
    choices.map(({ value }) => value),
  );
}

/** Such as "ants win 52% (51–53%)", which "of games" can follow. */
export function taking(species: string, measure: Measure, share: Estimate, withBounds = true): string {
  const verb = measure === LEAD_RATE ? `${doing(species, 'end')} ahead in` : doing(species, 'win');
  return `${verb} ${roundly('rate', share, withBounds)}`;
}

/** Such as "end with no winner". */
export function beingUndecided(turns: string | false): string {
  return turns ? `are undecided after ${turns}` : 'end with no winner';
}
