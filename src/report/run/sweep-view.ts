import type { Canvas } from '../charts/plot.js';
import type { Setting } from '../charts/setting-axis.js';
import type { RunData } from './data.js';
import type { Topic } from './topics.js';

/** What a chart of the sweep is drawn from. */
export interface SweepView {
  readonly data: RunData;
  readonly topic: Topic;
  /** It is highlighted, and sets the keys that are not drawn. */
  readonly scenario: number;
  readonly canvas: Canvas;
}

export function settingOf({ experiment, shownValues }: RunData, axis: number): Setting {
  const { key, values } = experiment.design.dimensions[axis];
  return { key, values: shownValues[axis].map((index) => values[index]) };
}

/** The tooltip and the link of a scenario's mark. */
export function linkTo(
  { details }: RunData,
  scenario: number,
  words: string,
): { title: string; href: string } {
  return { title: details[scenario] ? words : `${words}\nno charts`, href: `#scenario-${scenario}` };
}
