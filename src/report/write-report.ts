import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Kind, type Manifest, REPORT_FILE, readFinishedManifest } from '../store/manifest.js';
import { writeWhole } from '../store/write-whole.js';
import type { Page } from './page.js';

/** Imported when needed, since the chart libraries take a tenth of a second to load. */
const PAGES: Record<
  Kind,
  () => Promise<{ pageOf(folder: string, manifest: Manifest): Page | Promise<Page> }>
> = {
  run: () => import('./run-page.js'),
  compare: () => import('./compare-page.js'),
  tune: () => import('./tune-page.js'),
  tournament: () => import('./tournament-page.js'),
};

/** Builds a finished folder's report.html from the folder alone, and returns its path. */
export async function writeReport(folder: string): Promise<string> {
  const manifest = readFinishedManifest(folder);
  const [{ pageOf }, { renderPage }] = await Promise.all([PAGES[manifest.kind](), import('./page.js')]);
  const path = join(folder, REPORT_FILE);
  await writeWhole(path, renderPage(manifest, await pageOf(folder, manifest)));
  return path;
}

export async function ensureReport(folder: string): Promise<void> {
  if (!existsSync(join(folder, REPORT_FILE))) await writeReport(folder);
}
