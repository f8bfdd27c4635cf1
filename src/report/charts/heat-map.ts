import * as Plot from '@observablehq/plot';
import type { Html } from '../html.js';
import { type HeatCell, type HeatScale, heatMarks, plainHeatMark } from './colour-scale.js';
import { type Canvas, draw } from './plot.js';
import { bandsAcross, bandsDown, isNumeric, type Setting } from './setting-axis.js';

/** More cells than this, each with its tooltip, would take too much of a page. */
const MOST_CELLS_AHEAD = 600;
const TALLEST_CELL = 40;
const [SHORTEST, TALLEST] = [150, 520];

const UNKNOWN: HeatScale = { even: 0, above: 'var(--rule)', below: 'none' };

type Place = Pick<HeatCell, 'x' | 'y'>;

export interface HeatMap {
  /** Across, and then down. A cell's `x` and `y` are indexes of their values. */
  readonly settings: readonly [Setting, Setting];
  readonly cells: readonly HeatCell[];
  readonly scale: HeatScale;
  readonly outlined: readonly Place[];
  /** These get a dot in their corner. */
  readonly dotted: readonly Place[];
}

/** A figure against two swept keys. A cell with no value is grey, since blank would pass for a value. */
export function heatMap(canvas: Canvas, description: string, map: HeatMap): Html {
  const {
    settings: [across, down],
    cells,
    scale,
    outlined,
    dotted,
  } = map;
  const height = Math.min(Math.max(TALLEST_CELL * down.values.length, SHORTEST), TALLEST);
  const y = bandsDown(down, height, canvas.width);
  const width = canvas.width - y.margin - 20;
  const x = bandsAcross(across, width);
  const [cellWidth, cellHeight] = [width / across.values.length, height / down.values.length];
  const unknown = cells.filter(({ value }) => value === null);
  const place = { x: 'x', y: 'y', pointerEvents: 'none' } as const;
  const r = Math.min(2.5, cellWidth / 4, cellHeight / 4);
  return draw(canvas, description, {
    height: 14 + height + x.margin,
    marginLeft: y.margin,
    marginBottom: x.margin,
    // Rounding bands to whole pixels would leave a map of many small cells far short of its frame.
    x: { ...x.scale, round: cellWidth > 20 },
    y: { ...y.scale, round: cellHeight > 20, reverse: isNumeric(down) },
    opacity: { type: 'identity' },
    marks: [
      canvas.isAhead && cells.length > MOST_CELLS_AHEAD
        ? [
            plainHeatMark(
              unknown.map((cell) => ({ ...cell, value: 1 })),
              UNKNOWN,
            ),
            plainHeatMark(cells, scale),
          ]
        : [
            Plot.cell(unknown, { ...place, fill: UNKNOWN.above, fillOpacity: 0.75 }),
            heatMarks(cells, scale, cellWidth, cellHeight),
          ],
      Plot.dot(dotted, {
        ...place,
        r,
        dx: 0.48 * cellWidth - 2 * r,
        dy: 2 * r - 0.48 * cellHeight,
        fill: 'currentColor',
      }),
      Plot.cell(outlined, { ...place, stroke: 'currentColor', strokeWidth: 2 }),
    ],
  });
}
