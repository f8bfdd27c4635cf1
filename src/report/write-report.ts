import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { FinishedFolder } from '../store/finished-folder.js';
import { type Kind, REPORT_FILE } from '../store/manifest.js';
import { writeWhole } from '../store/write-whole.js';
import type { Page } from './page.js';

/** Imported when needed, since the chart libraries take a tenth of a second to load. */
const PAGES: Record<Kind, () => Promise<{ pageOf(folder: FinishedFolder): Page | Promise<Page> }>> = {
  run: () => import('./run-page.js'),
  compare: () => import('./compare-page.js'),
  tune: () => import('./tune-page.js'),
  levels: () => import('./levels-page.js'),
  tournament: () => import('./tournament-page.js'),
  evolve: () => import('./evolve-page.js'),
};

/** Builds a finished folder's report.html from the folder alone, and returns its path. */
export async function writeReport(folder: string): Promise<string> {
  return writePage(FinishedFolder.open(folder));
}

export async function ensureReport(folder: FinishedFolder): Promise<void> {
  if (!existsSync(join(folder.path, REPORT_FILE))) await writePage(folder);
}

async function writePage(folder: FinishedFolder): Promise<string> {
  const { manifest } = folder;
  const [{ pageOf }, { renderPage }] = await Promise.all([PAGES[manifest.kind](), import('./page.js')]);
  const path = join(folder.path, REPORT_FILE);
  await writeWhole(path, renderPage(manifest, await pageOf(folder)));
  return path;
}
