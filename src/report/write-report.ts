import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { FinishedFolder } from '../store/finished-folder.js';
import { type Kind, REPORT_FILE } from '../store/manifest.js';
import { writeWhole } from '../store/write-whole.js';
import { hasOtherAuthors } from '../studies/withheld.js';
import type { Page, PageOptions } from './page.js';

export type { PageOptions };

type PageOf = (folder: FinishedFolder, options: PageOptions) => Page | Promise<Page>;

/** Imported when needed, since the chart libraries take a tenth of a second to load. */
const PAGES: Record<Kind, () => Promise<{ pageOf: PageOf }>> = {
  run: () => import('./run-page.js'),
  compare: () => import('./compare-page.js'),
  tune: () => import('./tune-page.js'),
  levels: () => import('./levels-page.js'),
  tournament: () => import('./tournament-page.js'),
  evolve: () => import('./evolve-page.js'),
};

/** Builds a finished folder's report.html from the folder alone, and returns its path. */
export async function writeReport(folder: string, options: PageOptions = {}): Promise<string> {
  return writePage(FinishedFolder.open(folder), options);
}

/** A page that is there already is kept, unless it could hold programs that these options leave out, or the reverse. */
export async function ensureReport(folder: FinishedFolder, options: PageOptions): Promise<void> {
  const isKept = existsSync(join(folder.path, REPORT_FILE)) && !hasOtherAuthors(folder.manifest);
  if (!isKept) await writePage(folder, options);
}

async function writePage(folder: FinishedFolder, options: PageOptions): Promise<string> {
  const { manifest } = folder;
  const [{ pageOf }, { renderPage }] = await Promise.all([PAGES[manifest.kind](), import('./page.js')]);
  const path = join(folder.path, REPORT_FILE);
  await writeWhole(path, renderPage(manifest, await pageOf(folder, options)));
  return path;
}
