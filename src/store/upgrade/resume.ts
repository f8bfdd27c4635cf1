// Turns an old unfinished folder into one of today's. The files that change are staged in a subfolder, and moved into
// place only once the new manifest is written. So wherever the process dies, the folder resumes in one format or the other.
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { experimentFrom, scenarioOf } from '../../experiment/experiment.js';
import type { Tally } from '../../stats/tally.js';
import { FORMAT_VERSION } from '../../versions.js';
import { UNFINISHED_SUFFIX } from '../atomic-write.js';
import { CHECKPOINT_FILE, type Checkpoint, checkpointText, writeCheckpoint } from '../checkpoint.js';
import type { FolderPlan } from '../folder-plan.js';
import { Journal } from '../journal.js';
import { jsonLine, readJsonLines } from '../json-lines.js';
import { type Manifest, writeManifest } from '../manifest.js';
import { RunsFile } from '../read-runs.js';
import { RUNS_FILE } from '../runs-csv.js';
import { TOTALS_FILES, totalsTexts } from '../scenario-files.js';
import { RECORDS_FILE, type ScenarioRecord } from '../scenario-record.js';
import { unfinishedPath, verifiedCheckpoint } from '../unfinished-folder.js';
import { upgradeTally } from './contents.js';
import { type OldProgress, progressInFormat1 } from './format-1/resume.js';
import { histogramsFromRows } from './histograms.js';

const STAGING_FOLDER = `upgrade${UNFINISHED_SUFFIX}`;

/** The checkpoint to resume from, if there is one. Throws, having changed nothing, if a file is not as it should be. */
export async function checkpointToResume(
  plan: FolderPlan,
  held: Manifest,
  signal?: AbortSignal,
): Promise<Checkpoint | undefined> {
  const { folder } = plan;
  if (held.format_version < FORMAT_VERSION) {
    // An old comparison starts again: its tallies lack sums that are now needed, and its sides still hold the runs.
    if (held.kind === 'compare') return undefined;
    const old = (await progressInFormat1(plan)) ?? (await verifiedCheckpoint(folder, signal));
    if (!old) return undefined;
    await stage(plan, held, old);
    await writeManifest(folder, plan.manifest);
  }
  adoptStaged(plan);
  return verifiedCheckpoint(folder, signal);
}

export function removeStaged(folder: string): void {
  rmSync(join(folder, STAGING_FOLDER), { recursive: true, force: true });
}

/** Writes the records anew, with the `TOTALS_FILES`. Any other file that the old job did not have starts from its header. */
async function stage({ folder, job }: FolderPlan, held: Manifest, old: OldProgress): Promise<void> {
  const staging = join(folder, STAGING_FOLDER);
  removeStaged(folder);
  mkdirSync(staging);
  const isStaged = ([name]: [string, string]): boolean =>
    !old.files[name] || name === RECORDS_FILE || name in TOTALS_FILES;
  const journal = new Journal(
    staging,
    Object.fromEntries(Object.entries(job.headers).filter(isStaged)),
    undefined,
  );
  const experiment = job.experiment && experimentFrom(job.experiment);
  const upgraded = <Kept>(kept: Kept): Kept =>
    experiment && (kept as Tally | undefined)?.totals
      ? upgradeTally(held, experiment, kept as Kept & Tally)
      : kept;

  const rows =
    job.kind === 'run' && experiment?.formulas?.length && old.files[RUNS_FILE] && (await rowsIn(folder, old));
  async function withHistograms<Kept>(kept: Kept, number: number): Promise<Kept> {
    if (!rows || !kept) return kept;
    const { runs } = (kept as Kept & Tally).totals;
    return { ...kept, histograms: await histogramsFromRows(rows, scenarioOf(experiment, number), runs) };
  }

  let start = 0;
  async function copyRecordsUpTo(end: number): Promise<number> {
    for await (const stored of readJsonLines<ScenarioRecord>(
      unfinishedPath(folder, RECORDS_FILE),
      start,
      end,
    )) {
      const record = await withHistograms(upgraded(stored), stored.scenario);
      journal.append({ [RECORDS_FILE]: jsonLine(record) });
      if (experiment && job.kind === 'run')
        journal.append(totalsTexts(scenarioOf(experiment, record.scenario), record));
    }
    start = end;
    return journal.checksums[RECORDS_FILE].bytes;
  }

  const rounds = [];
  try {
    for (const { runs, recordBytes } of old.position.rounds)
      rounds.push({ runs, recordBytes: await copyRecordsUpTo(recordBytes) });
    if (old.files[RECORDS_FILE]) await copyRecordsUpTo(old.files[RECORDS_FILE].bytes);
    for (const texts of old.texts ?? []) journal.append(texts);
  } finally {
    await journal.close();
  }
  const tally = await withHistograms(upgraded(old.position.tally), old.position.tasks + 1);
  const position = { ...old.position, rounds, tally };
  await writeCheckpoint(
    staging,
    checkpointText({ runs: old.runs, files: { ...old.files, ...journal.checksums }, position }),
  );
}

/** Those of a `run`'s finished scenarios, and of the one in hand. */
async function rowsIn(folder: string, { files, position }: OldProgress): Promise<RunsFile> {
  const records = readJsonLines<Tally>(unfinishedPath(folder, RECORDS_FILE), 0, files[RECORDS_FILE].bytes);
  const counts: number[] = [];
  for await (const { totals } of records) counts.push(totals.runs);
  if (position.runs > 0) counts.push(position.runs);
  return RunsFile.open(unfinishedPath(folder, RUNS_FILE), counts);
}

function adoptStaged({ folder, manifest }: FolderPlan): void {
  const adopt = (staged: string, name: string): void => {
    const path = join(folder, STAGING_FOLDER, staged);
    if (existsSync(path)) renameSync(path, join(folder, existsSync(join(folder, name)) ? name : staged));
  };
  for (const name of manifest.files) adopt(name + UNFINISHED_SUFFIX, name);
  adopt(CHECKPOINT_FILE, CHECKPOINT_FILE);
  removeStaged(folder);
}
