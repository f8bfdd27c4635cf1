import { estimateIn, limitsOf } from '../../experiment/estimates.js';
import { scenarioOf } from '../../experiment/experiment.js';
import { isExact, type Scenario } from '../../experiment/scenario.js';
import { grouped } from '../../input/words.js';
import { usersMeasuresIn } from '../../stats/measures.js';
import { summariseMeasure } from '../../stats/summary.js';
import type { Totals } from '../../stats/totals.js';
import { replayCommand } from '../../wording/replay-command.js';
import { scenarioSentences } from '../../wording/run/scenario.js';
import { type Canvas, compact } from '../charts/plot.js';
import { breakable, command, estimateCell, note, table } from '../components.js';
import { type Content, type Html, html } from '../html.js';
import { type RunData, scenarioTitle, unpack } from './data.js';
import { scenarioCharts } from './scenario-charts.js';

/** What one scenario's games are like: in words for a sweep, and in charts. */
export function scenarioDetails(data: RunData, number: number, canvas: Canvas): Html {
  const { experiment } = data;
  const scenario = scenarioOf(experiment, number);
  const totals = unpack(experiment, data.totals[number]);
  const details = data.details[number];
  const levels = details?.levels.map((packed) => unpack(experiment, packed));
  const sentences =
    experiment.design.count > 1 &&
    html`<h3>${scenarioTitle(experiment, scenario)}</h3><p>${scenarioSentences(scenario, { totals, levels, leading: data.leading }).filter(Boolean).join(' ')}</p>`;
  const words = [sentences, measuresTable(scenario, totals)];
  if (details)
    return html`${words}${scenarioCharts({ page: data, scenario, data: details, runs: totals.runs, canvas })}`;

  const kept = Object.keys(data.details).map(Number);
  const nearest = kept.reduce((best, other) =>
    Math.abs(other - number) < Math.abs(best - number) ? other : best,
  );
  const [first, median, third] = data.lengths[number].map(grouped);
  return html`${words}<p>Game length, in turns: a median of ${median}, and a middle half of ${first} to ${third}.</p>
${note(html`To stay small, this page has charts and games for ${grouped(kept.length)} of the
${grouped(experiment.design.count)} scenarios, such as <a href="#scenario-${nearest}">scenario ${nearest}</a>.
The CSV files have this one's curves, and ${command(replayCommand('.', experiment, number, 1))} plays its first run.`)}`;
}

function measuresTable(scenario: Scenario, totals: Totals): Content {
  const rows = usersMeasuresIn(scenario.measures).map((measure) => {
    const figure = { measure, species: 0 };
    const { runs, min, max } = summariseMeasure(totals, figure, isExact(scenario), limitsOf(scenario));
    return [
      breakable(measure.label),
      estimateCell(measure.kind, estimateIn(scenario, totals, figure)),
      measure.kind === 'mean' && min !== null && max !== null && `${compact(min, 4)} to ${compact(max, 4)}`,
      runs === totals.runs ? 'every game' : `${grouped(runs)} of ${grouped(totals.runs)} games`,
    ];
  });
  return rows.length > 0 && table([['Measure', 'Mean or share', 'Range', 'Known in'], ...rows]);
}
