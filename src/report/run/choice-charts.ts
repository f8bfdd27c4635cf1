import * as Plot from '@observablehq/plot';
import type { Scenario } from '../../experiment/scenario.js';
import { counted } from '../../input/words.js';
import { pickRate, withinLimits } from '../../stats/choices.js';
import { type Estimate, wilsonInterval } from '../../stats/intervals.js';
import { byChoice, optionTests } from '../../stats/standout-options.js';
import type { Tally } from '../../stats/tally.js';
import { intervalsChartOn } from '../charts/intervals-chart.js';
import { type Canvas, wholePercent } from '../charts/plot.js';
import { figure, note } from '../components.js';
import type { Content } from '../html.js';
import { colourOf } from '../species-style.js';

const MOST_CHARTS = 8;
const MOST_ROWS = 16;

/** What one side took under one name. */
export interface ChoiceChart {
  readonly side: number;
  readonly choice: string;
  readonly options: readonly ChartedOption[];
  /** How many options are left out. */
  readonly more: number;
}

interface ChartedOption {
  readonly option: string;
  readonly picked: Estimate;
  readonly won: Estimate;
  readonly standsOut: boolean;
}

/** Of a long choice, the options that stand out and then those most taken. `threshold` is the answer's, for standing out. */
export function choiceChartsOf(record: Pick<Tally, 'choices' | 'totals'>, threshold: number): ChoiceChart[] {
  const standouts = new Set(
    optionTests(record).flatMap(({ counts, pValue }) => (pValue <= threshold ? counts : [])),
  );
  const groups = byChoice(withinLimits(record.choices?.options ?? []));
  // One past the limit shows that there are more.
  return groups.slice(0, MOST_CHARTS + 1).map((all) => {
    const kept = all
      .toSorted((a, b) => Number(standouts.has(b)) - Number(standouts.has(a)) || b.taken - a.taken)
      .slice(0, MOST_ROWS);
    const options = all
      .filter((counts) => kept.includes(counts))
      .map((counts) => ({
        option: counts.option,
        picked: rounded(pickRate(counts)),
        won: rounded(wilsonInterval(counts.wins, counts.runs)),
        standsOut: standouts.has(counts),
      }));
    return { side: all[0].side, choice: all[0].choice, options, more: all.length - kept.length };
  });
}

function rounded({ value, low, high }: Estimate): Estimate {
  const round = (part: number | null): number | null => part && Number(part.toFixed(4));
  return { value: round(value), low: round(low), high: round(high) };
}

export function choiceCharts(
  scenario: Scenario,
  charts: readonly ChoiceChart[],
  hasWins: boolean,
  canvas: Canvas,
): Content {
  return [
    charts.slice(0, MOST_CHARTS).map((chart) => choiceChart(scenario, chart, hasWins, canvas)),
    charts.length > MOST_CHARTS &&
      note(`These are the first ${MOST_CHARTS} choices. choices.csv has them all.`),
  ];
}

function choiceChart({ species }: Scenario, chart: ChoiceChart, hasWins: boolean, canvas: Canvas): Content {
  const { side, choice, options, more } = chart;
  const { name, player, code } = species[side];
  const rows = options.map(({ option, picked, won, standsOut }) => ({
    ...(hasWins ? { ...won, second: picked } : picked),
    label: standsOut ? `${option} ★` : option,
    colour: colourOf(side),
    isSolid: true,
  }));
  const axis = {
    label: hasWins ? 'Win rate and pick rate' : 'Pick rate',
    domain: [0, 1],
    tickFormat: wholePercent,
  };
  const picks = 'how often it is taken when offered';
  return figure(
    `What ${name} chose for “${choice}”`,
    intervalsChartOn(canvas, rows, axis, [Plot.ruleX([0])]),
    [
      hasWins
        ? `A solid dot is the side's win rate in games where it takes an option, and a hollow one ${picks}. `
        : `A dot is an option's pick rate: ${picks}. `,
      'Lines are 95% intervals. ',
      options.some(({ standsOut }) => standsOut) &&
        'A star marks a win rate that clearly differs from the others. ',
      hasWins && (player ?? code) && 'A winning side may simply pick an option more. ',
      more > 0 && `Left out: ${counted(more, 'rarer option')}.`,
    ],
  );
}
