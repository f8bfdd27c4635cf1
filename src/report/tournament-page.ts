import * as Plot from '@observablehq/plot';
import { counted } from '../input/words.js';
import { withInterval } from '../stats/phrases.js';
import type { FinishedFolder } from '../store/finished-folder.js';
import { standingsTable, tournamentSentences } from '../studies/tournament/phrases.js';
import type { Tournament } from '../studies/tournament/tournament.js';
import { draw, marginFor, valueLabels, wholePercent } from './chart.js';
import { type HeatCell, heatLegend, heatMarks } from './heat.js';
import { type Html, html } from './html.js';
import { intervalsChart } from './intervals-chart.js';
import { colourOf } from './looks.js';
import { type Page, pageCanvas } from './page.js';
import { answer, figure, note, section, table } from './parts.js';

const MOST_IN_MATRIX = 30;
const NAME_WIDTH = 140;

export function pageOf(folder: FinishedFolder): Page {
  const result = folder.answer<Tournament>();
  const rows = result.standings.map(({ score, species, rank }) => ({
    ...score,
    prefix: `${rank}.`,
    label: species,
    colour: 'var(--ink)',
    isSolid: true,
  }));
  const scores = intervalsChart(rows, { label: 'Score', domain: [0, 1], tickFormat: wholePercent }, [
    Plot.ruleX([0.5], { strokeOpacity: 0.4 }),
  ]);
  return {
    subtitle: `A tournament of ${counted(rows.length, 'species', 'species')}`,
    body: [
      answer(tournamentSentences(result)),
      section(
        'Standings',
        figure(
          'Score',
          scores,
          'The share of its games that a species took, with a tie as half. Lines are 95% intervals.',
        ),
        table(standingsTable(result)),
      ),
      section(
        'Head to head',
        matrix(result),
        note(
          html`To watch a game of runs.csv, run <code>formicary replay . RUN --scenario N</code> in the results folder.`,
        ),
      ),
    ],
  };
}

function matrix({ standings, pairings }: Tournament): Html {
  const names = standings.slice(0, MOST_IN_MATRIX).map(({ species }) => species);
  const cells = pairings.flatMap(({ species, opponent, score, scenario }): HeatCell[] => {
    const [row, column] = [names.indexOf(species), names.indexOf(opponent)];
    const title = `${species} against ${opponent}: ${withInterval('rate', score)}\nscenario ${scenario}`;
    return row < 0 || column < 0
      ? []
      : [
          { y: row, x: column, value: score.value, title },
          { y: column, x: row, value: 1 - score.value, title },
        ];
  });
  const labels = valueLabels(names, NAME_WIDTH);
  const margin = marginFor(labels) + 24;
  const side = Math.min(56, Math.floor(750 / names.length));
  const axis = {
    type: 'band',
    padding: 0.04,
    domain: [...names.keys()],
    tickFormat: (index: number) => labels[index],
  } as const;
  const scale = { even: 0.5, above: colourOf(0), below: colourOf(1) };
  const chart = draw(pageCanvas(margin + 20 + side * names.length), 'Head to head', {
    height: margin + 10 + side * names.length,
    marginLeft: margin,
    marginTop: margin,
    marginBottom: 10,
    x: { ...axis, label: 'Opponent', axis: 'top', tickRotate: -90, labelOffset: margin - 3 },
    y: { ...axis, label: 'Species' },
    opacity: { type: 'identity' },
    marks: heatMarks(cells, scale, side),
  });
  const subset =
    names.length < standings.length
      ? ` These are the first ${names.length} of ${standings.length}; pairings.csv has them all.`
      : '';
  return figure(
    "Each row's score against each column, in %",
    [heatLegend(scale, ['loses', 'wins']), chart],
    `Species are in the order of the standings.${subset}`,
  );
}
