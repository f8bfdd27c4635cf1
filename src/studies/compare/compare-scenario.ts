import { isExact, type Scenario } from '../../experiment/scenario.js';
import type { PairTally } from '../../runner/collectors.js';
import { WIN_RATE } from '../../stats/measures.js';
import { addTotals, countOf, type Totals } from '../../stats/totals.js';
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
  const changes = identical
    .map((match) => ({
      run: match.a + 1,
      run_b: match.b + 1,
      winners: [
        winnerOf(a.scenario, a.record.boards[match.a]),
        winnerOf(b.scenario, b.record.boards[match.b]),
      ],
    }))
    .filter(({ winners }) => winners[0] !== winners[1]);
  const [first] = changes;
  return {
    rows: rows.map((row) => ({ ...row, paired: true })),
    levels,
    sameBoards: identical.length,
    changed: changes.length,
    firstChanged: first && { run: first.run, run_b: first.run_b },
    changedRows: changes.map(({ run, run_b, winners }) => [
      number,
      ...swept,
      run,
      ...winners,
      b.scenario.number,
      run_b,
    ]),
  };
}

function winnerOf({ species }: Scenario, totals: Totals): string | null {
  return species.find((_, index) => countOf(totals, WIN_RATE, index) > 0)?.name ?? null;
}
