// How a figure goes with one setting.
import { estimateIn } from '../../experiment/estimates.js';
import { type Experiment, scenarioOf } from '../../experiment/experiment.js';
import { figureKey, nameOfFigure } from '../../experiment/figure-names.js';
import type { FigureName, SweptValue } from '../../experiment/spec.js';
import { keyGroups, tiedKeys } from '../../experiment/sweep-design.js';
import { type Estimate, exactly } from '../../stats/intervals.js';
import type { Figure } from '../../stats/measures.js';
import { meanOf, type Totals } from '../../stats/totals.js';
import { mapTotals, type TotalsList } from '../../stats/totals-table.js';
import type { Effect } from '../../store/effects-files.js';
import { extremesOf } from './extremes.js';

/** A sentence has room for so many. */
const LISTED_POINTS = 5;
/** Where other settings vary too, a key with more numbers than this is cut into fifths, whose means are steadier. */
const MOST_UNGROUPED = 12;
const GROUPS = 5;
/** A peak within this share of a figure's range from one of its ends is not worth telling. */
const SLIGHT = 0.1;

export interface Trend extends FigureName {
  /** Keys that are swept together are one, joined by ` & `. */
  readonly key: string;
  /** Whether the points are means over the other settings, which have no interval. */
  readonly isAverage: boolean;
  /** Whether the setting changes the figure by more than chance could. */
  readonly isClear: boolean;
  readonly lowest: TrendPoint;
  readonly highest: TrendPoint;
  /** If the key is a number: its first and last points, and any peak or trough between them. */
  readonly course: readonly TrendPoint[] | null;
  /** All of them in order, if they are few. */
  readonly points: readonly TrendPoint[] | null;
}

export interface TrendPoint extends Estimate {
  /** The values of the setting's keys. */
  readonly from: readonly SweptValue[];
  /** Only where it stands for a span of values. */
  readonly to?: readonly SweptValue[];
}

interface Group extends Pick<TrendPoint, 'from' | 'to'> {
  readonly scenarios: number[];
}

interface Question {
  /** Its index in the design's factors. */
  readonly factor: number;
  readonly figure: Figure;
  readonly isLeftOut?: (scenario: number) => boolean;
}

/** Null if the figure is known for fewer than two of the setting's values. */
export function trendOf(
  experiment: Experiment,
  table: TotalsList,
  effects: readonly Effect[],
  { factor, figure, isLeftOut }: Question,
): Trend | null {
  const { factors } = experiment.design;
  const [{ key }, isAverage] = [factors[factor], factors.length > 1];
  const values = mapTotals(table, (totals, index) =>
    isLeftOut?.(index + 1) ? null : meanOf(totals, figure.measure, figure.species),
  );
  const known = [...values.keys()].filter((index) => values[index] !== null).map((index) => index + 1);
  const groups = groupsOf(experiment, factor, known);
  if (groups.length < 2) return null;
  const means = groups.map(
    ({ scenarios }) =>
      scenarios.reduce((sum, number) => sum + Number(values[number - 1]), 0) / scenarios.length,
  );
  function pointAt(index: number): TrendPoint {
    const { scenarios, ...setting } = groups[index];
    if (isAverage) return { ...setting, ...exactly(means[index]) };
    const totals = table.at(scenarios[0] - 1) as Totals;
    return { ...setting, ...estimateIn(scenarioOf(experiment, scenarios[0]), totals, figure) };
  }
  const [least, most] = [Math.min, Math.max].map((pick) => means.reduce((a, b) => pick(a, b)));
  const last = groups.length - 1;
  const isBeyondEnds = (mean: number): boolean =>
    [means[0], means[last]].every((end) => Math.abs(mean - end) > SLIGHT * (most - least));
  const turningPoints = [least, most].filter(isBeyondEnds).map((mean) => means.indexOf(mean));
  const effect = effects.find((each) => each.key === key && each.measure === figureKey(experiment, figure));
  return {
    ...nameOfFigure(experiment, figure),
    key,
    isAverage,
    isClear: isAverage
      ? (effect?.alone.low ?? 0) > 0
      : extremesOf(experiment, table, figure, known)?.isClear === true,
    lowest: pointAt(means.indexOf(least)),
    highest: pointAt(means.indexOf(most)),
    course:
      typeof groups[0].from[0] === 'number'
        ? [0, ...turningPoints.sort((a, b) => a - b), last].map(pointAt)
        : null,
    points: groups.length <= LISTED_POINTS ? [...groups.keys()].map(pointAt) : null,
  };
}

/** Numbers from the least, and other values as they were listed. */
function groupsOf({ design, sweep }: Experiment, factor: number, scenarios: readonly number[]): Group[] {
  const axes = keyGroups(
    sweep.map(({ key }) => key),
    tiedKeys(sweep),
  )[factor];
  const byValues = new Map<string, Group>();
  for (const number of scenarios) {
    const choices = design.choicesOf(number);
    const from = axes.map((axis) => choices[axis].value);
    const group = byValues.get(String(from)) ?? { from, scenarios: [] };
    byValues.set(String(from), group);
    group.scenarios.push(number);
  }
  const { values } = sweep[axes[0]];
  const isNumeric = values.every((value) => typeof value === 'number');
  const rankOf = ({ from: [value] }: Group): number => (isNumeric ? Number(value) : values.indexOf(value));
  const groups = [...byValues.values()].sort((a, b) => rankOf(a) - rankOf(b));
  if (!isNumeric || design.factors.length === 1 || groups.length <= MOST_UNGROUPED) return groups;
  return Array.from({ length: GROUPS }, (_, part) => {
    const [start, end] = [part, part + 1].map((edge) => Math.round((edge * groups.length) / GROUPS));
    const all = groups.slice(start, end).flatMap((group) => group.scenarios);
    return { from: groups[start].from, to: groups[end - 1].from, scenarios: all };
  });
}
