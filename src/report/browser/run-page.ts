// The script of a run's page. It draws with the same code that drew the first view ahead of time.
import { gridPosition, numberAt } from '../../experiment/sweep-design.js';
import { html } from '../html.js';
import { type EmbeddedData, fromEmbedded, gamesOf } from '../run/data.js';
import { levelsTable } from '../run/levels-table.js';
import { scenarioDetails } from '../run/scenario-details.js';
import { seriesAxes, sweptSeriesCharts } from '../run/series-charts.js';
import { FIRST_VIEW, ROWS_AT_A_TIME, summaryTable, type TableView } from '../run/summary-table.js';
import { metricsOf, sweepChart } from '../run/sweep-chart.js';
import { element, fill, on, onAddress, parameterIn, setAddress } from './dom.js';
import { showGames } from './viewer.js';

/** As `.pair` in style.css lays its columns out. */
const NARROWEST_COLUMN = 380;
const COLUMN_GAP = 32;

export function startRunPage(embedded: EmbeddedData): void {
  const data = fromEmbedded(embedded);
  const sweep = data.experiment.design.dimensions;
  let current = data.featured;
  let metric: string | undefined;
  let view = FIRST_VIEW;
  let drawnWidth = 0;

  /** At the true width, so that a phone gets readable text and not a shrunken picture. */
  function drawCharts(): void {
    drawnWidth = element('main').clientWidth;
    const half = (drawnWidth - COLUMN_GAP) / 2;
    if (element('#overview'))
      fill('#overview', sweepChart(data, current, { document, width: drawnWidth }, metric));
    const canvas = { document, width: half < NARROWEST_COLUMN ? drawnWidth : half };
    const axis = Number(element<HTMLSelectElement>('#lines')?.value ?? seriesAxes(data)[0]);
    const width = data.experiment.game.series?.length === 1 ? drawnWidth : canvas.width;
    if (element('#series'))
      fill('#series', html`${sweptSeriesCharts(data, current, axis, { document, width })}`);
    fill('#details', scenarioDetails(data, current, canvas));
  }

  function show(number: number): void {
    current = number;
    for (const select of document.querySelectorAll<HTMLSelectElement>('select[data-axis]')) {
      select.value = String(gridPosition(sweep, number)[Number(select.dataset.axis)]);
    }
    drawCharts();
    const { games, listed } = gamesOf(data, number);
    fill('#levels', levelsTable(data, number));
    element('#games').hidden = games.length === 0;
    showGames('#viewer', games, listed);
  }

  function showMetric(key: string | undefined): void {
    const select = element<HTMLSelectElement>('#metric');
    if (!select || !metricsOf(data).some((other) => other.key === key)) return;
    metric = key;
    select.value = String(key);
  }

  function keepInAddress(): void {
    setAddress(
      `#scenario-${current}${metric === undefined ? '' : `&${new URLSearchParams({ show: metric })}`}`,
    );
  }

  /** A link that names no metric keeps the one that is shown. */
  function follow(fragment: string): boolean {
    const number = Number(/^#scenario-(\d+)/.exec(fragment)?.[1]);
    if (!data.totals[number]) return false;
    const named = parameterIn(fragment, 'show');
    showMetric(named);
    show(number);
    keepInAddress();
    element(named && metric ? '#overview' : '#scenario')
      .closest('section')
      ?.scrollIntoView();
    return true;
  }

  function showTable(changes: Partial<TableView>, focus: string): void {
    const { scrollLeft, scrollTop } = element('#summary .scrolling');
    view = { ...view, ...changes };
    fill('#summary', summaryTable(data, view));
    element('#summary .scrolling').scrollTo(scrollLeft, 'rows' in changes ? scrollTop : 0);
    (element(focus) ?? element('#summary .scrolling')).focus({ preventScroll: true });
  }

  onAddress(follow);
  on<HTMLSelectElement>('change', 'select[data-axis]', ({ dataset, value }) => {
    show(numberAt(sweep, gridPosition(sweep, current).with(Number(dataset.axis), Number(value))));
    keepInAddress();
  });
  on<HTMLSelectElement>('change', '#metric', ({ value }) => {
    showMetric(value);
    drawCharts();
    keepInAddress();
  });
  on('change', '#lines', drawCharts);
  on('click', '[data-column]', ({ dataset }) => {
    const column = Number(dataset.column);
    showTable(
      { column, isDescending: column === view.column && !view.isDescending },
      `[data-column="${column}"]`,
    );
  });
  on('click', '[data-more]', () => showTable({ rows: view.rows + 5 * ROWS_AT_A_TIME }, '[data-more]'));
  window.addEventListener('resize', () => element('main').clientWidth !== drawnWidth && drawCharts());

  if (!follow(location.hash)) show(current);
}
