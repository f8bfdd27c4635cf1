import * as Plot from '@observablehq/plot';
import { FONT_SIZE, widestOf } from '../fit-text.js';
import type { Html } from '../html.js';
import { type ColourScale, shadeOf, UNKNOWN } from './colour-scale.js';
import { type Canvas, draw, MARGINS } from './plot.js';
import { bandsAcross, bandsDown, isNumeric, type Setting } from './setting-axis.js';

/** More cells than this, each with its tooltip, would take too much of a page. */
const MOST_CELLS_AHEAD = 600;
const TALLEST_CELL = 40;
const [SHORTEST, TALLEST] = [150, 520];

const SVG = 'http://www.w3.org/2000/svg';

export interface Cell {
  readonly x: number;
  readonly y: number;
  readonly value: number | null;
  /** What the cell says, where there is room. One with no value has none. */
  readonly label?: string;
  readonly title: string;
  readonly href?: string;
}

type Place = Pick<Cell, 'x' | 'y'>;

export interface HeatMap {
  /** Across, and then down. A cell's `x` and `y` are indexes of their values. */
  readonly settings: readonly [Setting, Setting];
  readonly cells: readonly Cell[];
  readonly scale: ColourScale;
  readonly outlined: readonly Place[];
  /** These get a dot in their corner. */
  readonly dotted: readonly Place[];
}

/** A figure against two swept keys. A cell with no value is grey, since blank would pass for a value. */
export function heatMap(canvas: Canvas, description: string, map: HeatMap): Html {
  const { cells, scale, outlined, dotted } = map;
  const [across, down] = map.settings;
  const height = Math.min(Math.max(TALLEST_CELL * down.values.length, SHORTEST), TALLEST);
  const y = bandsDown(down, height, canvas.width);
  const width = canvas.width - y.margin - MARGINS.right;
  const x = bandsAcross(across, width);
  const [cellWidth, cellHeight] = [width / across.values.length, height / down.values.length];
  const unknown = cells.filter(({ value }) => value === null).map((cell) => ({ ...cell, value: 1 }));
  const place = { x: 'x', y: 'y', pointerEvents: 'none' } as const;
  const r = Math.min(2.5, cellWidth / 4, cellHeight / 4);
  return draw(canvas, description, {
    height: MARGINS.top + height + x.margin,
    marginLeft: y.margin,
    marginBottom: x.margin,
    // Rounding bands to whole pixels would leave a map of many small cells far short of its frame.
    x: { ...x.scale, round: cellWidth > 20 },
    y: { ...y.scale, round: cellHeight > 20, reverse: isNumeric(down) },
    opacity: { type: 'identity' },
    marks: [
      canvas.isAhead && cells.length > MOST_CELLS_AHEAD
        ? [plainCellMark(unknown, UNKNOWN), plainCellMark(cells, scale)]
        : [
            Plot.cell(unknown, { ...place, fill: UNKNOWN.above, fillOpacity: 0.75 }),
            cellMarks(cells, scale, cellWidth, cellHeight),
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

function cellMarks(
  cells: readonly Cell[],
  scale: ColourScale,
  width: number,
  height: number,
): Plot.Markish[] {
  const fillOpacity = ({ value }: Cell): number => shadeOf(value, scale).opacity;
  const shaded = (fill: string, isAbove: boolean): Plot.Markish =>
    Plot.cell(
      cells.filter(({ value }) => (value ?? -Infinity) > scale.even === isAbove),
      { x: 'x', y: 'y', fill, fillOpacity, title: 'title', href: 'href' },
    );
  const text = cells.map(({ label = '–' }) => label);
  const fits = width >= widestOf(text) && height >= FONT_SIZE;
  return [
    shaded(scale.above, true),
    shaded(scale.below, false),
    fits ? Plot.text(cells, { x: 'x', y: 'y', text, pointerEvents: 'none', className: 'cell-labels' }) : null,
  ];
}

/** The same shades as one path each, in a tenth of the bytes, without labels, tooltips or links. */
function plainCellMark(cells: readonly Cell[], scale: ColourScale): Plot.Markish {
  return (_index, { x, y }, _values, _dimensions, { document }) => {
    const [across, down] = [x, y] as unknown as { (index: number): number; bandwidth(): number }[];
    const paths = new Map<string, string>();
    for (const cell of cells) {
      const { colour, opacity } = shadeOf(cell.value, scale);
      const stroke = `stroke:${colour};opacity:${opacity}`;
      const line = `M${across(cell.x)} ${down(cell.y) + down.bandwidth() / 2}h${across.bandwidth()}`;
      paths.set(stroke, (paths.get(stroke) ?? '') + line);
    }
    const group = document.createElementNS(SVG, 'g');
    for (const [stroke, lines] of paths) {
      const path = group.appendChild(document.createElementNS(SVG, 'path'));
      path.setAttribute('d', lines);
      path.setAttribute('style', `${stroke};stroke-width:${down.bandwidth().toFixed(1)}`);
    }
    return group;
  };
}
