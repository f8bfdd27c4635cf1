import type * as Plot from '@observablehq/plot';
import type { SweptValue } from '../../experiment/spec.js';
import { portableMath } from '../../wasm/portable-math.js';
import { FONT_SIZE, shortened, widestOf, wrapped } from '../fit-text.js';
import { compact, MARGINS } from './plot.js';

const LONGEST_LABEL = 130;
/** For an axis's title, beside its ticks. */
const TITLE_MARGIN = 36;
const TICK_GAP = 6;

/** A swept key, and the values that a chart has of it, in order. */
export interface Setting {
  readonly key: string;
  readonly values: readonly SweptValue[];
}

/** A scale, and the room that its labels need beside the chart. */
export interface SettingAxis {
  readonly scale: Plot.ScaleOptions;
  readonly margin: number;
}

export function isNumeric({ values }: Setting): boolean {
  return values.every((value) => typeof value === 'number');
}

/** An x scale of the values themselves. It is logarithmic where most of them would otherwise crowd at one end. */
export function numberAxis({ key, values }: Setting, length: number): Plot.ScaleOptions {
  const numbers = values.map(Number).sort((a, b) => a - b);
  const [least, most] = [numbers[0], numbers[numbers.length - 1]];
  const isCrowded =
    numbers.length > 2 && least > 0 && numbers[Math.floor((numbers.length - 1) / 2)] < most / 16;
  const isWhole = numbers.every(Number.isInteger);
  const label = shortened([isCrowded ? `${key} (log scale)` : key], length)[0];
  if (isCrowded) {
    const gap =
      (portableMath().log(most / least) * (widestOf(numbers.map((value) => compact(value))) + TICK_GAP)) /
      length;
    const ticks: number[] = [];
    for (const value of numbers)
      if (!(portableMath().log(value / ticks[ticks.length - 1]) < gap)) ticks.push(value);
    // Plot leaves some of a log scale's ticks unlabelled, such as 5. With so small a constant, this is the same scale.
    const scale = { type: 'symlog', constant: least / 1e6 } as const;
    return { ...scale, label, inset: 12, ticks, tickFormat: (value: number) => compact(value) };
  }
  return {
    label,
    inset: 12,
    ticks: least === most ? [least] : Math.min(length / 70, isWhole ? most - least : Infinity),
    tickFormat: (value: number) => (isWhole && !Number.isInteger(value) ? '' : compact(value, 10)),
  };
}

/** A band for each value, by its index, along the bottom. Names that do not fit are turned on their side. */
export function bandsAcross(setting: Setting, length: number): SettingAxis {
  const labels = valueLabels(setting.values, LONGEST_LABEL);
  const width = widestOf(labels);
  const isTurned = !isNumeric(setting) && width + TICK_GAP > length / labels.length;
  const margin = isTurned ? width + TITLE_MARGIN : MARGINS.bottom;
  const scale = bands(setting.key, labels, length, isTurned ? FONT_SIZE + 2 : width + TICK_GAP);
  return { margin, scale: { ...scale, labelOffset: margin - 6, tickRotate: isTurned ? -90 : 0 } };
}

/** The same down the left side of a chart of this `width`. Labels wrap where the bands are tall enough. */
export function bandsDown(setting: Setting, length: number, width: number): SettingAxis {
  const room = Math.min(2 * LONGEST_LABEL, 0.3 * width);
  const mostLines = length / setting.values.length / (FONT_SIZE + 2);
  const whole = setting.values.map((value) => wrapped(String(value), room));
  const wraps = whole.every((lines) => lines.length <= mostLines && widestOf(lines) <= room);
  const labels =
    wraps && !isNumeric(setting) ? whole.map((lines) => lines.join('\n')) : valueLabels(setting.values, room);
  return {
    margin: widestOf(labels.flatMap((label) => label.split('\n'))) + TITLE_MARGIN,
    scale: bands(setting.key, labels, length, FONT_SIZE + 2),
  };
}

/** Ticks are left out where their labels, each of this `size`, would touch. */
function bands(key: string, labels: readonly string[], length: number, size: number): Plot.ScaleOptions {
  const domain = [...labels.keys()];
  const every = Math.ceil((size * labels.length) / length);
  return {
    type: 'band',
    padding: 0.04,
    label: shortened([key], length + 30)[0],
    domain,
    ticks: domain.filter((index) => index % every === 0),
    tickFormat: (index: number) => labels[index],
  };
}

/** Tick labels for a setting's values, of any type, each within `maxWidth` pixels. A number is never cut. */
function valueLabels(values: readonly (string | number | boolean)[], maxWidth: number): string[] {
  return values.every((value) => typeof value === 'number')
    ? values.map((value) => String(Number(value.toPrecision(10))))
    : shortened(values.map(String), maxWidth);
}
