import { scenarioOf } from '../../experiment/experiment.js';
import { isExact, type Scenario } from '../../experiment/scenario.js';
import { grouped } from '../../input/words.js';
import {
  FINAL_MEAN,
  LEAD_RATE,
  type Measure,
  SURVIVAL_RATE,
  TURNS_MEAN,
  UNDECIDED_RATE,
  usersMeasuresIn,
  WIN_RATE,
  WIN_SHARE,
} from '../../stats/measures.js';
import { withInterval } from '../../stats/phrases.js';
import { estimateOf } from '../../stats/summary.js';
import { meanOf, type Totals } from '../../stats/totals.js';
import { type Content, type Html, html } from '../html.js';
import { badge } from '../looks.js';
import { breakable, note, scrolling } from '../parts.js';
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
    return scenario.species.map((_, species) => ({ scenario, totals, species }));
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
  const headings = columns.map(({ title }, index) => {
    const order = index !== view.column ? 'none' : view.isDescending ? 'descending' : 'ascending';
    return html`<th scope="col" aria-sort="${order}"><button data-column="${index}">${title}</button></th>`;
  });
  const cells = shown.map(({ row }) => columns.map((column) => (column.cell ?? column.sortKey)(row)));
  const more = html`These are the first ${grouped(shown.length)} of ${grouped(rows.length)} rows in this order.
<button class="needs-script" data-more>Show more</button>`;
  return html`${scrolling(headings, cells)}${shown.length < rows.length && note(more)}`;
}

function columnsOf({ experiment: { sweep, measures } }: RunData): Column[] {
  const scenarioColumn: Column = {
    title: 'Scenario',
    sortKey: ({ scenario }) => scenario.number,
    cell: ({ scenario: { number } }) => html`<a href="#scenario-${number}">${number}</a>`,
  };
  return [
    ...(sweep.length > 0 ? [scenarioColumn] : []),
    ...sweep.map(
      ({ key }, axis): Column => ({
        title: breakable(key),
        sortKey: ({ scenario: { swept } }) =>
          typeof swept[axis] === 'number' ? swept[axis] : String(swept[axis]),
      }),
    ),
    {
      title: 'Species',
      sortKey: ({ species }) => species,
      cell: ({ scenario, species }) => badge(species, scenario.species[species].name),
    },
    { title: 'Runs', sortKey: ({ totals }) => totals.runs, cell: ({ totals }) => grouped(totals.runs) },
    ...[WIN_RATE, WIN_SHARE, LEAD_RATE, SURVIVAL_RATE, UNDECIDED_RATE, FINAL_MEAN].map(measureColumn),
    { title: 'Mean turns', sortKey: ({ totals }) => Math.round(10 * (meanOf(totals, TURNS_MEAN) ?? 0)) / 10 },
    ...usersMeasuresIn(measures).map(measureColumn),
  ];
}

function measureColumn(measure: Measure): Column {
  return {
    title: measure.label,
    sortKey: ({ totals, species }) => meanOf(totals, measure, species),
    cell({ scenario, totals, species }) {
      const estimate = estimateOf(totals, { measure, species }, isExact(scenario));
      const [value, interval] = withInterval(measure.kind, estimate).split(' (');
      return html`${value}<br><small>${interval?.slice(0, -1)}</small>`;
    },
  };
}
