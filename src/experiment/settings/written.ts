import type { Legend, RuleValue, Until } from '../../games/game.js';
import type { Amount, Range, SweptValue, Zone } from '../spec.js';

/** The key of `sweep` under which keys are swept together. */
export const TOGETHER = 'together';

export type SweptValues = Range | readonly SweptValue[];

/** What an experiment file holds. docs/experiments.md describes each setting. */
export interface ExperimentSettings {
  game: string;
  seed?: string | number;
  runs?: number;
  turns?: number;
  until?: Until;
  board?: {
    rows?: number;
    columns?: number;
    population?: Record<string, Amount>;
    zones?: Record<string, Zone>;
    terrain?: Record<string, Amount>;
    files?: string | readonly string[];
    legend?: Legend;
    jitter?: number;
    wrap?: boolean;
    coin_seed?: number;
  };
  rules?: Record<string, RuleValue>;
  species?: Record<string, string>;
  letters?: Record<string, string>;
  inline?: Record<string, string>;
  sweep?: Record<string, SweptValues | Record<string, SweptValues>>;
  sample?: number;
  precision?: number | string;
  measures?: Record<string, string>;
  headline?: string;
  expect?: Record<string, { min?: number | string; max?: number | string }>;
  output?: { runs?: boolean; curve_every?: number };
}
