import type { Experiment } from '../../experiment/experiment.js';
import { figureNamed } from '../../experiment/figure-names.js';
import { capitalised, grouped } from '../../input/words.js';
import type { Ladder } from '../../studies/run/ladder.js';
import { subjectOf } from '../../wording/labels.js';
import { levelLabels } from '../../wording/run/ladder.js';
import { breakable, estimateCell, note, section, table } from '../components.js';
import { type Content, html } from '../html.js';

/** How hard each level is for each player. */
export function ladderSection(experiment: Experiment, ladder: Ladder | null): Content {
  if (!ladder || ladder.levels.length < 2) return false;
  const { players, levels, rows, trend } = ladder;
  const figure = figureNamed(experiment, trend);
  const body = levelLabels(experiment, ladder).map((label, row) => [
    breakable(label),
    ...levels[row].figures.map((estimate) => estimateCell(figure.measure.kind, estimate)),
  ]);
  return section(
    'Each level, for each player',
    html`<p>${capitalised(subjectOf(experiment, figure))}.</p>`,
    table([['Level', ...players.map(breakable)], ...body]),
    rows > levels.length &&
      note(
        `These are the first ${grouped(levels.length)} of ${grouped(rows)} rows. The CSV files have them all.`,
      ),
  );
}
