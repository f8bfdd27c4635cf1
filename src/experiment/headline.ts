// The figure that an answer is asked to lead with. The page's script uses these too.
import type { Figure, Measure } from '../stats/measures.js';
import type { Experiment } from './experiment.js';
import { figureKeyText, figureNamed } from './figure-names.js';
import type { FigureKey } from './spec.js';

/**
 * A figure with `@LEVEL` is no row of the measures' table, so the answer and the page are given one more:
 * a measure of the game that is known on those boards alone. No run is asked for it.
 */
export function withHeadlineMeasure(experiment: Experiment, headline: FigureKey | undefined): Experiment {
  if (headline?.level === undefined) return experiment;
  const { kind, boundsIn } = figureNamed(experiment, headline).measure;
  const name = figureKeyText(headline);
  const measure: Measure = { name, label: name, scope: 'game', kind, boundsIn, valueIn: () => Number.NaN };
  return { ...experiment, measures: [...experiment.measures, measure] };
}

/** `settings` must come from `withHeadlineMeasure`. */
export function headlineFigure(
  settings: Pick<Experiment, 'species' | 'measures'>,
  headline: FigureKey | undefined,
): Figure | undefined {
  if (!headline) return undefined;
  return figureNamed(
    settings,
    headline.level === undefined ? headline : { measure: figureKeyText(headline) },
  );
}

/** False only where no side could ever win: in a user's game without species, or with one and no `winner`. */
export function canBeWon({ game }: Pick<Experiment, 'game'>): boolean {
  return game.canBeWon !== false;
}
