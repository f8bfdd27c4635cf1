import { experimentFrom, scenarioOf } from '../../../experiment/experiment.js';
import type { ExperimentSpec } from '../../../experiment/spec.js';
import type { TallyWithCurves } from '../../../stats/tally.js';
import { type Checkpoint, peekCheckpoint, type ResumePoint, START } from '../../checkpoint.js';
import { ChangedFile, type Checksum, checksumOf } from '../../checksum.js';
import { GAMES_PER_BOARD } from '../../duels-csv.js';
import type { FolderPlan } from '../../folder-plan.js';
import type { Texts } from '../../journal.js';
import { jsonLine } from '../../json-lines.js';
import { RUNS_FILE } from '../../runs-csv.js';
import { CURVES_FILE, RECORDS_FILE } from '../../scenario-record.js';
import { unfinishedPath } from '../../unfinished-folder.js';
import { isWhole, type Pairing, pointsIn, recordedIn } from './checks.js';
import { fromFormat1 } from './records.js';

interface OldCheckpoint {
  readonly runs: number;
  readonly lengths: Readonly<Record<string, number>>;
  readonly state: {
    readonly scenario: number;
    readonly tally?: TallyWithCurves;
    readonly pairings: readonly Pairing[];
  };
}

interface Upgrade {
  readonly position: Partial<ResumePoint>;
  /** The files that stay as they are. */
  readonly kept: readonly string[];
  /** What the others get after their headers. */
  readonly texts: readonly Texts[];
}

/** A checkpoint of a later format, with what to append to the files that it does not have. */
export interface OldProgress extends Checkpoint {
  readonly texts?: readonly Texts[];
}

/** How far a `run` or a `tournament` had come, if its checkpoint is of format 1. Its files are checked, and not changed. */
export async function progressInFormat1(plan: FolderPlan): Promise<OldProgress | undefined> {
  const { folder, job } = plan;
  const old = peekCheckpoint(folder) as OldCheckpoint | undefined;
  const upgrader = { run: upgradeRun, tournament: upgradeTournament }[job.kind as string];
  if (!old?.lengths || !old.state || !upgrader) return undefined;
  const { position, kept, texts } = await upgrader(plan, old);
  const files: Record<string, Checksum> = {};
  for (const name of kept) files[name] = await checksumOf(unfinishedPath(folder, name), old.lengths[name]);
  return { runs: old.runs, files, position: { ...START, runsBehind: old.runs, ...position }, texts };
}

async function upgradeRun({ folder, job }: FolderPlan, { lengths, state }: OldCheckpoint): Promise<Upgrade> {
  const experiment = experimentFrom(job.experiment as ExperimentSpec);
  const records = unfinishedPath(folder, RECORDS_FILE);
  const finished = await recordedIn(experiment, records, lengths[RECORDS_FILE]);
  if (finished.length !== state.scenario - 1) throw new ChangedFile(records);
  const tally = state.tally && fromFormat1(state.tally);
  const begun = tally
    ? [{ scenario: scenarioOf(experiment, state.scenario), totals: tally.totals, points: 0 }]
    : [];
  const kept = Object.keys(lengths).filter((name) => name !== 'summary.csv');
  for (const name of kept.filter((file) => file !== RECORDS_FILE)) {
    const path = unfinishedPath(folder, name);
    const recorded = name === RUNS_FILE ? [...finished, ...begun] : finished;
    if (!(await isWhole({ experiment, name, path, bytes: lengths[name] }, recorded)))
      throw new ChangedFile(path);
  }
  return {
    position: { tasks: finished.length, runs: tally?.totals.runs ?? 0, tally },
    kept,
    texts: finished.map(() => ({ [CURVES_FILE]: jsonLine(null) })),
  };
}

async function upgradeTournament(
  { folder, job }: FolderPlan,
  { lengths, state }: OldCheckpoint,
): Promise<Upgrade> {
  const path = unfinishedPath(folder, RUNS_FILE);
  const points = await pointsIn(path, state.pairings, lengths[RUNS_FILE]);
  if (!points) throw new ChangedFile(path);
  const games = GAMES_PER_BOARD * (job.study as { runs: number }).runs;
  const finished = points.filter(({ length }) => length === games);
  const tally = points[finished.length];
  return {
    position: { tasks: finished.length, runs: tally?.length ?? 0, tally },
    kept: [RUNS_FILE],
    texts: finished.map((record) => ({ [RECORDS_FILE]: jsonLine(record) })),
  };
}
