import { estimateIn } from '../../experiment/estimates.js';
import { scenarioOf } from '../../experiment/experiment.js';
import { isExact, type Scenario } from '../../experiment/scenario.js';
import { counted, grouped } from '../../input/words.js';
import { defaultMeasure } from '../../stats/leading-figure.js';
import {
  FINAL_MEAN,
  type Figure,
  figuresOf,
  type Measure,
  overAllRuns,
  TURNS_MEAN,
  UNDECIDED_RATE,
  usersMeasuresIn,
  WIN_RATE,
} from '../../stats/measures.js';
import { STEADY_SHARE, steadinessOf } from '../../stats/species-lead.js';
import { countOf, type Totals } from '../../stats/totals.js';
import { headingsOf } from '../../wording/labels.js';
import { withInterval } from '../../wording/numbers.js';
import { note, table } from '../components.js';
import { type Content, type Html, html } from '../html.js';
import { badge } from '../species-style.js';
import { canWatch } from '../watch/embedded-games.js';
import { watchButton } from '../watch/game-list.js';
import { gamesOf, type RunData, unpack } from './data.js';

interface Columns {
  readonly heading: readonly string[];
  cells(totals: Totals): Content[];
  readonly remark?: Content;
}

/** Each loaded board's outcome in a scenario, if it has any. */
export function levelsTable(data: RunData, number: number): Html {
  const scenario = scenarioOf(data.experiment, number);
  const [boards, details] = [scenario.levels, data.details[number]];
  if (!boards || !details) return html``;
  const all = details.levels.map((packed) => unpack(scenario, packed));
  const { leading } = data;
  const own = usersMeasuresIn(scenario.measures)
    .filter((measure) => measure !== leading.measure)
    .map((measure) => ({ measure, species: 0 }));
  const parts = [
    figureColumns(scenario, leading.isHeadline ? [leading] : []),
    isExact(scenario) ? outcomes(scenario) : rates(scenario, all, data),
    figureColumns(scenario, own),
  ];
  const heading = parts.flatMap((part) => part.heading);
  const remark = parts.map((part) => part.remark);
  const { games, listed } = gamesOf(data, number);
  const rows = all.map((totals, index) => {
    const game = games[listed + index];
    const [answer, ...rest] = parts.flatMap(({ cells }) => cells(totals));
    return [game.title, answer, canWatch(game) && watchButton(listed + index, game.title), ...rest];
  });
  const subset =
    rows.length < boards.count &&
    note(
      `These are the first ${grouped(rows.length)} of ${grouped(boards.count)} levels; boards.csv and board_measures.csv have them all.`,
    );
  return html`<h2>Levels</h2>${table([['Level', heading[0], '', ...heading.slice(1)], ...rows])}${remark}${subset}`;
}

function figureColumns(scenario: Scenario, figures: readonly Figure[]): Columns {
  const headingOf = ({ measure, species }: Figure): string => {
    if (measure.scope === 'species') return `${headingsOf(measure).table} ${scenario.species[species].name}`;
    return measure === TURNS_MEAN ? 'Mean turns' : measure.label;
  };
  return {
    heading: figures.map(headingOf),
    cells: (totals) =>
      figures.map((figure) => withInterval(figure.measure.kind, estimateIn(scenario, totals, figure))),
  };
}

function outcomes({ species }: Scenario): Columns {
  return {
    heading: ['Winner', 'Turns', ...species.map(({ name }) => `${name} left`)],
    cells(totals) {
      const winner = species.findIndex((_, index) => countOf(totals, WIN_RATE, index) > 0);
      return [
        winner < 0 ? 'undecided' : badge(winner, species[winner].name),
        countOf(totals, TURNS_MEAN),
        ...species.map((_, index) => countOf(totals, FINAL_MEAN, index)),
      ];
    },
  };
}

function rates(scenario: Scenario, all: readonly Totals[], { hasWins, leading }: RunData): Columns {
  const { species, board } = scenario;
  const measure = overAllRuns(defaultMeasure(all));
  const hasOutcome = hasWins || !leading.isHeadline;
  const figures = [...(hasOutcome ? [measure] : []), ...(hasWins ? [UNDECIDED_RATE] : []), TURNS_MEAN]
    .flatMap((each) => figuresOf(each, species.length))
    .filter(
      (figure) =>
        !(leading.isHeadline && figure.measure === leading.measure && figure.species === leading.species),
    );
  const { heading, cells } = figureColumns(scenario, figures);
  if (!board.jitter || !hasOutcome) return { heading, cells };
  return {
    heading: ['Steadiness', ...heading],
    cells: (totals) => [steadiness(scenario, totals, measure), ...cells(totals)],
    remark: note(
      `Each run starts after ${counted(board.jitter, 'random move')} of a creature by one square. A level is steady if the interval of its commonest outcome lies at or above ${100 * STEADY_SHARE}%, fragile if it lies below, and otherwise unclear until it has more runs. Watch shows its first run, moves included.`,
    ),
  };
}

function steadiness({ species }: Scenario, totals: Totals, measure: Measure): Html {
  const { verdict, species: commonest, share } = steadinessOf(totals, measure);
  const nobody = measure === WIN_RATE ? 'undecided' : 'tied';
  const outcome = commonest !== null ? badge(commonest, species[commonest].name) : nobody;
  return html`<b>${verdict}</b>: ${outcome}<br><small>${withInterval('rate', share)}</small>`;
}
