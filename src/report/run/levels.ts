import { isExact, type Scenario } from '../../experiment/scenario.js';
import type { Levels } from '../../experiment/spec.js';
import { grouped } from '../../input/words.js';
import {
  FINAL_MEAN,
  LEAD_RATE,
  type Measure,
  TURNS_MEAN,
  UNDECIDED_RATE,
  WIN_RATE,
} from '../../stats/measures.js';
import { withInterval } from '../../stats/phrases.js';
import { estimateOf } from '../../stats/summary.js';
import { countOf, meanOf, type Totals } from '../../stats/totals.js';
import { type Content, type Html, html } from '../html.js';
import { badge } from '../looks.js';
import { note, table } from '../parts.js';
import { type Details, unpack } from './data.js';
import { canWatch, watchButton } from './games.js';

/** Each loaded board's outcome. */
export function levels(scenario: Scenario, boards: Levels, details: Details): Html {
  const names = scenario.species.map(({ name }) => name);
  const exact = isExact(scenario);
  const hasPlayer = details.games.some(({ run }) => canWatch(scenario, details, run));
  const heading = exact
    ? ['Winner', 'Turns', ...names.map((name) => `${name} left`)]
    : [...names.map((name) => `Lead rate: ${name}`), 'Undecided', 'Mean turns'];
  const rows = details.levels.map((packed, index) => {
    const totals = unpack(scenario, packed);
    const { name } = boards.byIndex[index];
    const watch = hasPlayer && canWatch(scenario, details, index + 1) && watchButton(index + 1, name);
    return [name, index + 1, ...(exact ? outcomeCells(names, totals) : rateCells(names, totals)), watch];
  });
  const subset =
    rows.length < boards.count &&
    note(
      `These are the first ${grouped(rows.length)} of ${grouped(boards.count)} levels; boards.csv has them all.`,
    );
  return html`<h2>Levels</h2>${table([['Level', exact ? 'Run' : 'First run', ...heading, ''], ...rows])}${subset}`;
}

function outcomeCells(names: readonly string[], totals: Totals): Content[] {
  const winner = names.findIndex((_, species) => countOf(totals, WIN_RATE, species) > 0);
  return [
    winner < 0 ? 'undecided' : badge(winner, names[winner]),
    countOf(totals, TURNS_MEAN),
    ...names.map((_, species) => countOf(totals, FINAL_MEAN, species)),
  ];
}

function rateCells(names: readonly string[], totals: Totals): Content[] {
  const rate = (species: number, measure: Measure): string =>
    withInterval('rate', estimateOf(totals, { measure, species }, false));
  return [
    ...names.map((_, species) => rate(species, LEAD_RATE)),
    rate(0, UNDECIDED_RATE),
    meanOf(totals, TURNS_MEAN)?.toFixed(1),
  ];
}
