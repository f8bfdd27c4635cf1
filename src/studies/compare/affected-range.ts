import type { SweptValue } from '../../experiment/spec.js';
import { keyGroups } from '../../experiment/sweep-design.js';
import { type ComparisonRow, isFinding } from './rows.js';

const MOST_SPANS = 6;

/** Where in the sweep the change made a difference. */
export interface FindingsRange {
  /** The matched scenarios, and those of them with a finding. */
  readonly scenarios: number;
  readonly with_findings: number;
  /** For each key, or keys swept together, that narrows it down: the values at which all the findings are, as stretches of neighbours. */
  readonly within: readonly { readonly key: string; readonly spans: readonly Span[] }[];
}

type Span = readonly [from: SweptValue, to: SweptValue];

export class FindingsRangeTally {
  private scenarios = 0;
  private withFindings = 0;
  private readonly groups: number[][];
  /** For each group and value, whether it has a finding. */
  private readonly values: Map<SweptValue, boolean>[];

  constructor(
    private readonly keys: readonly string[],
    tied?: readonly string[],
  ) {
    this.groups = keyGroups(keys, tied);
    this.values = this.groups.map(() => new Map());
  }

  /** Takes one scenario's rows. */
  add(rows: readonly ComparisonRow[]): void {
    const hasFinding = rows.some(isFinding);
    this.scenarios++;
    this.withFindings += Number(hasFinding);
    const [{ swept }] = rows;
    for (const [group, axes] of this.groups.entries()) {
      const value = axes.length > 1 ? axes.map((axis) => swept[axis]).join(' & ') : swept[axes[0]];
      this.values[group].set(value, hasFinding || this.values[group].get(value) === true);
    }
  }

  range(): FindingsRange {
    const within = this.groups
      .map((axes, index) => ({
        key: axes.map((axis) => this.keys[axis]).join(' & '),
        spans: spansOf([...this.values[index]]),
      }))
      .filter(({ spans }) => spans.length > 0);
    return { scenarios: this.scenarios, with_findings: this.withFindings, within };
  }
}

/** None if the findings are at every value, or too scattered to name. */
function spansOf(values: [SweptValue, boolean][]): Span[] {
  const isNumeric = values.every(([value]) => typeof value === 'number');
  if (isNumeric) values.sort(([a], [b]) => Number(a) - Number(b));
  const spans: [SweptValue, SweptValue][] = [];
  for (const [index, [value, hasFinding]] of values.entries()) {
    if (hasFinding && isNumeric && values[index - 1]?.[1]) spans[spans.length - 1][1] = value;
    else if (hasFinding) spans.push([value, value]);
  }
  if (spans.length <= MOST_SPANS) return values.every(([, hasFinding]) => hasFinding) ? [] : spans;
  const isNarrower = isNumeric && !(values[0][1] && values[values.length - 1][1]);
  return isNarrower ? [[spans[0][0], spans[spans.length - 1][1]]] : [];
}
