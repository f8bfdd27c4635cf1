import { statSync } from 'node:fs';
import type { Experiment } from '../../experiment/experiment.js';
import { type ExperimentInput, type LoadedExperiment, loadExperiment } from '../../experiment/load.js';
import { InputError } from '../../input/input-error.js';
import type { PlayOptions } from '../../runner/player.js';
import { runLoaded } from '../../runner/run-experiment.js';
import { significantByHolm } from '../../stats/differences.js';
import { csvLines } from '../../store/csv.js';
import { hashOf } from '../../store/manifest.js';
import { Results } from '../../store/results.js';
import { experimentSettings } from '../../store/settings.js';
import { RESULTS_VERSION } from '../../versions.js';
import { conduct, planStudy, type Studied } from '../study.js';
import { CHANGED_COLUMNS, CHANGED_FILE, type ChangedRun, type Compared, Comparer } from './comparer.js';
import { matchScenarios } from './matching.js';
import { mostTellingFirst } from './phrases.js';
import { COMPARISON_COLUMNS, type ComparisonRow, comparisonCells } from './rows.js';

/** As many as a page can plot. comparison.csv has them all. */
const KEPT_ROWS = 600;

export interface Comparison {
  /** A's swept keys. */
  readonly keys: readonly string[];
  /** The settings in which the two differ. */
  readonly changes: readonly { readonly key: string; readonly a?: string; readonly b?: string }[];
  /** All the rows or, of very many, the findings first. */
  readonly rows: readonly ComparisonRow[];
  readonly rowCount: number;
  readonly findings: number;
  readonly pairedRows: number;
  /** What has no match on the other side. */
  readonly unmatched: Readonly<
    Record<'a' | 'b', { scenarios: readonly number[]; species: readonly string[] }>
  >;
  /** Runs on identical boards, and those of them whose winner changed. */
  readonly sameBoards: number;
  readonly changed: number;
  readonly firstChanged?: ChangedRun;
}

/** Each side is a results folder, or an experiment, which is first played into its own folder. */
export async function compare(
  a: ExperimentInput,
  b: ExperimentInput,
  options: PlayOptions = {},
): Promise<Studied<Comparison> & { readonly sides: Readonly<Record<'a' | 'b', Results>> }> {
  const inputs = [a, b].map((input) =>
    isFolder(input) ? Results.open(input) : loadExperiment(input, options),
  );
  const [first, second] = inputs.map(({ experiment }) => experiment);
  if (first.game !== second.game) {
    throw new InputError(`one side plays ${first.game} and the other ${second.game}`);
  }
  const matching = matchScenarios(first, second);
  if (matching.matches.length === 0) {
    throw new InputError('no scenario of A has the swept values of a scenario of B', {
      hint: 'Give both the same sweep.',
    });
  }
  const only = (own: Experiment, other: Experiment): string[] =>
    own.species.map(({ name }) => name).filter((name) => other.species.every((entry) => entry.name !== name));
  if (only(first, second).length === first.species.length) {
    throw new InputError('the two sides have no species in common');
  }

  const keys = first.sweep.map(({ key }) => key);
  const header = (columns: string[]): string => csvLines([['scenario', ...keys, ...columns]]);
  const [identityA, identityB] = inputs.map(identityOf);
  const plan = planStudy(
    {
      kind: 'compare',
      name: `${identityA.name}-vs-${identityB.name}`,
      experiment: { a: identityA.hash, b: identityB.hash },
      headers: { 'comparison.csv': header(COMPARISON_COLUMNS), [CHANGED_FILE]: header(CHANGED_COLUMNS) },
    },
    options,
  );
  const sides = { a: await resultsOf(inputs[0], options), b: await resultsOf(inputs[1], options) };

  const comparison = await conduct<Compared, Comparison>(plan, options, async (journal, player) => {
    const comparer = new Comparer(sides, journal, options);
    await comparer.compareAll(matching, player);
    const { sameBoards, changed, firstChanged } = comparer.state;
    const verdicts = significantByHolm(comparer.state.rows.map(({ difference }) => difference.pValue));
    const rows = comparer.state.rows.map((row, index) => ({ ...row, significant: verdicts[index] }));
    const answer: Comparison = {
      keys,
      changes: changesBetween(first, second),
      rows: rows.length > KEPT_ROWS ? rows.toSorted(mostTellingFirst).slice(0, KEPT_ROWS) : rows,
      rowCount: rows.length,
      findings: verdicts.filter(Boolean).length,
      pairedRows: rows.filter(({ paired }) => paired).length,
      unmatched: {
        a: { scenarios: matching.onlyA, species: only(first, second) },
        b: { scenarios: matching.onlyB, species: only(second, first) },
      },
      sameBoards,
      changed,
      firstChanged,
    };
    return { answer, texts: { 'comparison.csv': csvLines(rows.map(comparisonCells)) } };
  });
  return { ...comparison, sides };
}

function isFolder(input: ExperimentInput): input is string {
  return typeof input === 'string' && statSync(input, { throwIfNoEntry: false })?.isDirectory() === true;
}

function identityOf(input: Results | LoadedExperiment): { name: string; hash: string } {
  if (input instanceof Results) return input.manifest;
  return {
    name: input.name,
    hash: hashOf({ results_version: RESULTS_VERSION, kind: 'run', experiment: input.experiment }),
  };
}

async function resultsOf(input: Results | LoadedExperiment, options: PlayOptions): Promise<Results> {
  return input instanceof Results
    ? input
    : (await runLoaded(input, { ...options, out: undefined, overwrite: false })).results;
}

function changesBetween(first: Experiment, second: Experiment): Comparison['changes'] {
  const [a, b] = [first, second].map(experimentSettings);
  return Object.keys({ ...a, ...b }).flatMap((key) =>
    a[key] === b[key] ? [] : [{ key, a: a[key], b: b[key] }],
  );
}
