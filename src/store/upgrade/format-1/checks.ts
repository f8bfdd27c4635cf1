// Format 1 has no checksums. So a file is held to its header, and to the totals that the folder has elsewhere.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { type Experiment, experimentFrom, scenarioOf } from '../../../experiment/experiment.js';
import type { Scenario } from '../../../experiment/scenario.js';
import type { ExperimentSpec } from '../../../experiment/spec.js';
import { addTotals, type Totals, totalsOf } from '../../../stats/totals.js';
import { chunksOf } from '../../checksum.js';
import { csvLines } from '../../csv.js';
import { DUEL_COLUMNS, DUEL_READER, pointsOf } from '../../duels-csv.js';
import { readJsonLines } from '../../json-lines.js';
import type { Manifest } from '../../manifest.js';
import { RunsFile } from '../../read-runs.js';
import { countRows } from '../../row-scanner.js';
import { RUNS_FILE, runReader } from '../../runs-csv.js';
import { headersOf } from '../../scenario-files.js';
import { RECORDS_FILE, type ScenarioRecord } from '../../scenario-record.js';
import { fromFormat1 } from './records.js';

/** What the checks need of a finished folder. */
export interface OpenFolder {
  readonly path: string;
  readonly manifest: Manifest;
  verified(name: string): Promise<string>;
  answer<Answer>(): Answer;
}

/** What the checks need of a scenario's record. */
export interface Recorded {
  readonly scenario: Scenario;
  readonly totals: Totals;
  /** How many turns its curves have rows for. */
  readonly points: number;
}

export interface Pairing {
  readonly wins: number;
  readonly ties: number;
  readonly losses: number;
}

interface Answer {
  readonly pairings: readonly Pairing[];
  readonly standings: readonly unknown[];
  readonly candidates: readonly unknown[];
  readonly rowCount: number;
  readonly changed: number;
}

const ROWS_BY_ANSWER: Record<string, (answer: Answer) => number> = {
  'standings.csv': ({ standings }) => standings.length,
  'pairings.csv': ({ pairings }) => pairings.length,
  'candidates.csv': ({ candidates }) => candidates.length,
  'comparison.csv': ({ rowCount }) => rowCount,
  'changed_runs.csv': ({ changed }) => changed,
};

/** Whether a finished folder's file is as it should be. */
export async function isIntactWithoutChecksum(folder: OpenFolder, name: string): Promise<boolean> {
  const path = join(folder.path, name);
  if (folder.manifest.kind !== 'run') {
    const answer = folder.answer<Answer>();
    if (name === RUNS_FILE) return (await pointsIn(path, answer.pairings, statSync(path).size)) !== undefined;
    return !ROWS_BY_ANSWER[name] || (await countRows(path)) === 1 + ROWS_BY_ANSWER[name](answer);
  }
  const experiment = experimentFrom(folder.manifest.experiment as ExperimentSpec);
  if (name === RECORDS_FILE) {
    const recorded = await recordedIn(experiment, path);
    const runs = recorded.reduce((sum, { totals }) => sum + totals.runs, 0);
    return recorded.length === experiment.design.count && runs === folder.manifest.runs;
  }
  const recorded = await recordedIn(experiment, await folder.verified(RECORDS_FILE));
  return isWhole({ experiment, name, path, bytes: statSync(path).size }, recorded);
}

/** The list stops at the first record that is out of order. */
export async function recordedIn(
  experiment: Experiment,
  path: string,
  bytes = Infinity,
): Promise<Recorded[]> {
  const recorded: Recorded[] = [];
  for await (const record of readJsonLines<ScenarioRecord>(path, 0, bytes)) {
    if (record?.scenario !== recorded.length + 1 || record.scenario > experiment.design.count) break;
    const points = 1 + Math.ceil((record.curves.turns.at(-1) ?? 0) / experiment.output.curve_every);
    recorded.push({
      scenario: scenarioOf(experiment, record.scenario),
      totals: fromFormat1(record).totals,
      points,
    });
  }
  return recorded;
}

/** Whether the first `bytes` of a CSV file of `run` hold these scenarios and no more. */
export async function isWhole(
  { experiment, name, path, bytes }: { experiment: Experiment; name: string; path: string; bytes: number },
  recorded: readonly Recorded[],
): Promise<boolean> {
  if (!(await startsWith(path, headersOf(experiment)[name]))) return false;
  if (name !== RUNS_FILE) {
    const rowsOf = ({ scenario: { boards }, points }: Recorded): number =>
      ({ 'summary.csv': 1, 'boards.csv': boards.pass })[name] ?? points;
    const rows = recorded.reduce((sum, entry) => sum + rowsOf(entry) * experiment.species.length, 1);
    return (await countRows(path, bytes)) === rows;
  }
  const file = await RunsFile.open(
    path,
    recorded.map(({ totals }) => totals.runs),
  );
  for (const { scenario, totals } of recorded) {
    let found: Totals | undefined;
    for await (const outcomes of file.outcomesOf(scenario.number, 1, totals.runs, runReader(scenario))) {
      const more = totalsOf(scenario.measures, outcomes);
      found = found ? addTotals(found, more) : more;
    }
    if (
      !found ||
      Object.keys(totals.sums).some((measure) => sumsText(found, measure) !== sumsText(totals, measure))
    )
      return false;
  }
  return file.bytes === bytes;
}

/** Each pairing's points, if the first `bytes` of a tournament's runs.csv come to these results. */
export async function pointsIn(
  path: string,
  pairings: readonly Pairing[],
  bytes: number,
): Promise<string[] | undefined> {
  if (!(await startsWith(path, csvLines([DUEL_COLUMNS])))) return undefined;
  const games = pairings.map(({ wins, ties, losses }) => wins + ties + losses);
  const file = await RunsFile.open(path, games);
  const all: string[] = [];
  for (const [index, { wins, losses }] of pairings.entries()) {
    let points = '';
    for await (const outcomes of file.outcomesOf(index + 1, 1, games[index], DUEL_READER))
      points += pointsOf(outcomes);
    if (points.split('2').length - 1 !== wins || points.split('0').length - 1 !== losses) return undefined;
    all.push(points);
  }
  return file.bytes === bytes ? all : undefined;
}

function sumsText({ sums }: Totals, measure: string): string {
  return sums[measure].map(({ size, sum }) => `${sum}/${size}`).join();
}

/** Other line ends change no figure, so they are let through wherever bytes are not counted. */
async function startsWith(path: string, header: string): Promise<boolean> {
  const start = await buffer(chunksOf(path, 0, Buffer.byteLength(header) + 1));
  return [header, `${header.slice(0, -1)}\r\n`].some((form) => start.toString().startsWith(form));
}
