import { isExact, type Scenario } from '../../experiment/scenario.js';
import type { PairTally } from '../../runner/collectors.js';
import { WIN_RATE } from '../../stats/measures.js';
import { addTotals, countOf } from '../../stats/totals.js';
import type { Cell } from '../../store/csv.js';
import type { ScenarioResult } from '../../store/results.js';
import { haveSameBoards } from '../scenario-fingerprint.js';
import { type LevelMatching, matchLevels } from './match-levels.js';
import { type ComparisonRow, compareSides } from './rows.js';

/** One matched scenario, compared. */
export interface ScenarioComparison {
  readonly rows: readonly ComparisonRow[];
  readonly levels?: LevelMatching;
  /** Runs on identical boards, and those of them whose winner changed. */
  readonly sameBoards: number;
  readonly changed: number;
  readonly firstChanged?: { readonly run: number; readonly run_b: number };
  /** Rows of changed_runs.csv that no round has written. */
  readonly changedRows?: readonly Cell[][];
}

export function comparePaired(a: Scenario, b: Scenario, pairs: PairTally): ScenarioComparison {
  const { changed, firstChanged: run } = pairs;
  return {
    rows: compareSides({ scenario: a, totals: pairs.a }, { scenario: b, totals: pairs.b }, pairs.joints),
    levels: matchLevels(a, b),
    sameBoards: haveSameBoards(a, b) ? pairs.a.runs : 0,
    changed,
    firstChanged: run === undefined ? undefined : { run, run_b: run },
  };
}

/** Over the levels that the two share, if they share any, and otherwise over all their runs. */
export function compareRecords(a: ScenarioResult, b: ScenarioResult): ScenarioComparison {
  const levels = matchLevels(a.scenario, b.scenario);
  const sideOf = ({ scenario, record }: ScenarioResult, side: 'a' | 'b') => ({
    scenario,
    totals: levels?.matches.map((match) => record.boards[match[side]]).reduce(addTotals) ?? record.totals,
  });
  const rows = compareSides(sideOf(a, 'a'), sideOf(b, 'b'));
  if (!levels || !isExact(a.scenario) || !isExact(b.scenario))
    return { rows, levels, sameBoards: 0, changed: 0 };

  // Without chance a level has one run, so its totals tell who won.
  const { number, swept } = a.scenario;
  const identical = levels.matches.filter(({ isEdited }) => !isEdited);
  const changedRows: Cell[][] = [];
  let firstChanged: ScenarioComparison['firstChanged'];
  for (const match of identical) {
    const [run, run_b] = [match.a + 1, match.b + 1];
    const [winnerA, winnerB] = [winnerOn(a, match.a), winnerOn(b, match.b)];
    if (winnerA === winnerB) continue;
    changedRows.push([number, ...swept, run, winnerA, winnerB, b.scenario.number, run_b]);
    firstChanged ??= { run, run_b };
  }
  return {
    rows: rows.map((row) => ({ ...row, paired: true })),
    levels,
    sameBoards: identical.length,
    changed: changedRows.length,
    firstChanged,
    changedRows,
  };
}

function winnerOn({ scenario, record }: ScenarioResult, level: number): string | null {
  return (
    scenario.species.find((_, index) => countOf(record.boards[level], WIN_RATE, index) > 0)?.name ?? null
  );
}
