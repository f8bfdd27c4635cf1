// The spread of a figure whose values may be any numbers. The width of its bins follows from its lowest and highest
// value alone, and each width is a multiple of the one before. So histograms add up to the same in any grouping.
import type { NotableRun } from './distributions.js';

const MOST_BINS = 100;
/** Bins are never so narrow beside their values that a double could not tell their edges apart. */
const LEAST_RELATIVE_WIDTH = 1e-12;
const LEAST_WIDTH = 1e-102;

export interface ValuedRun extends NotableRun {
  readonly value: number;
}

/** A bin that is not empty: how many runs it has, and the first of them, whose value tells which bin it is. */
type Bin = [runs: number, value: number, run: number, turns: number];

export interface ValueHistogram {
  /** Of equals, the earliest run. */
  readonly lowest: ValuedRun;
  readonly highest: ValuedRun;
  readonly isWhole: boolean;
  /** By rising value. */
  readonly bins: readonly Bin[];
}

/** Runs whose value was from `from` up to, but not including, `to`. */
export type Bar = readonly [from: number, to: number, runs: number];

/** Null if no value is known. `values` and `turns` are by slot. */
export function histogramOf(
  values: Float64Array,
  turns: Int32Array,
  firstRun: number,
): ValueHistogram | null {
  let [least, most, isWhole] = [-1, -1, true];
  for (let slot = 0; slot < values.length; slot++) {
    const value = values[slot];
    if (Number.isNaN(value)) continue;
    if (least < 0 || value < values[least]) least = slot;
    if (most < 0 || value > values[most]) most = slot;
    isWhole &&= Number.isInteger(value);
  }
  if (least < 0) return null;
  const [lowest, highest] = [least, most].map((slot) => ({
    run: firstRun + slot,
    turns: turns[slot],
    value: values[slot],
  }));
  const binning = binningFor(lowest.value, highest.value);
  const bins: Bin[] = [];
  for (let slot = 0; slot < values.length; slot++) {
    if (Number.isNaN(values[slot])) continue;
    const place = binning.placeOf(values[slot]);
    bins[place] ??= [0, values[slot], firstRun + slot, turns[slot]];
    bins[place][0]++;
  }
  return { lowest, highest, isWhole, bins: bins.filter(Boolean) };
}

export function addHistograms(
  earlier: ValueHistogram | null,
  later: ValueHistogram | null,
): ValueHistogram | null {
  if (!earlier || !later) return earlier ?? later;
  const lowest = later.lowest.value < earlier.lowest.value ? later.lowest : earlier.lowest;
  const highest = later.highest.value > earlier.highest.value ? later.highest : earlier.highest;
  const binning = binningFor(lowest.value, highest.value);
  const bins: Bin[] = [];
  for (const [runs, value, run, turns] of [...earlier.bins, ...later.bins].sort((a, b) => a[2] - b[2])) {
    const place = binning.placeOf(value);
    bins[place] ??= [0, value, run, turns];
    bins[place][0] += runs;
  }
  return { lowest, highest, isWhole: earlier.isWhole && later.isWhole, bins: bins.filter(Boolean) };
}

/** The first run in the bin of the median. */
export function typicalRun({ bins }: ValueHistogram): ValuedRun {
  let left = runsIn(bins) / 2;
  const [, value, run, turns] = bins.find(([runs]) => {
    left -= runs;
    return left <= 0;
  }) as Bin;
  return { run, turns, value };
}

/** The bins, joined into bars of a round width: fewer for few runs, and never narrower than whole values are apart. */
export function barsOf({ lowest, highest, isWhole, bins }: ValueHistogram): Bar[] {
  const stored = binningFor(lowest.value, highest.value);
  const binning = isWhole && stored.scale < 0 ? new Binning(0, lowest.value) : stored;
  const wanted = Math.min(Math.max(2 * Math.sqrt(runsIn(bins)), 12), MOST_BINS / 2);
  const joins = binning.scale % 2 === 0 ? [1, 2, 5] : [1, 2, 4];
  const join = joins.find((count) => binning.placeOf(highest.value) < count * wanted) ?? 10;
  const bars = new Map<number, number>();
  for (const [runs, value] of bins) {
    const first = Math.floor(binning.binOf(value) / join) * join;
    bars.set(first, (bars.get(first) ?? 0) + runs);
  }
  return [...bars].map(([first, runs]) => [binning.edgeOf(first), binning.edgeOf(first + join), runs]);
}

function runsIn(bins: readonly Bin[]): number {
  return bins.reduce((sum, [runs]) => sum + runs, 0);
}

/** The narrowest bins that span these values. */
function binningFor(lowest: number, highest: number): Binning {
  const least = Math.max(LEAST_RELATIVE_WIDTH * Math.max(highest, -lowest), LEAST_WIDTH);
  const tooNarrow = Math.max(least, (highest - lowest) / MOST_BINS) / 2;
  let scale = 2 * Number(tooNarrow.toExponential().split('e')[1]);
  while (widthAt(scale) < least || new Binning(scale, lowest).placeOf(highest) >= MOST_BINS) scale++;
  return new Binning(scale, lowest);
}

/** Scale 0 is a width of 1, and the next are 5, 10, 50 and so on. Through text, a width of 0.1 has an edge at exactly 0.3. */
function widthAt(scale: number, bins = 1): number {
  return Number(`${bins * (scale % 2 === 0 ? 1 : 5)}e${Math.floor(scale / 2)}`);
}

/** Bins of one width, numbered from 0 at the value 0. */
class Binning {
  private readonly width: number;
  private readonly edges = new Map<number, number>();
  private readonly first: number;

  constructor(
    readonly scale: number,
    lowest: number,
  ) {
    this.width = widthAt(scale);
    this.first = this.binOf(lowest);
  }

  /** Counting from the bin of the lowest value. */
  placeOf(value: number): number {
    return this.binOf(value) - this.first;
  }

  binOf(value: number): number {
    const nearest = Math.round(value / this.width) + 0;
    return value < this.edgeOf(nearest) ? nearest - 1 : nearest;
  }

  edgeOf(bin: number): number {
    let edge = this.edges.get(bin);
    if (edge === undefined) {
      edge = widthAt(this.scale, bin);
      this.edges.set(bin, edge);
    }
    return edge;
  }
}
