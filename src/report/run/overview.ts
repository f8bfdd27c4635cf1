import type { Canvas } from '../charts/plot.js';
import type { Html } from '../html.js';
import type { RunData } from './data.js';
import { sweepLine } from './sweep-line.js';
import { sweepMap } from './sweep-map.js';
import { lineTopics, mapTopics, type Topic } from './topics.js';

/** What the reader has chosen. It is kept in the page's address. */
export interface Chosen {
  readonly scenario: number;
  /** A topic's key. By default the first. */
  readonly topic?: string;
}

/** The one or two keys with most values. The reader chooses a value for each of the others. */
export function drawnAxes({ shownValues }: RunData): number[] {
  const byLength = [...shownValues.keys()].sort((a, b) => shownValues[b].length - shownValues[a].length);
  return byLength.slice(0, shownValues[byLength[1]]?.length > 1 ? 2 : 1);
}

export function topicsOf(data: RunData): Topic[] {
  return drawnAxes(data).length === 1 ? lineTopics(data) : mapTopics(data);
}

export function overview(data: RunData, { scenario, topic: key }: Chosen, canvas: Canvas): Html {
  const axes = drawnAxes(data);
  const topics = topicsOf(data);
  const topic = topics.find((other) => other.key === key) ?? topics[0];
  return axes.length === 1
    ? sweepLine({ data, topic, scenario, canvas }, axes[0])
    : sweepMap({ data, topic, scenario, canvas }, axes);
}
