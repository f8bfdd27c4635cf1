import { estimateIn } from '../../experiment/estimates.js';
import { scenarioOf } from '../../experiment/experiment.js';
import type { Scenario } from '../../experiment/scenario.js';
import { grouped } from '../../input/words.js';
import {
  FINAL_MEAN,
  LEAD_RATE,
  type Measure,
  overAllRuns,
  SURVIVAL_RATE,
  UNDECIDED_RATE,
  usersMeasuresIn,
  WIN_RATE,
  WIN_SHARE,
} from '../../stats/measures.js';
import { meanOf, type Totals } from '../../stats/totals.js';
import { factorTitle } from '../../wording/labels.js';
import { estimateCell, note, scrolling } from '../components.js';
import { type Content, type Html, html } from '../html.js';
import { badge } from '../species-style.js';
import { type RunData, unpack } from './data.js';

export const ROWS_AT_A_TIME = 200;

export interface TableView {
  readonly column: number;
  readonly isDescending: boolean;
  readonly rows: number;
}

export const FIRST_VIEW: TableView = { column: 0, isDescending: false, rows: ROWS_AT_A_TIME };

interface Row {
  readonly scenario: Scenario;
  readonly totals: Totals;
  readonly species: number;
}

interface Column {
  readonly title: Content;
  sortKey(row: Row): number | string | null;
  cell?(row: Row): Content;
}

export function summaryTable(data: RunData, view: TableView): Html {
  const columns = columnsOf(data);
  const rows = Object.entries(data.totals).flatMap(([number, packed]) => {
    const [scenario, totals] = [scenarioOf(data.experiment, Number(number)), unpack(data.experiment, packed)];
    return Array.from({ length: scenario.species.length || 1 }, (_, species) => ({
      scenario,
      totals,
      species,
    }));
  });
  const sign = view.isDescending ? -1 : 1;
  const shown = rows
    .map((row) => ({ row, key: columns[view.column].sortKey(row) }))
    .sort(({ key: a }, { key: b }) =>
      a === null || b === null
        ? Number(a === null) - Number(b === null)
        : sign * (Number(a > b) - Number(a < b)),
    )
    .slice(0, view.rows);
  // The columns that say which row it is share the first cell, which stays in view.
  const labelled = data.experiment.design.count > 1 && data.experiment.species.length > 0 ? 2 : 1;
  const groups = [columns.slice(0, labelled), ...columns.slice(labelled).map((column) => [column])];
  const sorted = columns[view.column];
  const headings = groups.map((group) => {
    const order = !group.includes(sorted) ? 'none' : view.isDescending ? 'descending' : 'ascending';
    const buttons = group.map(
      (column) =>
        html`<button data-column="${columns.indexOf(column)}"${column === sorted && html` class="sorted"`}>${column.title}</button>`,
    );
    return html`<th scope="col" aria-sort="${order}">${buttons}</th>`;
  });
  const cells = shown.map(({ row }) =>
    groups.map((group) => group.map((column) => (column.cell ?? column.sortKey)(row))),
  );
  const more = html`These are the first ${grouped(shown.length)} of ${grouped(rows.length)} rows in this order.
<button class="needs-script" data-more>Show more</button>`;
  return html`${scrolling(headings, cells)}${shown.length < rows.length && note(more)}`;
}

/** The row's label, the leading figure, the settings, and then the rest. */
function columnsOf(data: RunData): Column[] {
  const { experiment, details, lengths, hasWins } = data;
  const { sweep, measures, design } = experiment;
  const hasSpecies = experiment.species.length > 0;
  const scenarioColumn: Column = {
    title: 'Scenario',
    sortKey: ({ scenario }) => scenario.number,
    cell: ({ scenario: { number } }) =>
      html`<a href="#scenario-${number}">${number}</a>${!details[number] && html` <small>no charts</small>`}<br>`,
  };
  const speciesColumn: Column = {
    title: 'Species',
    sortKey: ({ species }) => species,
    cell: ({ scenario, species }) => badge(species, scenario.species[species].name),
  };
  const { measure: asked, isHeadline } = data.leading;
  const leading = isHeadline ? asked : overAllRuns(asked);
  const withoutWins = hasSpecies ? [SURVIVAL_RATE, FINAL_MEAN] : [];
  const builtIn = hasWins
    ? [WIN_RATE, WIN_SHARE, LEAD_RATE, SURVIVAL_RATE, UNDECIDED_RATE, FINAL_MEAN]
    : withoutWins;
  const others = [...usersMeasuresIn(measures), ...builtIn].filter((measure) => measure !== leading);
  return [
    ...(design.count > 1 || !hasSpecies ? [scenarioColumn] : []),
    ...(hasSpecies ? [speciesColumn] : []),
    measureColumn(leading),
    ...sweep.map(
      ({ key }, axis): Column => ({
        title: factorTitle(experiment, key),
        sortKey: ({ scenario: { swept } }) =>
          typeof swept[axis] === 'number' ? swept[axis] : String(swept[axis]),
      }),
    ),
    ...others.map(measureColumn),
    {
      title: 'Median turns',
      sortKey: ({ scenario }) => lengths[scenario.number][1],
      cell({ scenario }) {
        const [first, median, third] = lengths[scenario.number];
        return html`${median}<br><small>half in ${first}–${third}</small>`;
      },
    },
    { title: 'Runs', sortKey: ({ totals }) => totals.runs, cell: ({ totals }) => grouped(totals.runs) },
  ];
}

function measureColumn(measure: Measure): Column {
  return {
    title: measure.label,
    sortKey: ({ totals, species }) => meanOf(totals, measure, species),
    cell: ({ scenario, totals, species }) =>
      estimateCell(measure.kind, estimateIn(scenario, totals, { measure, species })),
  };
}
