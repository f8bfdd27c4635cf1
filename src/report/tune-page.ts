import * as Plot from '@observablehq/plot';
import { keyOf } from '../experiment/figures.js';
import type { FinishedFolder } from '../store/finished-folder.js';
import { candidateTable, tunedSentences } from '../studies/tune/phrases.js';
import { bandOf } from '../studies/tune/targets.js';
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
    const { value, extreme } = target;
    const [low, high] = bandOf(target, tuned.tolerance);
    const x1 = target.kind === 'rate' ? Math.max(low, 0) : low;
    const band = Plot.rectX([0], { x1, x2: high, fill: NEUTRAL, fillOpacity: 0.15 });
    const marks = extreme ? [] : [band, Plot.ruleX(value === undefined ? [] : [value])];
    const x = { label: keyOf(target), ...(target.kind === 'rate' && { tickFormat: wholePercent }) };
    const caption = `${extreme ? '' : 'The shade is what reaches the target. '}The figures are from the confirming runs alone.`;
    return figure(keyOf(target), intervalsChart(rows, x, marks), caption);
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
