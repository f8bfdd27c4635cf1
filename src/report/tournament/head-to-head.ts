import { capitalised, grouped } from '../../input/words.js';
import type { Pairing } from '../../studies/tournament/scoreboard.js';
import { withInterval } from '../../wording/numbers.js';
import { scaleLegend, shadedCell } from '../charts/colour-scale.js';
import { figure, scrolling } from '../components.js';
import { shortened } from '../fit-text.js';
import { type Html, html } from '../html.js';
import type { RankedEntrant } from './data.js';
import { entrantLink } from './entrant.js';

const MOST_IN_GRID = 50;
/** In pixels. */
const [LABEL_WIDTH, TOOLTIP_WIDTH] = [104, 300];

const SCALE = { even: 0.5, above: 'var(--blue)', below: 'var(--vermilion)' };

/** A table rather than a chart, so that its labels stay in view while it scrolls. */
export function headToHead(
  entries: readonly RankedEntrant[],
  matchups: readonly (readonly Pairing[])[],
  [one, several]: readonly string[],
): Html {
  const shown = entries.slice(0, MOST_IN_GRID);
  const names = entries.map(({ species }) => species);
  const [labels, inTooltips] = [shortened(names, LABEL_WIDTH), shortened(names, TOOLTIP_WIDTH)];
  const headings = shown.map(
    ({ rank }, column) =>
      html`<th scope="col" title="${inTooltips[column]}"><span>${rank}. <bdi dir="ltr">${labels[column]}</bdi></span></th>`,
  );
  const rows = shown.map((entry, row) => {
    const scores = new Map(matchups[row].map(({ opponent, score }) => [opponent, score]));
    const cells = shown.map(({ species }, column) => {
      const score = scores.get(species);
      if (!score) return false;
      const tooltip = `${inTooltips[row]} scores ${withInterval('rate', score)} against ${inTooltips[column]}`;
      return shadedCell(score.value, SCALE, tooltip);
    });
    return [entrantLink(entry, labels[row]), ...cells];
  });
  const subset =
    shown.length < entries.length &&
    ` These are the first ${shown.length} of ${grouped(entries.length)}; pairings.csv has them all.`;
  return figure(
    "Each row's score against each column, in %",
    [
      scaleLegend(SCALE, ['loses', 'wins']),
      html`<div class="grid">${scrolling([html`<th scope="col">${capitalised(one)}</th>`, ...headings], rows)}</div>`,
    ],
    [`${capitalised(several)} are in the order of the standings.`, subset],
  );
}
