import { isExact, type LoadedBoards, type Scenario } from '../../experiment/scenario.js';
import { grouped } from '../../input/words.js';
import { withInterval } from '../../stats/phrases.js';
import { estimateOf } from '../../stats/summary.js';
import type { Totals } from '../../stats/totals.js';
import { type Content, type Html, html } from '../html.js';
import { badge } from '../looks.js';
import { note, table } from '../parts.js';
import { type Details, unpack } from './data.js';
import { canWatch, watchButton } from './games.js';

/** Each loaded board's outcome. */
export function levels(scenario: Scenario, boards: LoadedBoards, details: Details): Html {
  const names = scenario.species.map(({ name }) => name);
  const exact = isExact(scenario);
  const hasPlayer = details.games.some(({ run }) => canWatch(scenario, details, run));
  const heading = exact
    ? ['Winner', 'Turns', ...names.map((name) => `${name} left`)]
    : [...names.map((name) => `Lead rate: ${name}`), 'Undecided', 'Mean turns'];
  const rows = details.levels.map(unpack).map((totals, index) => {
    const { name } = boards.byIndex[index];
    const watch = hasPlayer && canWatch(scenario, details, index + 1) && watchButton(index + 1, name);
    return [name, index + 1, ...(exact ? outcomeCells(names, totals) : rateCells(totals)), watch];
  });
  const subset =
    rows.length < boards.count &&
    note(
      `These are the first ${grouped(rows.length)} of ${grouped(boards.count)} levels; boards.csv has them all.`,
    );
  return html`<h2>Levels</h2>${table([['Level', exact ? 'Run' : 'First run', ...heading, ''], ...rows])}${subset}`;
}

function outcomeCells(names: readonly string[], { species, turnsSum }: Totals): Content[] {
  const winner = species.findIndex(({ wins }) => wins > 0);
  return [
    winner < 0 ? 'undecided' : badge(winner, names[winner]),
    turnsSum,
    ...species.map(({ finalSum }) => finalSum),
  ];
}

function rateCells(totals: Totals): Content[] {
  const rate = (species: number, measure: 'lead_rate' | 'undecided_rate'): string =>
    withInterval(measure, estimateOf(totals, species, measure, false));
  return [
    ...totals.species.map((_, species) => rate(species, 'lead_rate')),
    rate(0, 'undecided_rate'),
    (totals.turnsSum / totals.runs).toFixed(1),
  ];
}
