import * as Plot from '@observablehq/plot';
import { keyOf } from '../experiment/figures.js';
import type { FinishedFolder } from '../store/finished-folder.js';
import { candidateTable, tunedSentences } from '../studies/tune/phrases.js';
import { scaleOf } from '../studies/tune/targets.js';
import type { Tuned } from '../studies/tune/tune.js';
import { TUNED_FILE } from '../studies/tune/tuned-file.js';
import { wholePercent } from './chart.js';
import { html } from './html.js';
import { intervalsChart } from './intervals-chart.js';
import { colourOf, NEUTRAL } from './looks.js';
import type { Page } from './page.js';
import { answer, figure, section, table } from './parts.js';

export function pageOf(folder: FinishedFolder): Page {
  const tuned = folder.answer<Tuned>();
  const { species } = folder.experiment();
  const charts = tuned.targets.map((target, index) => {
    const owner = species.findIndex(({ name }) => name === target.species);
    const colour = owner < 0 ? NEUTRAL : colourOf(owner);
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
    const x = { label: keyOf(target), ...(target.kind === 'rate' && { tickFormat: wholePercent }) };
    const caption =
      'The line is the target, and the shade its tolerance. The figures are from the confirming runs alone.';
    return figure(keyOf(target), intervalsChart(rows, x, [band, Plot.ruleX([target.value])]), caption);
  });
  return {
    subtitle: 'A search for the settings nearest a target',
    body: [
      answer(tunedSentences(tuned)),
      section('The best candidates', charts, table(candidateTable(tuned).map((row) => row.map(String)))),
      section(TUNED_FILE, html`<pre>${folder.text(TUNED_FILE)}</pre>`),
    ],
  };
}
