// Format 2 rounded every value of a user's measure to six decimals, and summed them as whole millionths.
import type { Experiment } from '../../experiment/experiment.js';
import { type ExactSum, exactSumOf } from '../../stats/exact-sum.js';
import { estimatedFigures, isBuiltIn, type Measure } from '../../stats/measures.js';
import type { Sums } from '../../stats/sums.js';
import type { Tally } from '../../stats/tally.js';
import type { Totals } from '../../stats/totals.js';

const DECIMALS = 6;
const MILLIONTHS = 1e6;

/** So that a run that is played again gives the row that the folder has. */
export function withSixDecimals(experiment: Experiment): Experiment {
  const asStored = (measure: Measure): Measure => ({
    ...measure,
    valueIn: ({ measures }, slot) => Math.round(measures[measure.name][slot] * MILLIONTHS) / MILLIONTHS + 0,
  });
  return {
    ...experiment,
    measures: experiment.measures.map((measure) => (isScaled(measure) ? asStored(measure) : measure)),
  };
}

/** A record or a tally. */
export function fromFormat2<Kept extends Tally>(tally: Kept, { measures, species }: Experiment): Kept {
  const figures = estimatedFigures(measures, species.length);
  const upgradeTotals = ({ runs, sums }: Totals): Totals => ({
    runs,
    sums: Object.fromEntries(
      measures.map((measure) => [
        measure.name,
        sums[measure.name].map((each) => upgradeSums(each, isScaled(measure))),
      ]),
    ),
  });
  return {
    ...tally,
    totals: upgradeTotals(tally.totals),
    folds: tally.folds?.map((fold) =>
      fold.map((term, at) =>
        at % 2 === 1 && isScaled(figures[(at - 1) / 2].measure) ? unscaled(term, 1) : term,
      ),
    ),
    boards: Object.fromEntries(
      Object.entries(tally.boards).map(([index, totals]) => [index, upgradeTotals(totals)]),
    ),
  };
}

function isScaled({ name, kind }: Measure): boolean {
  return kind === 'mean' && !isBuiltIn(name);
}

/** A spread also counted the values that were not 0. */
function upgradeSums({ size, sum, spread }: Sums, inMillionths: boolean): Sums {
  if (!spread) return { size, sum };
  const { squares, cubes, min, max } = spread;
  if (!inMillionths) return { size, sum, spread: { squares, cubes, min, max } };
  return {
    size,
    sum: unscaled(sum, 1),
    spread: {
      squares: unscaled(squares, 2),
      cubes: unscaled(cubes as ExactSum, 3),
      min: (min as number) / MILLIONTHS,
      max: (max as number) / MILLIONTHS,
    },
  };
}

function unscaled(sum: ExactSum, power: number): ExactSum {
  return exactSumOf(BigInt(sum), power * DECIMALS);
}
