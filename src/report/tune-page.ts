import { readFileSync } from 'node:fs';
import * as Plot from '@observablehq/plot';
import { readAnswer } from '../store/answer.js';
import { type Manifest, resultsFile } from '../store/manifest.js';
import { candidateTable, tunedSentences } from '../studies/tune/phrases.js';
import type { Tuning } from '../studies/tune/search.js';
import { keyOf, scaleOf } from '../studies/tune/targets.js';
import type { Tuned } from '../studies/tune/tune.js';
import { TUNED_FILE } from '../studies/tune/tuned-file.js';
import { wholePercent } from './chart.js';
import { html } from './html.js';
import { intervalsChart } from './intervals-chart.js';
import { colourOf, NEUTRAL } from './looks.js';
import type { Page } from './page.js';
import { answer, figure, section, table } from './parts.js';

export function pageOf(folder: string, manifest: Manifest): Page {
  const tuned = readAnswer<Tuned>(folder);
  const { species } = (manifest.experiment as Tuning).experiment;
  const charts = tuned.targets.map((target, index) => {
    const colour = colourOf(species.findIndex(({ name }) => name === target.species));
    const rows = tuned.candidates.map(({ estimates, scenario, swept, verdict }) => ({
      ...estimates[index],
      label: `scenario ${scenario} (${swept.join(', ')})`,
      colour,
      isSolid: verdict === 'reaches',
    }));
    const margin = tuned.tolerance * scaleOf(target);
    const band = Plot.rectX([target.value], {
      x1: (value) => Math.max(value - margin, 0),
      x2: (value) => value + margin,
      fill: NEUTRAL,
      fillOpacity: 0.15,
    });
    const x = { label: keyOf(target), ...(target.measure !== 'final_mean' && { tickFormat: wholePercent }) };
    const caption =
      'The line is the target, and the shade its tolerance. The figures are from the confirming runs alone.';
    return figure(keyOf(target), intervalsChart(rows, x, [band, Plot.ruleX([target.value])]), caption);
  });
  return {
    subtitle: 'A search for the settings nearest a target',
    body: [
      answer(tunedSentences(tuned)),
      section('The best candidates', charts, table(candidateTable(tuned))),
      section(TUNED_FILE, html`<pre>${readFileSync(resultsFile(folder, TUNED_FILE), 'utf8')}</pre>`),
    ],
  };
}
