import type * as Plot from '@observablehq/plot';
import type { Html } from '../html.js';
import { type Canvas, draw, MARGINS } from './plot.js';
import { bandsAcross, isNumeric, numberAxis, type Setting } from './setting-axis.js';

/** A mark's x is the key's value or, if that is not a number, its index. `height` is without the axis below. */
export function scatterChart(
  canvas: Canvas,
  title: string,
  setting: Setting,
  { height, ...options }: Pick<Plot.PlotOptions, 'y' | 'marks'> & { height: number },
): Html {
  const length = canvas.width - MARGINS.left - MARGINS.right;
  const bands = isNumeric(setting) ? undefined : bandsAcross(setting, length);
  const marginBottom = bands?.margin ?? MARGINS.bottom;
  return draw(canvas, `${title} against ${setting.key}`, {
    ...options,
    height: height + marginBottom,
    marginBottom,
    x: bands ? { ...bands.scale, type: 'point', padding: 0.5 } : numberAxis(setting, length),
  });
}
