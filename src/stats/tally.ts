import { addChoices, type ChoiceCounts } from './choices.js';
import { type Curves, mergeCurves } from './curves.js';
import { addDistributions, type Distributions, distributionsOf } from './distributions.js';
import { addFolds, FOLDS, type Fold, foldOf } from './folds.js';
import { addMarks, type Marks } from './marks.js';
import { figuresOf, type Measure, valuesOf } from './measures.js';
import type { Outcomes } from './outcomes.js';
import { addTotals, type Totals, totalsOfGroups } from './totals.js';
import { addHistograms, histogramOf, type ValueHistogram } from './value-histogram.js';

/**
 * What is kept of a stretch of runs, as exact sums in plain JSON.
 * So it adds up to the same, however the runs were cut into batches.
 *
 * An old folder may lack some parts. Those are `| undefined` and not optional, so that no copy can forget one.
 */
export interface Tally {
  readonly totals: Totals;
  /** The same runs in `FOLDS` groups, which take turns at getting a pass over the boards. */
  readonly folds: readonly Fold[] | undefined;
  readonly distributions: Distributions;
  /** The undecided runs that were found to repeat themselves. */
  readonly loops: number | undefined;
  /** By the index of a loaded board. */
  readonly boards: Record<number, Totals>;
  /** Only where some side had a choice. */
  readonly choices?: ChoiceCounts;
  /** Where players think: the choices of the first runs, by run, so that watching them takes no second search. */
  readonly scripts?: Readonly<Record<number, readonly number[]>>;
}

/** By the measure's name, and then by species, as the sums of `Totals` are. */
export type FigureHistograms = Readonly<Record<string, readonly (ValueHistogram | null)[]>>;

/** All that `run` keeps. */
export interface TallyWithCurves extends Tally {
  readonly curves: Curves;
  /** Only where some measure has one. */
  readonly histograms?: FigureHistograms;
  /** Only of a game that has maps. */
  readonly marks?: Marks;
}

export interface TallyLayout {
  readonly measures: readonly Measure[];
  readonly firstRun: number;
  /** How many loaded boards the runs go round, if they do. */
  readonly levels: number | undefined;
}

export function tallyOf(outcomes: Outcomes, { measures, firstRun, levels }: TallyLayout): Tally {
  const folds = totalsOfGroups(measures, outcomes, slotsByFold(outcomes.runs, firstRun, levels ?? 1));
  return {
    totals: folds.reduce(addTotals),
    folds: folds.map((totals) => foldOf(measures, totals)),
    distributions: distributionsOf(outcomes, firstRun),
    loops: outcomes.loops.reduce((sum, loops) => sum + loops, 0),
    boards: totalsByBoard(outcomes, { measures, firstRun, levels }),
  };
}

function slotsByFold(runs: number, firstRun: number, pass: number): number[][] {
  const folds = Array.from({ length: FOLDS }, (): number[] => []);
  for (let slot = 0; slot < runs; slot++) folds[Math.floor((firstRun - 1 + slot) / pass) % FOLDS].push(slot);
  return folds;
}

/** One that lacks a part cannot be reused, since new runs would give other files. */
export function hasEveryPart({ folds }: Tally): boolean {
  return folds !== undefined;
}

export function histogramsOf(
  measures: readonly Measure[],
  outcomes: Outcomes,
  firstRun: number,
): FigureHistograms | undefined {
  const entries = measures.map((measure) => [
    measure.name,
    figuresOf(measure, outcomes.species).map((figure) =>
      histogramOf(valuesOf(figure, outcomes), outcomes.turnsPlayed, firstRun),
    ),
  ]);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export function totalsByBoard(
  outcomes: Outcomes,
  { measures, firstRun, levels }: TallyLayout,
): Tally['boards'] {
  if (!levels) return {};
  const groups = Array.from({ length: Math.min(levels, outcomes.runs) }, (): number[] => []);
  for (let slot = 0; slot < outcomes.runs; slot++) groups[slot % levels].push(slot);
  const totals = totalsOfGroups(measures, outcomes, groups);
  return Object.fromEntries(totals.map((each, slot) => [(firstRun - 1 + slot) % levels, each]));
}

/** Adds to `into`, and returns it. */
export function addByBoard(into: Tally['boards'], more: Tally['boards']): Tally['boards'] {
  for (const [key, totals] of Object.entries(more)) {
    const board = Number(key);
    into[board] = into[board] ? addTotals(into[board], totals) : totals;
  }
  return into;
}

/** `later` must come from later runs than `earlier`. It may change either argument, so keep only the result. */
export function addTallies(earlier: Tally, later: Tally): Tally {
  const { distributions, boards } = earlier;
  addDistributions(distributions, later.distributions);
  return {
    totals: addTotals(earlier.totals, later.totals),
    folds: earlier.folds && later.folds && addFolds(earlier.folds, later.folds),
    distributions,
    loops: (earlier.loops ?? 0) + (later.loops ?? 0),
    boards: addByBoard(boards, later.boards),
    choices: addChoices(earlier.choices, later.choices),
    scripts: (earlier.scripts ?? later.scripts) && { ...earlier.scripts, ...later.scripts },
  };
}

export function addTalliesWithCurves(earlier: TallyWithCurves, later: TallyWithCurves): TallyWithCurves {
  return {
    ...addTallies(earlier, later),
    curves: mergeCurves(earlier.curves, later.curves),
    histograms:
      earlier.histograms && later.histograms && addFigureHistograms(earlier.histograms, later.histograms),
    marks: earlier.marks && later.marks && addMarks(earlier.marks, later.marks),
  };
}

export function addFigureHistograms(earlier: FigureHistograms, later: FigureHistograms): FigureHistograms {
  return Object.fromEntries(
    Object.entries(earlier).map(([name, bySpecies]) => [
      name,
      bySpecies.map((own, species) => addHistograms(own, later[name][species])),
    ]),
  );
}
