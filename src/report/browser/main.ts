// The script of a run's page. It draws with the same code that drew the first view ahead of time.
import { gridPosition, numberAt } from '../../experiment/design.js';
import { scenarioOf } from '../../experiment/experiment.js';
import { opened } from '../run/data.js';
import { scenarioDetails, scenarioGames } from '../run/details.js';
import { overview } from '../run/overview.js';
import { FIRST_VIEW, ROWS_AT_A_TIME, summaryTable, type TableView } from '../run/summary-table.js';
import { element, fill, on } from './dom.js';
import { Viewer } from './viewer.js';

/** As `.pair` in style.css lays its columns out. */
const NARROWEST_COLUMN = 380;
const COLUMN_GAP = 32;

const data = opened(JSON.parse(element('#data').textContent));
const sweep = data.experiment.design.dimensions;
let current = data.featured;
let viewer: Viewer | undefined;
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
  viewer?.pause();
  viewer = undefined;
  for (const select of document.querySelectorAll<HTMLSelectElement>('select[data-axis]')) {
    select.value = String(gridPosition(sweep, number)[Number(select.dataset.axis)]);
  }
  drawCharts();
  fill('#games', scenarioGames(data, number));
  if (element('#player')) watch(element('.games [data-run]'));
}

function watch(button: HTMLElement): void {
  viewer?.pause();
  viewer = new Viewer(scenarioOf(data.experiment, current), Number(button.dataset.run));
  for (const other of document.querySelectorAll('[data-run]')) {
    other.setAttribute('aria-pressed', String(other === button));
  }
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
on('click', '[data-run]', (button) => {
  watch(button);
  element('#player').scrollIntoView({ block: 'nearest' });
});
on('click', '[data-do=play]', () => viewer?.togglePlay());
on('click', '[data-do=back]', () => viewer?.step(-1));
on('click', '[data-do=step]', () => viewer?.step(1));
on<HTMLInputElement>('input', '#player input', ({ valueAsNumber }) => {
  viewer?.pause();
  viewer?.seek(valueAsNumber);
});
on('click', '[data-column]', ({ dataset }) => {
  const column = Number(dataset.column);
  showTable(
    { column, isDescending: column === view.column && !view.isDescending },
    `[data-column="${column}"]`,
  );
});
on('click', '[data-more]', () => showTable({ rows: view.rows + 5 * ROWS_AT_A_TIME }, '[data-more]'));
window.addEventListener('resize', () => element('main').clientWidth !== drawnWidth && drawCharts());

document.body.classList.add('scripted');
show(linkedScenario(location.hash) ?? current);
