import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { PageOptions, PageSource } from '../report/page.js';
import { writeAtomically } from '../store/atomic-write.js';
import { FinishedFolder } from '../store/finished-folder.js';
import { type Kind, REPORT_FILE } from '../store/manifest.js';
import { Results } from '../store/results.js';
import { runAnswerOf } from '../studies/run/answer.js';
import { hasOtherAuthors, withheldIn } from '../studies/withheld-programs.js';

export type { PageOptions };

type PageOf = (answer: never, source: PageSource) => string | Promise<string>;

/** Imported when needed, since the chart libraries take a tenth of a second to load. */
const PAGES: Record<Kind, () => Promise<{ pageOf: PageOf }>> = {
  run: () => import('../report/run-page.js'),
  compare: () => import('../report/compare-page.js'),
  tune: () => import('../report/tune-page.js'),
  levels: () => import('../report/levels-page.js'),
  tournament: () => import('../report/tournament-page.js'),
  evolve: () => import('../report/evolve-page.js'),
};

/** What the folder's study found. The answer of `run` is worked out from its records, and the others are stored. */
export async function answerIn(folder: FinishedFolder): Promise<unknown> {
  return folder.manifest.kind === 'run' ? runAnswerOf(new Results(folder)) : folder.answer();
}

/** Builds a finished folder's report.html from the folder alone, and returns its path. */
export async function writeReport(path: string, options: PageOptions = {}): Promise<string> {
  const folder = FinishedFolder.open(path);
  return writePage(folder, await answerIn(folder), options);
}

/** A page that is there already is kept, unless it could hold programs that these options leave out, or the reverse. */
export async function ensureReport(
  folder: FinishedFolder,
  answer: unknown,
  options: PageOptions,
): Promise<void> {
  const isKept = existsSync(join(folder.path, REPORT_FILE)) && !hasOtherAuthors(folder.manifest);
  if (!isKept) await writePage(folder, answer, options);
}

async function writePage(folder: FinishedFolder, answer: unknown, options: PageOptions): Promise<string> {
  const { pageOf } = await PAGES[folder.manifest.kind]();
  const source = { folder, withPrograms: options.withPrograms, withheld: withheldIn(folder.manifest) };
  const path = join(folder.path, REPORT_FILE);
  await writeAtomically(path, await pageOf(answer as never, source));
  return path;
}
