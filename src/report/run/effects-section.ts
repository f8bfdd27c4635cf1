import * as Plot from '@observablehq/plot';
import type { Experiment } from '../../experiment/experiment.js';
import { capitalised, counted } from '../../input/words.js';
import type { MainFigure } from '../../studies/run/answer.js';
import { factorTitle, figureLabel } from '../../wording/labels.js';
import { effectSentences } from '../../wording/run/effects.js';
import { intervalsChart } from '../charts/intervals-chart.js';
import { wholePercent } from '../charts/plot.js';
import { figure, note, section } from '../components.js';
import { type Content, html } from '../html.js';
import { colourOfFigure } from '../species-style.js';

const MOST_CHARTS = 6;
const MOST_KEYS = 12;

/** How much each key matters to each figure. There is none where the folder has no effects. */
export function effectsSection(experiment: Experiment, all: readonly MainFigure[]): Content {
  const figures = all.filter(({ effects }) => effects.length > 0);
  if (figures.length === 0) return false;
  const known = figures.filter(({ finding }) => finding);
  const reasons = figures
    .filter(({ finding }) => !finding)
    .map((main) => `Nothing can be said of the ${figureLabel(main)}: ${main.effects[0].reason}.`);
  return section(
    'What matters',
    known.length > 0 &&
      html`<p>How much of a figure's variation between scenarios each setting explains, leaving out the luck of the games.
A solid dot is its total, and a hollow one what it explains alone. The gap is what it does in combination with other settings.</p>`,
    known.slice(0, MOST_CHARTS).map((main) => effectsChart(experiment, main)),
    note([...reasons, 'effects.csv has every figure and setting.'].join(' ')),
  );
}

function effectsChart(experiment: Experiment, main: MainFigure): Content {
  const { effects } = main;
  const colour = colourOfFigure(experiment, main);
  const rows = effects.slice(0, MOST_KEYS).map(({ key, total, alone }) => ({
    ...total,
    label: factorTitle(experiment, key),
    colour,
    isSolid: true,
    second: alone,
  }));
  const axis = { label: 'Share of the variation', domain: [0, 1], tickFormat: wholePercent };
  const left =
    effects.length > MOST_KEYS && ` Left out: ${counted(effects.length - MOST_KEYS, 'smaller effect')}.`;
  return figure(capitalised(figureLabel(main)), intervalsChart(rows, axis, [Plot.ruleX([0])]), [
    effectSentences(experiment, main).join(' '),
    left,
  ]);
}
