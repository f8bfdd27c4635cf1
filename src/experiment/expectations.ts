import { posix } from 'node:path';
import { InputError } from '../input/input-error.js';
import { likelyMeant } from '../input/spelling.js';
import { quoted } from '../input/words.js';
import { TURNS_MEAN, usersMeasuresIn } from '../stats/measures.js';
import { addSums, type Sums } from '../stats/sums.js';
import type { Tally } from '../stats/tally.js';
import { sumsOf, type Totals } from '../stats/totals.js';
import type { Context } from './context.js';
import { onLevel } from './estimates.js';
import { type Experiment, hasLoadedBoards } from './experiment.js';
import { figureKeyText, figureNamed, readFigureName, readValue } from './figure-names.js';
import { canBeWon } from './headline.js';
import { boardsMatching } from './level-patterns.js';
import type { Scenario } from './scenario.js';
import type { Expectation, FigureKey } from './spec.js';

/** An expectation, with the runs that it speaks of. For one board's, `level` is that board's name. */
export interface Applied {
  readonly expectation: Expectation;
  readonly scenario: Scenario;
  readonly totals: Totals;
}

export function readExpectations({ source, settings }: Context, experiment: Experiment): Expectation[] {
  return Object.entries(settings.expect ?? {}).map(([key, bounds]) => {
    try {
      const name = readKey(key, experiment);
      const { measure } = figureNamed(experiment, name);
      const [min, max] = [bounds.min, bounds.max].map((bound) =>
        bound === undefined ? undefined : readValue(measure, bound),
      );
      if (min === undefined && max === undefined) {
        throw new InputError(`${quoted(key)} needs a min, a max or both`);
      }
      if ((min ?? -Infinity) > (max ?? Infinity))
        throw new InputError(`${quoted(key)} has a min above its max`);
      return { ...name, min, max };
    } catch (error) {
      throw error instanceof InputError ? source.error(['expect', key], error.problem, error.hint) : error;
    }
  });
}

/** The experiment's `headline`, or else the game's. A game that nobody can win leads with its first measure. */
export function readHeadline({ source, settings }: Context, experiment: Experiment): FigureKey | undefined {
  const { game, species, measures } = experiment;
  const key = settings.headline ?? game.headline;
  if (key === undefined) {
    const [first = species.length === 0 ? TURNS_MEAN : undefined] = usersMeasuresIn(measures);
    return first && !canBeWon(experiment) ? { measure: first.name } : undefined;
  }
  try {
    return readKey(key.trim(), experiment);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const [problem, { hint }] = [`the headline ${error.problem}`, error];
    throw settings.headline === undefined
      ? new InputError(problem, { file: game.code?.file, hint })
      : source.error(['headline'], problem, hint);
  }
}

/** Gives a tally the sums of the measure that `withHeadlineMeasure` adds. */
export function withHeadlineSums<Kept extends Tally>(
  scenario: Scenario,
  tally: Kept,
  headline: FigureKey | undefined,
): Kept {
  if (headline?.level === undefined) return tally;
  const matching = new Set(boardsMatching(headline.level, Object.values(scenario.levels?.byIndex ?? {})));
  const [name, figure] = [figureKeyText(headline), figureNamed(scenario, headline)];
  const withSums = ({ runs, sums }: Totals, added: Sums): Totals => ({
    runs,
    sums: { ...sums, [name]: [added] },
  });
  const all = Object.values(tally.boards);
  const added = all.map((totals, index) =>
    matching.has(index) ? sumsOf(totals, figure) : { size: 0, sum: 0 },
  );
  return {
    ...tally,
    totals: withSums(tally.totals, added.reduce(addSums)),
    boards: all.map((totals, index) => withSums(totals, added[index])),
  };
}

/** One without `@LEVEL` speaks of all the scenario's runs, and one with it of each such board's. */
export function appliedTo(
  scenario: Scenario,
  tally: Pick<Tally, 'totals' | 'boards'>,
  expectations: readonly Expectation[],
): Applied[] {
  const boards = Object.values(scenario.levels?.byIndex ?? {});
  return expectations.flatMap((expectation) =>
    expectation.level === undefined
      ? { expectation, scenario, totals: tally.totals }
      : boardsMatching(expectation.level, boards).map((index) => ({
          expectation: { ...expectation, level: boards[index].name },
          scenario: onLevel(scenario, index),
          totals: tally.boards[index],
        })),
  );
}

function readKey(key: string, experiment: Experiment): FigureKey {
  // A species' name may have an @ of its own.
  const owner = experiment.species.find(({ name }) => key.startsWith(`${name}.`));
  const at = key.indexOf('@', owner?.name.length);
  if (at < 0) return readFigureName(key, experiment);
  const [name, level] = [readFigureName(key.slice(0, at).trim(), experiment), key.slice(at + 1).trim()];
  if (!hasLoadedBoards(experiment)) {
    throw new InputError(`${quoted(`@${level}`)} is for loaded boards, and these are generated`);
  }
  const sets = Object.values(experiment.boardSets);
  if (sets.some((boards) => boardsMatching(level, boards).length > 0)) return { ...name, level };
  const names = sets.flat().map((board) => board.name);
  const meant = likelyMeant(level, names) ?? names.find((known) => posix.basename(known).includes(level));
  throw new InputError(
    `${quoted(`@${level}`)} matches no board${meant ? `; did you mean ${quoted(meant)}?` : ''}`,
    {
      hint: `Give a board's name, such as ${quoted(names[0])}, or a pattern, such as \`*\` for every board.`,
    },
  );
}
