import { sharedFigures } from '../experiment/figure-names.js';
import { merged } from '../experiment/merged.js';
import type { Scenario } from '../experiment/scenario.js';
import type { Recording } from '../games/recording.js';
import { estimatedIn, usersMeasuresIn } from '../stats/measures.js';
import type { Outcomes } from '../stats/outcomes.js';
import { addJoints, type Joint, jointOf } from '../stats/paired-sums.js';
import {
  addByBoard,
  addTallies,
  addTalliesWithCurves,
  histogramsOf,
  type Tally,
  type TallyWithCurves,
  tallyOf,
  totalsByBoard,
} from '../stats/tally.js';
import { addTotals, type Totals, totalsOf } from '../stats/totals.js';
import { type Cell, csvLines } from '../store/csv.js';
import { type Duels, duelRows, duelsOf, pointsOf } from '../store/duels-csv.js';
import type { Texts } from '../store/journal.js';
import { jsonLine } from '../store/json-lines.js';
import { RUNS_FILE, runRows } from '../store/runs-csv.js';
import { scenarioTexts } from '../store/scenario-files.js';
import { RECORDS_FILE, type ScenarioRecord } from '../store/scenario-record.js';
import type { Collect, PartialResult, Runs } from './batch.js';

export const CHANGED_FILE = 'changed_runs.csv';
export const CHANGED_COLUMNS = ['run', 'winner_a', 'winner_b', 'scenario_b', 'run_b'];

/** Two scenarios' runs, taken in pairs with the same number. */
export interface PairTally {
  readonly a: Totals;
  readonly b: Totals;
  /** One for each of `sharedFigures`. */
  readonly joints: readonly Joint[];
  /** The runs on identical boards whose winner changed, and the first of them. */
  readonly changed: number;
  readonly firstChanged?: number;
}

/** What a study is told of a finished task, by what the task keeps. */
export interface Records {
  readonly files: ScenarioRecord;
  readonly tally: Tally;
  readonly boards: Tally['boards'];
  readonly duels: string;
  readonly leads: readonly number[];
  readonly pairs: PairTally;
}

/** Makes runs into a tally of plain JSON, which adds up to the same however they were cut into batches. */
export interface Collector<Kept> {
  collect(range: Runs, play: (scenario: Scenario) => Recording): PartialResult<Kept>;
  /** It may change either argument, so keep only the result. */
  add(earlier: Kept, later: Kept): Kept;
  /** What a finished task adds to the folder, its record included. */
  close(scenario: Scenario, tally: Kept): Texts;
}

const files: Collector<TallyWithCurves> = {
  collect(range, play) {
    const { scenario, firstRun, runs } = range;
    const output = range.collect as Extract<Collect, { is: 'files' }>;
    const { outcomes, curves, series, marks, choices, picks } = play(scenario);
    // The built-in games play a run in a microsecond, and would be slowed by a histogram for every figure.
    const spread = scenario.game.code ? estimatedIn(scenario.measures) : usersMeasuresIn(scenario.measures);
    return {
      runs,
      tally: merged(tallyOfRange(range, outcomes), {
        choices: choices.finish(),
        scripts: scriptsOf(picks, firstRun),
        curves: {
          ...curves.finish(outcomes, output.curve_every),
          ...(series && { series: series.finish() }),
        },
        histograms: histogramsOf(spread, outcomes, firstRun),
        marks: marks?.finish(),
      }),
      texts: output.runs ? { [RUNS_FILE]: runRows(scenario, firstRun, outcomes) } : ({} as Texts),
    };
  },
  add: addTalliesWithCurves,
  close: scenarioTexts,
};

const tally: Collector<Tally> = {
  collect: (range, play) => ({
    runs: range.runs,
    tally: tallyOfRange(range, play(range.scenario).outcomes),
    texts: {},
  }),
  add: addTallies,
  close: asRecord,
};

const boards: Collector<Tally['boards']> = {
  collect({ scenario, firstRun, runs, collect }, play) {
    const { measure } = collect as Extract<Collect, { is: 'boards' }>;
    const measures = scenario.measures.filter(({ name }) => name === measure);
    const tally = totalsByBoard(play(scenario).outcomes, {
      measures,
      firstRun,
      levels: scenario.levels?.count,
    });
    return { runs, tally, texts: {} };
  },
  add: addByBoard,
  close: asRecord,
};

const duels: Collector<string> = {
  collect: ({ scenario, firstRun }, play) =>
    duelPart(scenario, firstRun, duelsOf(scenario, firstRun, play(scenario).outcomes)),
  add: (earlier, later) => earlier + later,
  close: asRecord,
};

const leads: Collector<number[]> = {
  collect({ scenario, runs }, play) {
    const { finals } = play(scenario).outcomes;
    const tally = Array.from({ length: runs }, (_, slot) => finals[2 * slot] - finals[2 * slot + 1]);
    return { runs, tally, texts: {} };
  },
  add: (earlier, later) => earlier.concat(later),
  close: asRecord,
};

const pairs: Collector<PairTally> = {
  collect: (range, play) =>
    pairPart(range, play(range.scenario).outcomes, play(range.against as Scenario).outcomes),
  add: (earlier, later) => ({
    a: addTotals(earlier.a, later.a),
    b: addTotals(earlier.b, later.b),
    joints: earlier.joints.map((joint, index) => addJoints(joint, later.joints[index])),
    changed: earlier.changed + later.changed,
    firstChanged: earlier.firstChanged ?? later.firstChanged,
  }),
  close: asRecord,
};

export function collectorFor({ is }: Collect): Collector<unknown> {
  return { files, tally, boards, duels, leads, pairs }[is];
}

export function duelPart(scenario: Scenario, firstRun: number, played: Duels): PartialResult<string> {
  return {
    runs: played.runs,
    tally: pointsOf(played),
    texts: { [RUNS_FILE]: duelRows(scenario, firstRun, played) },
  };
}

export function pairPart(
  { scenario, firstRun, collect, ...range }: Runs,
  a: Outcomes,
  b: Outcomes,
): PartialResult<PairTally> {
  const against = range.against as Scenario;
  const changes: Cell[][] = [];
  let firstChanged: number | undefined;
  for (let slot = 0; collect.is === 'pairs' && collect.hasSameBoards && slot < a.runs; slot++) {
    const winnerA = scenario.species[a.winners[slot]]?.name ?? null;
    const winnerB = against.species[b.winners[slot]]?.name ?? null;
    if (winnerA === winnerB) continue;
    const run = firstRun + slot;
    changes.push([scenario.number, ...scenario.swept, run, winnerA, winnerB, against.number, run]);
    firstChanged ??= run;
  }
  return {
    runs: a.runs,
    tally: {
      a: totalsOf(scenario.measures, a),
      b: totalsOf(against.measures, b),
      joints: sharedFigures(scenario, against).map((pair) => jointOf(pair, a, b)),
      changed: changes.length,
      firstChanged,
    },
    texts: { [CHANGED_FILE]: csvLines(changes) },
  };
}

/** Enough for a small job's games to watch. In a larger one, to search a few runs again costs little. */
const [SCRIPTED_RUNS, LONGEST_SCRIPT] = [64, 10_000];

function scriptsOf(picks: Recording['picks'], firstRun: number): Tally['scripts'] {
  const kept = picks
    .slice(0, Math.max(1 + SCRIPTED_RUNS - firstRun, 0))
    .flatMap((script, slot) =>
      script && script.length <= LONGEST_SCRIPT ? [[firstRun + slot, script]] : [],
    );
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

function tallyOfRange({ scenario: { measures, levels }, firstRun }: Runs, outcomes: Outcomes): Tally {
  return tallyOf(outcomes, { measures, firstRun, levels: levels?.count });
}

function asRecord(_: Scenario, kept: unknown): Texts {
  return { [RECORDS_FILE]: jsonLine(kept) };
}
