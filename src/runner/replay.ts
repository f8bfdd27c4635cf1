import { createReadStream } from 'node:fs';
import { text } from 'node:stream/consumers';
import { type Scenario, scenarioCount, scenarioOf } from '../experiment/scenario.js';
import type { Game, Replay } from '../games/game.js';
import { gameNamed } from '../games/index.js';
import { InputError } from '../input/input-error.js';
import { counted, grouped, visible } from '../input/words.js';
import type { Outcomes } from '../stats/outcomes.js';
import { findRows } from '../store/find-rows.js';
import { type Manifest, resultsFile } from '../store/manifest.js';
import type { Results } from '../store/results.js';
import { RUNS_FILE, rowKey, runRows } from '../store/runs-csv.js';
import { RESULTS_VERSION } from '../versions.js';
import { dealerFor } from './dealer.js';
import { playOutcomes } from './play-batch.js';

export interface ReplayedRun {
  readonly game: Game;
  readonly replay: Replay;
  readonly outcomes: Outcomes;
}

/** Plays one run again, in this thread. */
export function playAgain(scenario: Scenario, run: number): ReplayedRun {
  const outcomes = playOutcomes({ scenario, firstRun: run, runs: 1 });
  const replay = { ...dealerFor(scenario)(run), setup: scenario, turns: outcomes.turnsPlayed[0] };
  return { game: gameNamed(scenario.game), replay, outcomes };
}

/** Plays a row of runs.csv again, and throws if it does not come out as the row says. */
export async function replayRun(
  results: Results,
  run: number,
  scenarioNumber?: number,
): Promise<ReplayedRun> {
  const { experiment } = results;
  const scenario = scenarioOf(experiment, chosenScenario(scenarioCount(experiment), scenarioNumber));
  checkRunNumber(run, { number: scenario.number, runs: await runsPlayedIn(results, scenario) });
  const replayed = playAgain(scenario, run);
  if (!experiment.output.runs) return replayed;

  const row = Buffer.from(runRows(scenario, run, replayed.outcomes)).toString();
  await checkRow(results, rowKey(scenario, run), row);
  return replayed;
}

/** Throws unless the row of runs.csv that starts with `key` is the one given. */
export async function checkRow(
  { folder, manifest }: { folder: string; manifest: Manifest },
  key: string,
  row: string,
): Promise<void> {
  const path = resultsFile(folder, RUNS_FILE);
  const expected = row.slice(0, -1);
  const [start] = await findRows(path, [key]);
  const found =
    start === undefined
      ? undefined
      : await text(createReadStream(path, { start, end: start + Buffer.byteLength(row) + 100 }));
  if (found?.startsWith(expected) && /^(\r|\n|$)/.test(found.slice(expected.length))) return;
  throw new Error(
    [
      `${path}: this run does not replay as its row says`,
      `the row:  ${visible(found?.split(/[\r\n]/)[0] ?? '(none)')}`,
      `replayed: ${visible(expected)}`,
      manifest.results_version === RESULTS_VERSION
        ? 'The file has been changed since it was written.'
        : `It has results version ${manifest.results_version}, and this Formicary plays version ${RESULTS_VERSION}.`,
    ].join('\n'),
  );
}

export function chosenScenario(count: number, number: number | undefined): number {
  const hint = `Choose one with --scenario, from 1 to ${grouped(count)}.`;
  if (number === undefined && count > 1) {
    throw new InputError(`these results have ${counted(count, 'scenario')}`, { hint });
  }
  if (number !== undefined && !(number >= 1 && number <= count)) {
    throw new InputError(`there is no scenario ${number}`, { hint });
  }
  return number ?? 1;
}

export function checkRunNumber(run: number, { number, runs }: Pick<Scenario, 'number' | 'runs'>): void {
  if (Number.isInteger(run) && run >= 1 && run <= runs) return;
  throw new InputError(`there is no run ${run}`, {
    hint: `The runs of scenario ${number} are 1 to ${grouped(runs)}.`,
  });
}

async function runsPlayedIn(results: Results, scenario: Scenario): Promise<number> {
  if (results.experiment.precision === null) return scenario.runs;
  for await (const { record } of results.scenarios()) {
    if (record.scenario === scenario.number) return record.totals.runs;
  }
  return 0;
}
