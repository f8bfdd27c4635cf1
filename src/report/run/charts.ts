import * as Plot from '@observablehq/plot';
import { isExact, type Scenario } from '../../experiment/scenario.js';
import { percent } from '../../stats/phrases.js';
import { rateOf } from '../../stats/summary.js';
import { bandedLine, type Canvas, draw, RATE_AXIS, wholeOnly, wholePercent } from '../chart.js';
import { type Html, html } from '../html.js';
import { colourOf, lineLegend, NEUTRAL } from '../looks.js';
import { figure } from '../parts.js';
import type { Bin, Details } from './data.js';

export interface Charted {
  readonly scenario: Scenario;
  readonly details: Details;
  readonly runs: number;
  readonly canvas: Canvas;
}

export function scenarioCharts(charted: Charted): Html {
  return html`<div class="pair">${[survival, population, lengths, finals].map((chart) => chart(charted))}</div>`;
}

function survival({ scenario, details, runs, canvas }: Charted): Html {
  const marks = details.alive.map((alive, species) => {
    const points = details.turns.map((x, point) => ({ x, ...rateOf(alive[point], runs, isExact(scenario)) }));
    return bandedLine(points, species, details.alive.length);
  });
  const chart = draw(canvas, 'Survival by turn', {
    height: 300,
    x: turnAxis(details),
    y: { ...RATE_AXIS, label: 'Games in which it is alive' },
    marks,
  });
  const bands = isExact(scenario) ? 'The figures are exact.' : 'Bands are 95% intervals.';
  return figure('Survival', [legendOf(scenario), chart], `${bands} ${afterTheEnd(scenario)}`);
}

function population({ scenario, details, runs, canvas }: Charted): Html {
  const { turns, sums, running } = details;
  const marks = sums.map((sum, species) =>
    bandedLine(
      turns.map((x, point) => ({ x, value: sum[point] / runs })),
      species,
      sums.length,
    ),
  );
  const means = draw(canvas, 'Mean population by turn', {
    height: 200,
    marginBottom: 8,
    x: { ...turnAxis(details), axis: null },
    y: {
      label: 'Mean creatures',
      domain: [0, Math.max(Math.max(...sums.flat()) / runs, 1)],
      grid: true,
      ticks: 5,
      nice: true,
      tickFormat: (mean: number) => (mean < 10_000 ? String(mean) : `${mean / 1000}k`),
    },
    marks,
  });
  const stillRunning = draw(canvas, 'Share of games still running', {
    height: 100,
    marginTop: 8,
    x: turnAxis(details),
    y: { ...RATE_AXIS, ticks: [0, 1], label: 'Running' },
    marks: [
      Plot.areaY(running, { x: turns, y: (count: number) => count / runs, fill: NEUTRAL, fillOpacity: 0.3 }),
    ],
  });
  const caption = `The mean is over all games. ${afterTheEnd(scenario)} Below: the share of games still running.`;
  return figure('Population', [legendOf(scenario), means, stillRunning], caption);
}

function lengths({ scenario, details, runs, canvas }: Charted): Html {
  const chart = draw(canvas, 'Distribution of game length', {
    height: 240,
    x: { label: 'Turns played', domain: extentOf(details.lengths), tickFormat: wholeOnly },
    y: { label: 'Games', grid: true, ticks: 5, nice: true, tickFormat: wholePercent },
    marks: [bars(details.lengths, runs, NEUTRAL), Plot.ruleY([0])],
  });
  const reachesLimit = details.turns.at(-1) === scenario.turns;
  return figure(
    'Game length',
    chart,
    reachesLimit
      ? 'Games that reach the last turn pile up at the right.'
      : 'Every game ended before the last turn.',
  );
}

function finals({ scenario, details, runs, canvas }: Charted): Html {
  const names = scenario.species.map(({ name }) => name);
  const chart = draw(canvas, 'Distribution of final population', {
    height: Math.max(240, 54 + 56 * names.length),
    x: { label: 'Creatures at the end', domain: extentOf(details.finals.flat()), tickFormat: wholeOnly },
    y: {
      ...RATE_AXIS,
      type: 'sqrt',
      label: 'Games',
      ticks: names.length > 3 ? [0.1, 0.5] : [0, 0.1, 0.5, 1],
    },
    fy: { axis: null, domain: [...names.keys()], padding: 0.18 },
    marks: [
      details.finals.map((bins, species) => bars(bins, runs, colourOf(species), species)),
      Plot.ruleY([0]),
      Plot.text(names, {
        fy: (_: string, species: number) => species,
        frameAnchor: 'top',
        dy: 3,
        stroke: 'var(--paper)',
        fill: 'currentColor',
        fontWeight: 600,
      }),
    ],
  });
  return figure(
    'Final population',
    chart,
    'The bar at 0 is dying out. The scale stretches small shares, so that a second hump shows.',
  );
}

function bars(bins: readonly Bin[], runs: number, fill: string, facet?: number): Plot.Markish {
  const width = Math.max(...bins.map(([from, to]) => to - from + 1));
  return Plot.rectY(bins, {
    x1: ([, to]: Bin) => to + 0.5 - width,
    x2: ([, to]: Bin) => to + 0.5,
    y: ([, , count]: Bin) => count / runs,
    title: ([from, to, count]: Bin) => `${from === to ? from : `${from}–${to}`}: ${percent(count / runs)}`,
    ...(facet !== undefined && { fy: () => facet }),
    fill,
    insetRight: 0.5,
  });
}

function extentOf(bins: readonly Bin[]): number[] {
  const width = Math.max(...bins.map(([from, to]) => to - from + 1));
  return [0.5 - width, Math.max(...bins.map(([, to]) => to), 5) + 0.5];
}

function turnAxis({ turns }: Details): Plot.ScaleOptions {
  return { label: 'Turn', domain: [0, Math.max(turns[turns.length - 1], 1)], tickFormat: wholeOnly };
}

function legendOf({ species }: Scenario): Html {
  return lineLegend(species.map(({ name }) => name));
}

function afterTheEnd({ until }: Scenario): string {
  return until === 'decided'
    ? 'A game that has ended keeps its last counts.'
    : 'Games play on after they are decided.';
}
