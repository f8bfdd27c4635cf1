// The script of a run's page. It draws with the same code that drew the first view ahead of time.
import { gridPosition, numberAt } from '../../experiment/design.js';
import { type CarriedData, opened } from '../run/data.js';
import { scenarioDetails } from '../run/details.js';
import { gamesOf } from '../run/games.js';
import { levels } from '../run/levels.js';
import { overview } from '../run/overview.js';
import { FIRST_VIEW, ROWS_AT_A_TIME, summaryTable, type TableView } from '../run/summary-table.js';
import { element, fill, on } from './dom.js';
import { showGames } from './viewer.js';

/** As `.pair` in style.css lays its columns out. */
const NARROWEST_COLUMN = 380;
const COLUMN_GAP = 32;

export function startRunPage(carried: CarriedData): void {
  const data = opened(carried);
  const sweep = data.experiment.design.dimensions;
  let current = data.featured;
  let view = FIRST_VIEW;
  let drawnWidth = 0;

  /** At the true width, so that a phone gets readable text and not a shrunken picture. */
  function drawCharts(): void {
    drawnWidth = element('main').clientWidth;
    const half = (drawnWidth - COLUMN_GAP) / 2;
    if (element('#overview')) fill('#overview', overview(data, current, { document, width: drawnWidth }));
    fill(
      '#details',
      scenarioDetails(data, current, { document, width: half < NARROWEST_COLUMN ? drawnWidth : half }),
    );
  }

  function show(number: number): void {
    current = number;
    for (const select of document.querySelectorAll<HTMLSelectElement>('select[data-axis]')) {
      select.value = String(gridPosition(sweep, number)[Number(select.dataset.axis)]);
    }
    drawCharts();
    const { games, listed } = gamesOf(data, number);
    fill('#levels', levels(data, number));
    element('#games').hidden = games.length === 0;
    showGames('#viewer', games, { listed });
  }

  function showTable(changes: Partial<TableView>, focus: string): void {
    const { scrollLeft } = element('#summary .scrolling');
    view = { ...view, ...changes };
    fill('#summary', summaryTable(data, view));
    element('#summary .scrolling').scrollLeft = scrollLeft;
    element(focus)?.focus();
  }

  function linkedScenario(link: string): number | undefined {
    const number = Number(/#scenario-(\d+)$/.exec(link)?.[1]);
    return data.totals[number] ? number : undefined;
  }

  function follow(link: string): void {
    const number = linkedScenario(link);
    if (number === undefined) return;
    show(number);
    element('#scenario').scrollIntoView();
  }

  // Following a link to the address that the page already has fires no hashchange.
  on(
    'click',
    'a[href^="#scenario-"]',
    (link) => location.hash === link.getAttribute('href') && follow(location.hash),
  );
  window.addEventListener('hashchange', () => follow(location.hash));
  on<HTMLSelectElement>('change', 'select[data-axis]', ({ dataset, value }) =>
    show(numberAt(sweep, gridPosition(sweep, current).with(Number(dataset.axis), Number(value)))),
  );
  on('click', '[data-column]', ({ dataset }) => {
    const column = Number(dataset.column);
    showTable(
      { column, isDescending: column === view.column && !view.isDescending },
      `[data-column="${column}"]`,
    );
  });
  on('click', '[data-more]', () => showTable({ rows: view.rows + 5 * ROWS_AT_A_TIME }, '[data-more]'));
  window.addEventListener('resize', () => element('main').clientWidth !== drawnWidth && drawCharts());

  show(linkedScenario(location.hash) ?? current);
}
