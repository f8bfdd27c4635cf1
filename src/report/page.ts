import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Withheld } from '../experiment/saved-game.js';
import type { FinishedFolder } from '../store/finished-folder.js';
import type { Manifest } from '../store/manifest.js';
import { type Content, Html, html } from './html.js';
import { speciesColours } from './species-style.js';

/** So that a page can go by mail. */
export const PAGE_BYTES = 3_000_000;

const NO_SCRIPT = html`<noscript><p class="no-script">Scripts are off, so this is only the first view. Its links to other views, its choices and its games need scripts.</p></noscript>`;

export interface PageOptions {
  /** Put other authors' programs in the page of `tournament` or `evolve`, which then plays their games itself. */
  readonly withPrograms?: boolean;
}

/** What a page is given besides the answer that it draws. */
export interface PageSource extends PageOptions {
  readonly folder: FinishedFolder;
  /** The other authors' programs in it. */
  readonly withheld: Withheld;
}

export interface Page {
  readonly subtitle: string;
  readonly body: Content;
  /** For the part of the script that this kind of page starts. */
  readonly data?: unknown;
}

/** One file that loads nothing, and that may run no script but its own. */
export function renderPage(manifest: Manifest, { subtitle, body, data }: Page): string {
  const script = asset('report.js');
  const scriptHash = createHash('sha256').update(script).digest('base64');
  const main = html`<main>${body}</main>`;
  const json = JSON.stringify(data ?? null).replaceAll('<', '\\u003c');
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${scriptHash}'">
<link rel="icon" href="data:,">
<title>${manifest.name} · Formicary</title>
<style>${new Html(asset('report.css'))}</style>
</head>
<body data-kind="${manifest.kind}" style="${speciesColours(manifest.experiment?.species ?? [])}">
<header><h1>${manifest.name}</h1><p>${subtitle}</p></header>
${main}
<footer>Formicary ${manifest.product_version} · results version ${manifest.results_version} · hash ${manifest.hash.slice(0, 10)}</footer>
${main.markup.includes('needs-script') && NO_SCRIPT}
${new Html(`<script type="application/json" id="data">${json}</script>\n<script type="module">${script}</script>`)}
</body>
</html>
`.markup;
}

function asset(name: string): string {
  return readFileSync(createRequire(import.meta.url).resolve(`#assets/${name}`), 'utf8');
}
