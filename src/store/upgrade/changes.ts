// What each results version changed, and so which old folders can stand for today's.
import { codeIn } from '../../experiment/user-modules.js';
import { InputError } from '../../input/input-error.js';
import { visible } from '../../input/words.js';
import { RESULTS_VERSION } from '../../versions.js';
import type { Manifest } from '../manifest.js';

/** From this results version on, a job that it affects may play other runs or give another answer. */
interface ResultsChange {
  readonly version: number;
  /** Whether it is in the runs themselves, and not in which are played or what is made of them. */
  readonly isInRuns?: boolean;
  readonly reason: string;
  affects(manifest: Manifest): boolean;
}

/** The parts of the settings of `tune` and `levels` that matter here. */
interface SearchSettings {
  readonly targets?: readonly { readonly kind?: string }[];
  readonly kind?: string;
  readonly where?: string;
}

const POWER_OR_LOGARITHM = /\^|\blog(2|10)?\s*\(/;
/** Without any of these, or a power or a logarithm, a formula's values are whole. */
const FRACTION = /\/|sqrt|\.\d|[\d.]e-/i;

const CHANGES: readonly ResultsChange[] = [
  {
    version: 2,
    reason: '`precision` waits for more rates',
    affects: ({ kind, experiment }) => kind === 'run' && experiment?.precision !== null,
  },
  { version: 2, reason: '`tune` searches in another way', affects: ({ kind }) => kind === 'tune' },
  {
    version: 3,
    isInRuns: true,
    reason:
      "users' code can play differently, with portable mathematics and small changes to `each` and `at`",
    affects: ({ experiment }) => experiment !== undefined && codeIn(experiment).length > 0,
  },
  {
    version: 3,
    isInRuns: true,
    reason: 'powers and logarithms can differ in their last digits',
    affects: ({ experiment, study }) =>
      [
        (study as SearchSettings)?.where ?? '',
        ...(experiment?.formulas ?? []).map(({ expression }) => expression),
      ].some((expression) => POWER_OR_LOGARITHM.test(expression)),
  },
  {
    version: 3,
    isInRuns: true,
    reason: "a measure's values below 0.001 keep more digits",
    affects: ({ experiment }) =>
      (experiment?.formulas ?? []).some(
        ({ kind, expression }) => kind === 'mean' && FRACTION.test(expression),
      ),
  },
  {
    version: 3,
    reason: 'verdicts on means allow for runs that have not come up',
    // An unfinished comparison has no verdicts yet, and starts again.
    affects: ({ kind, study, complete }) =>
      (kind === 'compare' && complete) ||
      [study as SearchSettings, ...((study as SearchSettings)?.targets ?? [])].some(
        (aim) => aim?.kind === 'mean',
      ),
  },
];

/** The earliest results version in which the folder's job would have played the same runs. */
export function runsVersionOf(manifest: Manifest): number {
  const made = CHANGES.filter(
    ({ version, affects }) => version <= manifest.results_version && affects(manifest),
  );
  return Math.max(1, ...made.map(({ version }) => version));
}

/** Why the same run could have come out differently in two folders, by their versions alone. */
export function whyRunsMayDiffer(a: Manifest, b: Manifest): string | undefined {
  const [older, newer] = a.results_version < b.results_version ? [a, b] : [b, a];
  return changesSince(older).find(({ version, isInRuns }) => isInRuns && version <= newer.results_version)
    ?.reason;
}

/** Why one of the folder's runs could come out differently today, by its version alone. */
export function whyReplayMayDiffer(manifest: Manifest): string | undefined {
  const change = changesSince(manifest).find(({ isInRuns }) => isInRuns);
  return (
    change &&
    `Formicary ${visible(manifest.product_version)} played it, and since then ${change.reason}; see the changelog. ` +
      'Replay it with that version, or play the experiment again.'
  );
}

/** Why the folder's results cannot stand for those that its job gives today, if they cannot. */
export function whyOutdated(manifest: Manifest): string | undefined {
  const version = manifest.results_version;
  if (version > RESULTS_VERSION)
    return `holds results of version ${version}, and this Formicary gives version ${RESULTS_VERSION}`;
  const [change] = changesSince(manifest);
  return change && `holds results of version ${version}, and in version ${RESULTS_VERSION} ${change.reason}`;
}

export function checkReusable(folder: string, manifest: Manifest): void {
  const problem =
    manifest.format_version === 1
      ? 'is in format 1, which does not keep all that reuse needs'
      : whyOutdated(manifest);
  if (!problem) return;
  throw new InputError(problem, {
    file: folder,
    hint: 'Leave out --reuse. The new results can be reused in their turn.',
  });
}

/** For a finished folder that stands for today's job, but whose files today's job would write otherwise. */
export function noteOnOldFiles({ kind, results_version, product_version }: Manifest): string | undefined {
  if (kind !== 'run' || results_version >= 3) return undefined;
  return (
    `its CSV files keep the intervals of means that Formicary ${visible(product_version)} gave, which can be too narrow. ` +
    'Every other figure and verdict is worked out anew from its runs, and --overwrite renews the files too.'
  );
}

function changesSince(manifest: Manifest): ResultsChange[] {
  return CHANGES.filter(({ version, affects }) => version > manifest.results_version && affects(manifest));
}
