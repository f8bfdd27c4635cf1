import { keyOf } from '../../experiment/figure-names.js';
import { CHANGED_FILE } from '../../runner/collectors.js';
import type { Runner } from '../../runner/study.js';
import { Holm } from '../../stats/differences.js';
import { csvLines } from '../../store/csv.js';
import { type FindingsRange, FindingsRangeTally } from './affected-range.js';
import type { ScenarioComparison } from './compare-scenario.js';
import type { LevelMatching } from './match-levels.js';
import type { Sides } from './match-scenarios.js';
import {
  type ComparisonRow,
  comparisonCells,
  isFinding,
  mostTellingFirst,
  prominenceOf,
  withVerdicts,
} from './rows.js';
import { type SweepProfile, SweepProfiles } from './sweep-profiles.js';

export const COMPARISON_FILE = 'comparison.csv';
/** As many as a page can list. comparison.csv has them all. */
const KEPT_ROWS = 600;

export interface Findings {
  /** All the rows or, of very many, the findings first. */
  readonly rows: readonly ComparisonRow[];
  readonly rowCount: number;
  /** The rows that were tested, which leaves out those that repeat another, and the significant ones among them. */
  readonly differences: number;
  readonly findings: number;
  readonly pairedRows: number;
  /** Whether every figure is exactly the same on both sides. */
  readonly is_identical: boolean;
  /** The largest finding in the figure that a designer would ask about first. */
  readonly headline?: ComparisonRow;
  /** The main figures along the sweep. An old folder may have none. */
  readonly profiles: readonly SweepProfile[];
  readonly extent?: FindingsRange;
  /** By name: the levels that only one side has, and those of A that B has in another form. */
  readonly levels: Sides<readonly string[]> & { readonly edited: readonly string[] };
  /** Runs on identical boards, and those of them whose winner changed. */
  readonly sameBoards: number;
  readonly changed: number;
  readonly firstChanged?: Pick<ComparisonRow, 'scenario' | 'scenario_b'> & ScenarioComparison['firstChanged'];
}

/** `all` compares them anew at each call. */
export interface MatchedScenarios {
  readonly keys: readonly string[];
  readonly tied?: readonly string[];
  readonly scenarios: number;
  readonly rowsEach: number;
  /** The key of the figure that a designer would ask about first, if a side names one. */
  readonly headline?: string;
  all(): AsyncIterable<ScenarioComparison>;
}

/** Holm's method needs every p-value before any verdict. Going through twice keeps the rows out of memory. */
export async function writeFindings(
  matched: MatchedScenarios,
  runner: Pick<Runner, 'write'>,
): Promise<Findings> {
  const threshold = await thresholdFor(matched);
  const counts = { rowCount: 0, differences: 0, findings: 0, pairedRows: 0, sameBoards: 0, changed: 0 };
  const [profiles, extent] = [
    new SweepProfiles(matched.scenarios),
    new FindingsRangeTally(matched.keys, matched.tied),
  ];
  const levels = new Set<LevelMatching>();
  let kept: ComparisonRow[] = [];
  let isIdentical = true;
  let headline: Findings['headline'];
  let firstChanged: Findings['firstChanged'];
  for await (const compared of matched.all()) {
    const rows = withVerdicts(compared.rows, threshold);
    runner.write({
      [COMPARISON_FILE]: csvLines(rows.map(comparisonCells)),
      [CHANGED_FILE]: csvLines(compared.changedRows ?? []),
    });
    if (kept.push(...rows) > 4 * KEPT_ROWS) kept = mostTelling(kept);
    profiles.add(rows);
    extent.add(rows);
    if (compared.levels) levels.add(compared.levels);
    const found = rows.filter(isFinding);
    counts.rowCount += rows.length;
    counts.differences += rows.filter(isTested).length;
    counts.findings += found.length;
    counts.pairedRows += rows.filter(({ paired }) => paired).length;
    counts.sameBoards += compared.sameBoards;
    counts.changed += compared.changed;
    isIdentical &&= rows.every(({ a, b }) => a === b);
    [headline] = [
      headline ?? [],
      found,
      rows.filter((row) => row.significant && keyOf(row) === matched.headline),
    ]
      .flat()
      .sort(
        (x, y) =>
          prominenceOf(x, matched.headline) - prominenceOf(y, matched.headline) || mostTellingFirst(x, y),
      );
    const [{ scenario, scenario_b }] = rows;
    firstChanged ??= compared.firstChanged && { scenario, scenario_b, ...compared.firstChanged };
  }
  const levelsIn = (list: keyof Findings['levels']): string[] => [
    ...new Set([...levels].flatMap(({ names }) => names[list])),
  ];
  return {
    ...counts,
    is_identical: isIdentical,
    headline,
    firstChanged,
    rows: counts.rowCount > KEPT_ROWS ? mostTelling(kept) : kept,
    profiles: profiles.main(matched.headline),
    extent: extent.range(),
    levels: { a: levelsIn('a'), b: levelsIn('b'), edited: levelsIn('edited') },
  };
}

async function thresholdFor({ all, scenarios, rowsEach }: MatchedScenarios): Promise<number> {
  const holm = new Holm(scenarios * rowsEach);
  for await (const { rows } of all()) {
    for (const { difference } of rows.filter(isTested)) holm.add(difference.pValue);
  }
  return holm.threshold();
}

function isTested({ same_as, difference }: ComparisonRow): boolean {
  return same_as === undefined && difference.pValue !== null;
}

function mostTelling(rows: ComparisonRow[]): ComparisonRow[] {
  return rows.sort(mostTellingFirst).slice(0, KEPT_ROWS);
}
