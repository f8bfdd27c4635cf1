// A row for each loaded board.
import { estimateIn, onLevel } from '../experiment/estimates.js';
import { type Experiment, scenarioOf } from '../experiment/experiment.js';
import { figureKey, figureNamed } from '../experiment/figure-names.js';
import { capitalised } from '../input/words.js';
import { leadingFigure } from '../stats/leading-figure.js';
import { figuresOf, isBuiltIn, overAllRuns, TURNS_MEAN } from '../stats/measures.js';
import type { RunAnswer } from '../studies/run/answer.js';
import type { Ladder } from '../studies/run/ladder.js';
import { subjectOf } from '../wording/labels.js';
import { levelLabels } from '../wording/run/ladder.js';
import { figureCell, shortTable } from './table.js';

/** With more, a column for each would not fit a terminal. */
export const MAX_SPECIES_COLUMNS = 4;
const LEVELS_ON_SCREEN = 8;

export function fileByLevel({ balance }: RunAnswer): string {
  return balance.isHeadline && !isBuiltIn(balance.basis) ? 'board_measures.csv' : 'boards.csv';
}

/** Level against player for a ladder, and the leading figure by level for a single scenario. */
export function levelTables(experiment: Experiment, answer: RunAnswer): string[] {
  const { ladder, firstScenarios, balance } = answer;
  const rest = `in ${fileByLevel(answer)}`;
  if (ladder) return ladder.levels.length > 1 ? [ladderTable(experiment, ladder, rest)] : [];
  const [{ levels }] = firstScenarios;
  if (levels.length < 2) return [];
  const scenario = scenarioOf(experiment, 1);
  const leading = leadingFigure(experiment.measures, balance);
  const all = figuresOf(overAllRuns(leading.measure), experiment.species.length);
  const figures = [
    ...(leading.isHeadline || all.length > MAX_SPECIES_COLUMNS ? [leading] : all),
    ...(leading.measure === TURNS_MEAN ? [] : figuresOf(TURNS_MEAN, 0)),
  ];
  const rows = levels.map((totals, index) => {
    const level = onLevel(scenario, index);
    const cells = figures.map((figure) => figureCell(figure.measure.kind, estimateIn(level, totals, figure)));
    return [level.levels?.byIndex[0].name ?? '', ...cells];
  });
  const heading = ['level', ...figures.map((figure) => figureKey(experiment, figure))];
  return [shortTable([heading, ...rows], rest, LEVELS_ON_SCREEN)];
}

function ladderTable(experiment: Experiment, ladder: Ladder, rest: string): string {
  const { players, levels, rows, trend } = ladder;
  const figure = figureNamed(experiment, trend);
  const body = levelLabels(experiment, ladder).map((label, row) => [
    label,
    ...levels[row].figures.map((estimate) => figureCell(figure.measure.kind, estimate)),
  ]);
  const lines = [
    `${capitalised(subjectOf(experiment, figure))}, by level and player:`,
    shortTable([['level', ...players], ...body], rest, LEVELS_ON_SCREEN),
    rows > levels.length && `Later levels are only ${rest}.`,
  ];
  return lines.filter(Boolean).join('\n');
}
