import { dealerFor } from '../../experiment/boards/dealer.js';
import type { Scenario } from '../../experiment/scenario.js';
import { counted, grouped } from '../../input/words.js';
import { type ChartMap, MAP_SHADES } from '../../store/chart-maps.js';
import { ground, shadesKey, terrainKeys } from '../charts/ground.js';
import { type Canvas, compact } from '../charts/plot.js';
import { breakable, figure } from '../components.js';
import { type Content, type Html, html } from '../html.js';

const COLOUR = 'var(--marks)';
/** The other levels are folded away, and drawn only by the script. */
const FIRST_LEVELS = 12;

/** Where each of the game's maps was marked: on each loaded board, or over all the generated ones. `boards` is by board and map. */
export function mapCharts(
  scenario: Scenario,
  boards: readonly (readonly ChartMap[])[],
  canvas: Canvas,
): Content {
  const { game, levels, board } = scenario;
  const terrains = terrainsOf(scenario, boards);
  return (game.maps ?? []).map((name, map) => {
    const pictureOf = (index: number): Html => picture(scenario, index, boards[index][map], terrains[index]);
    const indexes = [...boards.keys()];
    const rest = indexes.slice(FIRST_LEVELS);
    const grid = (some: readonly number[]): Html => html`<div class="maps">${some.map(pictureOf)}</div>`;
    const folded =
      rest.length > 0 &&
      html`<details class="needs-script"><summary>${counted(rest.length, 'more level')}</summary>${!canvas.isAhead && grid(rest)}</details>`;
    const caption = [
      'The mean number of marks a game. A clear square was never marked.',
      boards.some((maps) => maps[map].block > 1) && ' A large board is drawn in blocks of squares.',
      board.terrain && ' The terrain differs from game to game, so it is not drawn.',
      levels && boards.length < levels.count && ` These are the first ${grouped(boards.length)} levels.`,
      ' maps.csv has every square, with its interval.',
    ];
    const legend = terrains.some(Boolean) && html`<p class="legend">${terrainKeys(game.terrain)}</p>`;
    const chart = figure(`Map of “${name}”`, [legend, grid(indexes.slice(0, FIRST_LEVELS)), folded], caption);
    return boards.length > 1 ? html`<div class="whole-row">${chart}</div>` : chart;
  });
}

/** As the board files draw it, where the page holds them. */
function terrainsOf(scenario: Scenario, boards: readonly unknown[]): (Uint8Array | undefined)[] {
  const { levels, game } = scenario;
  if (!levels || game.terrain.length === 0) return [];
  const deal = dealerFor(scenario);
  return boards.map((_, index) =>
    levels.byIndex[index].text ? deal(index + 1).board.terrain?.slice() : undefined,
  );
}

function picture(scenario: Scenario, index: number, map: ChartMap, terrain: Uint8Array | undefined): Html {
  const { name, ...size } = scenario.boards.shapeOf(index + 1);
  const { block, most } = map;
  const [rows, columns] = [size.rows, size.columns].map((side) => Math.ceil(side / block));
  const cornerOf = (cell: number): number =>
    (Math.floor(cell / columns) * size.columns + (cell % columns)) * block;
  const cells = {
    rows,
    columns,
    terrain: terrain && new Uint8Array(rows * columns).map((_, cell) => terrain[cornerOf(cell)]),
  };
  const shading = { shades: Array.from(map.shades, Number), steps: MAP_SHADES, colour: COLOUR };
  return html`<div>${name !== undefined && html`<p>${breakable(name)}</p>`}
<svg class="map" viewBox="0 0 ${columns} ${rows}" role="img" aria-label="The board">${ground(cells, shading)}</svg>
<p>${most > 0 ? html`0 ${shadesKey(COLOUR)} ${compact(most, 3)}` : 'No marks'}</p></div>`;
}
