// The script of a run's page. It draws with the same code that drew the first view ahead of time.
import { gridPosition, numberAt } from '../../experiment/sweep-design.js';
import { html } from '../html.js';
import { type EmbeddedData, fromEmbedded, gamesOf } from '../run/data.js';
import { levelsTable } from '../run/levels-table.js';
import { scenarioDetails } from '../run/scenario-details.js';
import { seriesAxes, sweptSeriesCharts } from '../run/series-charts.js';
import { FIRST_VIEW, ROWS_AT_A_TIME, summaryTable, type TableView } from '../run/summary-table.js';
import { sweepChart } from '../run/sweep-chart.js';
import { followAddress, parameter, setAddress, setParameters } from './address.js';
import { element, fill, goTo, on, warn } from './dom.js';
import { goToNamedGame, showGames } from './viewer.js';

/** As `.pair` in style.css lays its columns out. */
const NARROWEST_COLUMN = 380;
const COLUMN_GAP = 32;

/** What chooses a chart, by its parameter in the address. */
const SELECTORS = { show: '#metric', lines: '#lines' };

export function startRunPage(embedded: EmbeddedData): void {
  const data = fromEmbedded(embedded);
  const sweep = data.experiment.design.dimensions;
  let current = data.featured;
  const chosen: Record<string, string | undefined> = {};
  let view = FIRST_VIEW;
  let drawnWidth = 0;

  /** At the true width, so that a phone gets readable text and not a shrunken picture. */
  function drawCharts(): void {
    drawnWidth = element('main').clientWidth;
    const half = (drawnWidth - COLUMN_GAP) / 2;
    if (element('#overview'))
      fill('#overview', sweepChart(data, current, { document, width: drawnWidth }, chosen.show));
    const canvas = { document, width: half < NARROWEST_COLUMN ? drawnWidth : half };
    const axis = Number(chosen.lines ?? seriesAxes(data)[0]);
    const width = data.experiment.game.series?.length === 1 ? drawnWidth : canvas.width;
    if (element('#series'))
      fill('#series', html`${sweptSeriesCharts(data, current, axis, { document, width })}`);
    fill('#details', scenarioDetails(data, current, canvas));
  }

  function show(number: number): void {
    current = number;
    warn(element('#scenario'));
    for (const select of document.querySelectorAll<HTMLSelectElement>('select[data-axis]')) {
      select.value = String(gridPosition(sweep, number)[Number(select.dataset.axis)]);
    }
    drawCharts();
    const { games, listed } = gamesOf(data, number);
    fill('#levels', levelsTable(data, number));
    element('#games').hidden = games.length === 0;
    showGames('#viewer', games, listed);
  }

  /** Changes the address to this scenario, with the same charts, and the same level or its first game. */
  function keepInAddress(number: number): void {
    const level = parameter('level');
    setAddress(`#scenario-${number}`);
    setParameters({ ...chosen, level });
  }

  /** A link that names only a scenario keeps the charts that are shown. */
  function follow(isNew: boolean): void {
    const named = /^#scenario-([^&]*)/.exec(location.hash)?.[1];
    const isKnown = Number(named) in data.totals;
    const namesChart = parameter('show') !== undefined;
    if (isNew && isKnown && location.hash === `#scenario-${named}`) keepInAddress(Number(named));
    for (const [name, selector] of Object.entries(SELECTORS)) {
      const select = element<HTMLSelectElement>(selector);
      const option = [...(select?.options ?? [])].find(({ value }) => value === parameter(name));
      if (select) select.selectedIndex = option?.index ?? 0;
      chosen[name] = option?.value;
    }
    show(isKnown ? Number(named) : data.featured);
    if (named !== undefined && !isKnown)
      warn(element('#scenario'), `This page has no scenario ${named}, so it shows scenario ${current}.`);
    if (!isNew || goToNamedGame()) return;
    if (namesChart && chosen.show) goTo(element('#overview').closest('section') as Element);
    else if (named !== undefined) goTo(element('#scenario'));
  }

  function showTable(changes: Partial<TableView>, focus: string): void {
    const { scrollLeft, scrollTop } = element('#summary .scrolling');
    view = { ...view, ...changes };
    fill('#summary', summaryTable(data, view));
    element('#summary .scrolling').scrollTo(scrollLeft, 'rows' in changes ? scrollTop : 0);
    (element(focus) ?? element('#summary .scrolling')).focus({ preventScroll: true });
  }

  on<HTMLSelectElement>('change', 'select[data-axis]', ({ dataset, value }) => {
    const number = numberAt(sweep, gridPosition(sweep, current).with(Number(dataset.axis), Number(value)));
    keepInAddress(number);
    show(number);
  });
  for (const [name, selector] of Object.entries(SELECTORS)) {
    on<HTMLSelectElement>('change', selector, ({ value }) => {
      chosen[name] = value;
      if (!location.hash) keepInAddress(current);
      setParameters(chosen);
      drawCharts();
    });
  }
  on('click', '[data-column]', ({ dataset }) => {
    const column = Number(dataset.column);
    showTable(
      { column, isDescending: column === view.column && !view.isDescending },
      `[data-column="${column}"]`,
    );
  });
  on('click', '[data-more]', () => showTable({ rows: view.rows + 5 * ROWS_AT_A_TIME }, '[data-more]'));
  window.addEventListener('resize', () => element('main').clientWidth !== drawnWidth && drawCharts());

  followAddress(follow);
}
