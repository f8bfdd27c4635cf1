import { statSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import type { Experiment } from '../experiment/experiment.js';
import { type ExperimentInput, type LoadedExperiment, loadExperiment } from '../experiment/load.js';
import { InputError } from '../input/input-error.js';
import { threadCount } from '../runner/pool.js';
import { ChangedFile } from '../store/checksum.js';
import { inspectFolder, planFolder } from '../store/folder-plan.js';
import type { Manifest } from '../store/manifest.js';
import { Results } from '../store/results.js';
import { type Comparison, comparisonJob, comparisonStudy } from '../studies/compare/compare.js';
import { matchScenarios, type Sides } from '../studies/compare/match-scenarios.js';
import { runStudy } from '../studies/run/run.js';
import type { PlayOptions } from './options.js';
import { answerOf, perform, planStudy, type Studied } from './perform-study.js';
import { runLoaded } from './run.js';

export interface CompareOptions extends PlayOptions {
  /** Lets the code in a results folder run, which pairing needs if a side has no runs.csv. */
  readonly allowCode?: boolean;
}

/** A side that has passed its checks, and may still have to be played. */
interface Side {
  readonly experiment: Experiment;
  readonly manifest: Manifest;
  readonly inputs: readonly string[];
  results(): Promise<Results>;
}

/** Compares two finished folders, and writes no page. */
export async function compareResults(
  sides: Sides<Results>,
  names: Sides<string>,
  options: PlayOptions,
): Promise<Comparison> {
  const matching = matchScenarios(sides.a.experiment, sides.b.experiment);
  const job = comparisonJob(sides, names, [sides.a.folder, sides.b.folder]);
  const study = await comparisonStudy({ job, names, matching }, sides, options.signal);
  return (await perform(study, options, { hasPage: false })).answer as Comparison;
}

/** Each side is a results folder, or an experiment, which is first played into its own folder. */
export async function compare(
  a: ExperimentInput,
  b: ExperimentInput,
  options: CompareOptions = {},
): Promise<Studied<Comparison> & { readonly sides: Sides<Results> }> {
  threadCount(options.workers);
  const [first, second] = [await openSide(a, options), await openSide(b, options)];
  const matching = matchScenarios(first.experiment, second.experiment);
  const names = sideNames({
    a: { name: first.manifest.name, path: pathOf(a) },
    b: { name: second.manifest.name, path: pathOf(b) },
  });
  const job = comparisonJob({ a: first, b: second }, names, [...first.inputs, ...second.inputs]);
  inspectFolder(planFolder(job, options));
  const sides = { a: await first.results(), b: await second.results() };
  const study = await comparisonStudy({ job, names, matching }, sides, options.signal);
  return { ...(await answerOf(study, options)), sides };
}

function pathOf(input: ExperimentInput): string | undefined {
  return typeof input === 'string' ? input : undefined;
}

async function openSide(input: ExperimentInput, options: CompareOptions): Promise<Side> {
  if (typeof input === 'string' && statSync(input, { throwIfNoEntry: false })?.isDirectory()) {
    const results = Results.open(input, options);
    const { experiment, manifest } = results;
    return { experiment, manifest, inputs: [input], results: async () => results };
  }
  const loaded = await loadExperiment(input, { onWarning: options.onWarning });
  const own = { ...options, out: undefined, overwrite: false };
  const { plan } = await planStudy(runStudy(loaded), own);
  return {
    experiment: loaded.experiment,
    manifest: plan.manifest,
    inputs: [...loaded.inputs, plan.folder],
    results: () => playSide(loaded, own),
  };
}

/** `overwrite` is for the comparison's folder, so the usual remedy for a changed file would not mend a side's. */
async function playSide(loaded: LoadedExperiment, options: PlayOptions): Promise<Results> {
  try {
    return (await runLoaded(loaded, options)).results;
  } catch (error) {
    if (!(error instanceof ChangedFile)) throw error;
    throw new InputError(error.problem, {
      ...error.place,
      hint: 'Put the original back if you have it. Otherwise move its folder away, and compare again: that side is then played anew.',
    });
  }
}

/** The experiments' own names or, if those are equal, the shortest ends of their paths that differ. */
function sideNames({ a, b }: Sides<{ readonly name: string; readonly path?: string }>): Sides<string> {
  if (a.name !== b.name) return { a: a.name, b: b.name };
  if (a.path === undefined || b.path === undefined) return { a: 'A', b: 'B' };
  const [first, second] = [a.path, b.path].map((path) => resolve(path).split(sep).filter(Boolean));
  for (let steps = 1; steps <= Math.max(first.length, second.length); steps++) {
    const [endA, endB] = [first, second].map((path) => path.slice(-steps).join('/'));
    if (endA !== endB) return { a: endA, b: endB };
  }
  return { a: a.name, b: b.name };
}
