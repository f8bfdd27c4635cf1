import type { Scenario } from '../experiment/scenario.js';
import { type ChoiceCounts, numberIn, pickRate, withinLimits } from '../stats/choices.js';
import { type Estimate, wilsonInterval } from '../stats/intervals.js';
import { type Cell, estimateCells, estimateColumns } from './csv.js';

export const CHOICE_COLUMNS = [
  'side',
  'choice',
  'option',
  'offered',
  'taken',
  ...estimateColumns('pick_rate'),
  'runs',
  ...estimateColumns('win_rate'),
];

/** One option of a named choice, named as the columns of choices.csv are. */
export interface ChoiceSummary {
  readonly side: string;
  readonly choice: string;
  readonly option: string;
  readonly offered: number;
  readonly taken: number;
  readonly pick_rate: Estimate;
  /** Those in which it was taken. */
  readonly runs: number;
  /** The side's, in those runs. */
  readonly win_rate: Estimate;
}

export function choiceSummaries({ species }: Scenario, choices: ChoiceCounts | undefined): ChoiceSummary[] {
  return withinLimits(choices?.options ?? []).map((counts) => {
    const { side, choice, option, offered, taken, runs, wins } = counts;
    return {
      side: species[side].name,
      choice,
      option,
      offered,
      taken,
      pick_rate: pickRate(counts),
      runs,
      win_rate: wilsonInterval(wins, runs),
    };
  });
}

export function choiceRows(scenario: Scenario, choices: ChoiceCounts | undefined): Cell[][] {
  return choiceSummaries(scenario, choices).map(
    ({ side, choice, option, offered, taken, pick_rate, runs, win_rate }) => [
      side,
      choice,
      numberIn(option) ?? option,
      offered,
      taken,
      ...estimateCells(pick_rate),
      runs,
      ...estimateCells(win_rate),
    ],
  );
}
