import { type Experiment, scenariosOf } from '../../experiment/experiment.js';
import { figureKey } from '../../experiment/figure-names.js';
import { isExact } from '../../experiment/scenario.js';
import type { Design } from '../../experiment/sweep-design.js';
import { namedScenarios } from '../../input/words.js';
import { quotient } from '../../stats/exact-sum.js';
import { FOLDS, noiseIn } from '../../stats/folds.js';
import { exactly } from '../../stats/intervals.js';
import { estimatedFigures, type Figure } from '../../stats/measures.js';
import { Indices, type Surface } from '../../stats/sobol.js';
import type { Tally } from '../../stats/tally.js';
import { sumsOf } from '../../stats/totals.js';
import {
  type Estimator,
  gridEstimator,
  sampleEstimator,
  type VariancePart,
} from '../../stats/variance-components.js';
import type { Effect, EffectFinding, Effects } from '../../store/effects-files.js';

/** The records are read again for each group of figures whose surfaces fit in this much. */
const SURFACE_BYTES = 100_000_000;

/** The noise of a scenario with one fold cannot be taken out. In this share of them, it makes little difference. */
const MOST_LEFT_NOISY = 0.02;

/** Interactions are looked for among this many keys: those that do most in combination with any other. */
const PAIRED_KEYS = 4;

/** A figure in every scenario, as it is read. */
interface Reading {
  readonly figure: Figure;
  /** Its place in a fold. */
  readonly place: number;
  readonly means: Float64Array;
  readonly noise: Float64Array[];
  readonly unknownIn: number[];
  leftNoisy: number;
}

/** How much each key of a sweep matters to each figure. `tallies` has every scenario's, and is read several times. */
export async function effectsOf(experiment: Experiment, tallies: AsyncIterable<Tally>): Promise<Effects> {
  const { design, measures, species } = experiment;
  const estimator = estimatorFor(design);
  const exact = Array.from(scenariosOf(experiment), isExact);
  const figures = [...estimatedFigures(measures, species.length).entries()];
  const atATime = Math.ceil(SURFACE_BYTES / (design.count * (FOLDS + 1) * Float64Array.BYTES_PER_ELEMENT));
  const [effects, findings]: [Effect[], EffectFinding[]] = [[], []];
  while (figures.length > 0) {
    const { readings, folds } = await read(tallies, figures.splice(0, atATime), exact);
    for (const reading of readings) {
      const measure = figureKey(experiment, reading.figure);
      const indices = new Indices(estimator, surfaceOf(reading, folds));
      const reason =
        obstacleIn(reading, folds) ?? (indices.varies ? null : 'it varies too little to tell from chance');
      const rows = design.factors.map(({ key }, factor) => ({
        measure,
        key,
        ...(reason ? { alone: exactly(null), total: exactly(null) } : sharesOf(indices, factor)),
        reason,
      }));
      effects.push(...rows);
      if (!reason)
        findings.push({ measure, top_keys: topKeys(rows, indices), interaction: interaction(rows, indices) });
    }
  }
  return { effects, effect_findings: findings };
}

/** In units of its largest mean. The intervals take eighth powers, which those of a very small or large measure would not survive. */
function surfaceOf({ means, noise }: Reading, folds: number | undefined): Surface {
  const unit = means.reduce((most, mean) => Math.max(most, Math.abs(mean)), 0) || 1;
  const scaled = (values: Float64Array): Float64Array => values.map((value) => value / unit);
  return { means: scaled(means), noise: noise.slice(0, folds).map(scaled) };
}

function estimatorFor({ blocks, dimensions }: Design): Estimator {
  return blocks ? sampleEstimator(blocks) : gridEstimator(dimensions.map(({ values }) => values.length));
}

/** `folds` is how many of them have runs, or undefined if a sampled scenario has not kept them. */
async function read(
  tallies: AsyncIterable<Tally>,
  figures: readonly [place: number, Figure][],
  exact: readonly boolean[],
): Promise<{ readings: Reading[]; folds: number | undefined }> {
  const column = (): Float64Array => new Float64Array(exact.length);
  const readings = figures.map(
    ([place, figure]): Reading => ({
      figure,
      place,
      means: column(),
      noise: Array.from({ length: FOLDS }, column),
      unknownIn: [],
      leftNoisy: 0,
    }),
  );
  let [index, usedFolds, isKept] = [0, 0, true];
  for await (const tally of tallies) {
    const { totals, folds = [] } = tally;
    if (!exact[index]) {
      isKept &&= folds.length > 0;
      usedFolds = Math.max(usedFolds, folds.filter((fold) => fold.length > 0).length);
    }
    for (const reading of readings) {
      const { size, sum } = sumsOf(totals, reading.figure);
      if (size === 0) reading.unknownIn.push(index + 1);
      else reading.means[index] = quotient(sum, size);
      const errors = exact[index] ? [] : noiseIn(folds, reading.place);
      if (!errors) reading.leftNoisy++;
      for (const [fold, error] of (errors ?? []).entries()) reading.noise[fold][index] = error;
    }
    index++;
  }
  return { readings, folds: isKept ? usedFolds : undefined };
}

function obstacleIn({ means, unknownIn, leftNoisy }: Reading, folds: number | undefined): string | undefined {
  if (unknownIn.length === means.length) return 'it is unknown in every scenario';
  if (unknownIn.length > 0) return `it is unknown in ${namedScenarios(unknownIn)}`;
  if (folds === undefined)
    return 'the folder was begun by a version that kept too little; run it again with --overwrite';
  if (folds === 1) return 'telling an effect from noise takes at least two runs';
  if (leftNoisy > MOST_LEFT_NOISY * means.length)
    return 'it is known in too few runs to tell an effect from noise';
  return means.every((mean) => mean === means[0]) ? 'it is the same in every scenario' : undefined;
}

/** Each is estimated by itself, so chance could put what a key does alone above its total. */
function sharesOf(indices: Indices, factor: number): Pick<Effect, 'alone' | 'total'> {
  const [alone, total] = [indices.shareOf({ is: 'alone', factor }), indices.shareOf({ is: 'total', factor })];
  const value = Math.min(alone.value, total.value);
  return { alone: { ...alone, value, low: Math.min(alone.low, value) }, total };
}

function topKeys(rows: readonly Effect[], indices: Indices): string[] {
  const order = [...rows.keys()].sort((a, b) => (rows[b].total.value ?? 0) - (rows[a].total.value ?? 0));
  const totalOf = (factor: number): VariancePart => ({ is: 'total', factor });
  return order
    .filter((factor) => !indices.exceeds(totalOf(order[0]), totalOf(factor), rows.length))
    .map((factor) => rows[factor].key);
}

function interaction(rows: readonly Effect[], indices: Indices): EffectFinding['interaction'] {
  const shared = rows.map(({ alone, total }) => (total.value ?? 0) - (alone.value ?? 0));
  const candidates = [...rows.keys()]
    .sort((a, b) => shared[b] - shared[a])
    .slice(0, PAIRED_KEYS)
    .sort((a, b) => a - b);
  const comparisons = (rows.length * (rows.length - 1)) / 2;
  const [strongest] = candidates
    .flatMap((first, at) =>
      candidates.slice(at + 1).map((second) => ({ is: 'pair', factors: [first, second] }) as const),
    )
    .map((part) => ({ part, ...indices.shareOf(part, comparisons) }))
    .filter(({ low }) => low > 0)
    .sort((a, b) => b.value - a.value);
  if (!strongest) return null;
  return {
    keys: strongest.part.factors.map((factor) => rows[factor].key),
    share: indices.shareOf(strongest.part),
  };
}
