import { isExact, type Scenario, scenarioOf } from '../../experiment/scenario.js';
import { grouped } from '../../input/words.js';
import type { Measure } from '../../stats/measures.js';
import { withInterval } from '../../stats/phrases.js';
import { estimateOf } from '../../stats/summary.js';
import type { Totals } from '../../stats/totals.js';
import { type Content, type Html, html } from '../html.js';
import { badge } from '../looks.js';
import { note, scrolling } from '../parts.js';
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
    const [scenario, totals] = [scenarioOf(data.experiment, Number(number)), unpack(packed)];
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

function columnsOf({ experiment: { sweep } }: RunData): Column[] {
  const scenarioColumn: Column = {
    title: 'Scenario',
    sortKey: ({ scenario }) => scenario.number,
    cell: ({ scenario: { number } }) => html`<a href="#scenario-${number}">${number}</a>`,
  };
  return [
    ...(sweep.length > 0 ? [scenarioColumn] : []),
    ...sweep.map(
      ({ key }, axis): Column => ({
        // A long key may break after a dot or an underscore.
        title: key.split(/(?<=[._])/).map((part) => html`${part}<wbr>`),
        sortKey: ({ scenario }) => scenario.swept[axis],
      }),
    ),
    {
      title: 'Species',
      sortKey: ({ species }) => species,
      cell: ({ scenario, species }) => badge(species, scenario.species[species].name),
    },
    { title: 'Runs', sortKey: ({ totals }) => totals.runs, cell: ({ totals }) => grouped(totals.runs) },
    measureColumn('Win rate', 'win_rate'),
    measureColumn('Share of wins', 'win_share'),
    measureColumn('Lead rate', 'lead_rate'),
    measureColumn('Survival', 'survival_rate'),
    measureColumn('Undecided', 'undecided_rate'),
    measureColumn('Final population', 'final_mean'),
    { title: 'Mean turns', sortKey: ({ totals }) => Math.round((10 * totals.turnsSum) / totals.runs) / 10 },
  ];
}

function measureColumn(title: string, measure: Measure): Column {
  return {
    title,
    // Without an interval, which would be slow to work out for every row.
    sortKey: ({ totals, species }) => estimateOf(totals, species, measure, true).value,
    cell({ scenario, totals, species }) {
      const [value, interval] = withInterval(
        measure,
        estimateOf(totals, species, measure, isExact(scenario)),
      ).split(' ');
      return html`${value}<br><small>${interval?.slice(1, -1)}</small>`;
    },
  };
}
