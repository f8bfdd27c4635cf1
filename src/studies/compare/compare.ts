import { type Experiment, scenarioOf } from '../../experiment/experiment.js';
import { sharedFigures } from '../../experiment/figures.js';
import type { Scenario } from '../../experiment/scenario.js';
import { CHANGED_COLUMNS, CHANGED_FILE, type PairTally } from '../../runner/collectors.js';
import type { Conductor, Study } from '../../runner/study.js';
import { Holm } from '../../stats/differences.js';
import { csvLines, scenarioHeader } from '../../store/csv.js';
import type { FolderJob } from '../../store/folder-plan.js';
import { hashOf, type Manifest } from '../../store/manifest.js';
import type { Results } from '../../store/results.js';
import { experimentSettings } from '../../store/settings.js';
import { haveSameBoards } from '../identity.js';
import { methodVersionOf } from '../run/precision.js';
import { type Matching, speciesOnlyIn } from './matching.js';
import { type Pairs, planPairs, type Sides } from './pairs.js';
import {
  COMPARISON_COLUMNS,
  type ComparisonRow,
  compareSides,
  comparisonCells,
  mostTellingFirst,
} from './rows.js';

const COMPARISON_FILE = 'comparison.csv';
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
  readonly unmatched: Sides<{ scenarios: readonly number[]; species: readonly string[] }>;
  /** Runs on identical boards, and those of them whose winner changed. */
  readonly sameBoards: number;
  readonly changed: number;
  readonly firstChanged?: { readonly scenario: number; readonly scenario_b: number; readonly run: number };
}

/** One matched scenario, compared. */
interface Compared {
  readonly rows: readonly ComparisonRow[];
  readonly pairs?: PairTally;
  readonly hasSameBoards: boolean;
}

/** Known before either side is played. */
export function comparisonJob(sides: Sides<Manifest>, inputs: readonly string[]): FolderJob {
  const sweep = sides.a.experiment?.sweep ?? [];
  return {
    kind: 'compare',
    name: `${sides.a.name}-vs-${sides.b.name}`,
    study: { a: runsHashOf(sides.a), b: runsHashOf(sides.b) },
    headers: {
      [COMPARISON_FILE]: scenarioHeader(sweep, COMPARISON_COLUMNS),
      [CHANGED_FILE]: scenarioHeader(sweep, CHANGED_COLUMNS),
    },
    inputs,
  };
}

/** Checks every file that it will read. */
export async function comparisonStudy(
  job: FolderJob,
  sides: Sides<Results>,
  matching: Matching,
  signal?: AbortSignal,
): Promise<Study<Comparison>> {
  const resultAt = { a: await sides.a.index(), b: await sides.b.index() };
  const pairs = await planPairs(sides, matching.matches, signal);
  const [a, b] = [sides.a.experiment, sides.b.experiment];

  async function* compareAll(records: AsyncIterable<PairTally>): AsyncGenerator<Compared> {
    const tallies = records[Symbol.asyncIterator]();
    for (const match of matching.matches) {
      signal?.throwIfAborted();
      const [first, second] = [scenarioOf(a, match.a), scenarioOf(b, match.b)];
      const paired: PairTally | undefined = pairs.matches.has(match)
        ? (await tallies.next()).value
        : undefined;
      const rows = compareSides(
        { scenario: first, totals: paired?.a ?? (await resultAt.a(match.a)).record.totals },
        { scenario: second, totals: paired?.b ?? (await resultAt.b(match.b)).record.totals },
        paired?.joints,
      );
      yield { rows, pairs: paired, hasSameBoards: haveSameBoards(first, second) };
    }
    await tallies.return?.();
  }

  return {
    job,
    scenarios: () => replayedScenarios(pairs),
    async conduct(conductor) {
      const records = await conductor.play(pairs.round);
      // Holm's method needs every p-value before any verdict. Going through twice keeps the rows out of memory.
      const holm = new Holm(matching.matches.length * sharedFigures(a, b).length);
      for await (const { rows } of compareAll(records))
        for (const row of rows) holm.add(row.difference.pValue);
      return {
        keys: a.sweep.map(({ key }) => key),
        changes: changesBetween(a, b),
        unmatched: {
          a: { scenarios: matching.onlyA, species: speciesOnlyIn(a, b) },
          b: { scenarios: matching.onlyB, species: speciesOnlyIn(b, a) },
        },
        ...(await writeRows(compareAll(records), holm.threshold(), conductor)),
      };
    },
  };
}

/** The same for two folders that hold the same runs, whichever version wrote them. */
function runsHashOf({ kind, experiment, results_version }: Manifest): string {
  const version = Math.min(results_version, methodVersionOf({ precision: experiment?.precision ?? null }));
  return hashOf(version, { kind, experiment });
}

function* replayedScenarios({ round }: Pairs): Generator<Scenario> {
  for (let index = 0; index < round.count; index++) {
    const { scenario, against, stored } = round.task(index);
    if (stored || !against) return;
    yield* [scenario, against];
  }
}

async function writeRows(
  all: AsyncIterable<Compared>,
  threshold: number,
  conductor: Conductor,
): Promise<Omit<Comparison, 'keys' | 'changes' | 'unmatched'>> {
  const counts = { rowCount: 0, findings: 0, pairedRows: 0, sameBoards: 0, changed: 0 };
  const mostTelling = (rows: ComparisonRow[]): ComparisonRow[] =>
    rows.sort(mostTellingFirst).slice(0, KEPT_ROWS);
  let kept: ComparisonRow[] = [];
  let firstChanged: Comparison['firstChanged'];
  for await (const { pairs, hasSameBoards, ...compared } of all) {
    const rows = compared.rows.map((row) => ({
      ...row,
      significant: (row.difference.pValue ?? 1) <= threshold,
    }));
    conductor.write({ [COMPARISON_FILE]: csvLines(rows.map(comparisonCells)) });
    if (kept.push(...rows) > 4 * KEPT_ROWS) kept = mostTelling(kept);
    counts.rowCount += rows.length;
    counts.findings += rows.filter(({ significant }) => significant).length;
    if (!pairs) continue;
    counts.pairedRows += rows.length;
    counts.sameBoards += hasSameBoards ? pairs.a.runs : 0;
    counts.changed += pairs.changed;
    const [{ scenario, scenario_b }] = rows;
    if (pairs.firstChanged) firstChanged ??= { scenario, scenario_b, run: pairs.firstChanged };
  }
  return { ...counts, firstChanged, rows: counts.rowCount > KEPT_ROWS ? mostTelling(kept) : kept };
}

function changesBetween(first: Experiment, second: Experiment): Comparison['changes'] {
  const [a, b] = [first, second].map(experimentSettings);
  return Object.keys({ ...a, ...b }).flatMap((key) =>
    a[key] === b[key] ? [] : [{ key, a: a[key], b: b[key] }],
  );
}
