import { describeSettings } from '../../experiment/design.js';
import { scenarioOf } from '../../experiment/experiment.js';
import { grouped } from '../../input/words.js';
import { replayCommand } from '../../studies/replay-command.js';
import type { Canvas } from '../chart.js';
import { command } from '../command.js';
import { type Html, html } from '../html.js';
import { note } from '../parts.js';
import { scenarioCharts } from './charts.js';
import { type RunData, unpack } from './data.js';
import { scenarioSentences } from './scenario-sentences.js';

/** What one scenario's games are like: in words for a sweep, and in charts. */
export function scenarioDetails(data: RunData, number: number, canvas: Canvas): Html {
  const { experiment } = data;
  const scenario = scenarioOf(experiment, number);
  const totals = unpack(experiment, data.totals[number]);
  const details = data.details[number];
  const words =
    experiment.design.count > 1 &&
    html`<h3>Scenario ${number}: ${describeSettings(experiment.sweep, scenario.swept)}</h3><p>${scenarioSentences(scenario, totals, data.basis).join(' ')}</p>`;
  if (details) return html`${words}${scenarioCharts({ scenario, details, runs: totals.runs, canvas })}`;

  const kept = Object.keys(data.details).map(Number);
  const nearest = kept.reduce((best, other) =>
    Math.abs(other - number) < Math.abs(best - number) ? other : best,
  );
  return html`${words}${note(html`To stay small, this page has charts and games for ${grouped(kept.length)} of the
${grouped(experiment.design.count)} scenarios, such as <a href="#scenario-${nearest}">scenario ${nearest}</a>.
The CSV files have this one's curves, and ${command(replayCommand('.', experiment, number, 1))} plays its first run.`)}`;
}
