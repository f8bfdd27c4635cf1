import * as Plot from '@observablehq/plot';
import { keyOf } from '../experiment/figure-names.js';
import type { FigureName } from '../experiment/spec.js';
import { capitalised, grouped } from '../input/words.js';
import { UNDECIDED_RATE } from '../stats/measures.js';
import type { FileDiff } from '../studies/compare/changed-settings.js';
import type { Comparison } from '../studies/compare/compare.js';
import { type ComparisonRow, mostTellingFirst } from '../studies/compare/rows.js';
import { type SweepProfile, SweepProfiles } from '../studies/compare/sweep-profiles.js';
import {
  comparisonWording,
  fileSentence,
  gameOf,
  methodSentences,
  unitsOf,
  valuesAndDifference,
} from '../wording/compare.js';
import { figureLabel, settingLabel } from '../wording/labels.js';
import { intervalsChart } from './charts/intervals-chart.js';
import { landscapeFigure } from './charts/landscape.js';
import { compact } from './charts/plot.js';
import { answerSection, breakable, figure, note, section, stacked, table, wrapping } from './components.js';
import { type Content, type Html, html } from './html.js';
import { type PageSource, renderPage } from './page.js';
import { colourOf } from './species-style.js';

const PLOTTED_ROWS = 48;
/** A large sweep has charts of fewer figures, so as to stay within this. */
const PLOTTED_POINTS = 2400;

type Measured = Pick<ComparisonRow, 'kind' | 'measure'>;

export function pageOf(comparison: Comparison, { folder }: PageSource): string {
  const { names, changes, files } = comparison;
  const { sentences, notes } = comparisonWording(comparison);
  return renderPage(folder.manifest, {
    subtitle:
      names.a === 'A'
        ? 'A comparison: the first is A, and the second B'
        : `A comparison of ${names.a} (A) and ${names.b} (B)`,
    body: [
      answerSection(sentences),
      changes.length > 0 &&
        section(
          'What changed',
          table([
            ['Setting', 'A', 'B'],
            ...changes.map(({ key, a = '–', b = '–' }) => [
              breakable(key),
              wrapping(breakable(a)),
              wrapping(breakable(b)),
            ]),
          ]),
          files.map(changedLines),
        ),
      section(
        'Differences',
        notes.length > 0 && note(notes.join(' ')),
        alongTheSweep(comparison) || rowByRow(comparison),
      ),
      section(
        'All the figures',
        note(methodSentences(comparison).filter(Boolean).join(' ')),
        allFigures(comparison),
      ),
    ],
  });
}

function changedLines(file: FileDiff): Html {
  const { key, is_code, lines, line_count } = file;
  const heading = html`<h3>${key}</h3><p>${fileSentence(file)}</p>`;
  if (is_code)
    return html`${heading}${note('A page never holds your code. The compare command prints the lines.')}`;
  const listing = lines.map(
    ({ side, line, text }) =>
      html`<span class="${side === 'a' ? 'fails' : 'holds'}">${side === 'a' ? '− A' : '+ B'}</span> ${line}: ${text}\n`,
  );
  return html`${heading}${lines.length > 0 && html`<pre>${listing}</pre>`}${lines.length < (line_count ?? 0) && note(`These are the first ${lines.length}.`)}`;
}

/** The answer's figures and those of the whole game. The rest mostly say the same again, so they are folded away. */
function alongTheSweep(comparison: Comparison): Content {
  const byLabel = new Map(profilesOf(comparison).map((profile) => [figureLabel(profile), profile]));
  const [main, ...others] = byLabel.values();
  const chartOf = (profile: SweepProfile): Content => profileFigure(comparison, profile);
  const first = main && chartOf(main);
  if (!first) return false;
  const told = others.slice(0, 2).filter(({ rose, fell }) => rose + fell > 0);
  const isShown = (profile: SweepProfile): boolean =>
    told.includes(profile) || profile.species === undefined || profile.measure === UNDECIDED_RATE.name;
  const fitting = others
    .toSorted((a, b) => Number(isShown(b)) - Number(isShown(a)))
    .slice(0, PLOTTED_POINTS / main.points.length - 1);
  const folded = fitting.filter((profile) => !isShown(profile));
  return [
    first,
    fitting.filter(isShown).map(chartOf),
    folded.length > 0 && html`<details><summary>Other figures</summary>${folded.map(chartOf)}</details>`,
  ];
}

function profileFigure({ keys, tied, game }: Comparison, profile: SweepProfile): Content {
  return landscapeFigure({
    title: `${capitalised(figureLabel(profile))}: ${axisTitle(profile)}`,
    keys,
    tied,
    titleOf: (key) => capitalised(settingLabel(key, gameOf({ game })).replace(/^the /, '')),
    points: profile.points.map((point) => {
      const [a, b, difference] = valuesAndDifference({ ...profile, ...point });
      return {
        ...point.difference,
        swept: point.swept,
        words: `${a} to ${b}: ${difference}`,
        isMarked: point.significant,
      };
    }),
    colour: colourOf(0),
    axis: { label: axisTitle(profile), tickFormat: (value: number) => signed(profile, value, 6) },
    level: 0,
    marked: 'a finding, which is too large to be luck',
    label: (value) => signed(profile, value, 2),
  });
}

/** Where an answer has none, they follow from its rows if it kept them all. */
function profilesOf({ profiles, rows, rowCount }: Comparison): readonly SweepProfile[] {
  if (profiles.length > 0 || rows.length < rowCount) return profiles;
  const scenarios = new Set(rows.map(({ scenario }) => scenario));
  const found = new SweepProfiles(scenarios.size);
  for (const number of scenarios) found.add(rows.filter(({ scenario }) => scenario === number));
  return found.main();
}

/** A chart for the rates, and one for each mean, since those have units of their own. */
function rowByRow({ rows, keys }: Comparison): Content {
  const distinct = rows.filter(
    ({ same_as, difference }) => same_as === undefined && difference.value !== null,
  );
  const groupOf = ({ kind, measure }: Measured): string => (kind === 'rate' ? '' : measure);
  return [...new Set(distinct.map(groupOf))].map((group) => {
    const all = distinct.filter((row) => groupOf(row) === group);
    const plotted = new Set(all.toSorted(mostTellingFirst).slice(0, PLOTTED_ROWS));
    const intervals = all
      .filter((row) => plotted.has(row))
      .map((row) => ({
        ...row.difference,
        prefix: keys.length > 0 ? `Scenario ${row.scenario}:` : undefined,
        label: figureLabel(row),
        colour: colourOf(0),
        isSolid: row.significant,
      }));
    const x = { label: axisTitle(all[0]), tickFormat: (value: number) => signed(all[0], value, 6) };
    return figure(group ? titleOf(all[0]) : 'Rates', intervalsChart(intervals, x, [Plot.ruleX([0])]), [
      'Lines are 95% intervals. A solid dot is a finding; a hollow one could be luck.',
      plotted.size < all.length && ` These are the ${plotted.size} most telling of ${grouped(all.length)}.`,
    ]);
  });
}

function titleOf(name: FigureName): string {
  return name.species === undefined ? capitalised(figureLabel(name)) : 'Final population';
}

function allFigures({ rows, keys, rowCount, game }: Comparison): Content {
  const cells = rows.map((row) => {
    const [a, b, difference] = valuesAndDifference(row);
    const where =
      keys.length > 0 && html`<br><small>scenario ${row.scenario}: ${row.swept.join(', ')}</small>`;
    return [
      html`${breakable(keyOf(row))}${where}`,
      stacked(
        row.difference.value === null
          ? difference
          : difference.replace(/^\S+/, (amount) => amount + unitsOf(row)),
      ),
      a,
      b,
      row.significant && (row.same_as ? `as ${row.same_as}` : 'yes'),
    ];
  });
  return [
    keys.length > 0 &&
      note(
        `After each scenario's number: ${keys.map((key) => settingLabel(key, gameOf({ game }))).join(', ')}.`,
      ),
    table([['Figure', 'B − A', 'A', 'B', 'Finding'], ...cells]),
    note([
      'Under each difference: its 95% interval.',
      rows.length < rowCount &&
        ` These are ${grouped(rows.length)} of ${grouped(rowCount)} rows, findings first. comparison.csv has them all.`,
    ]),
  ];
}

function axisTitle(measured: Measured): string {
  return `B − A${unitsOf(measured) && `, in${unitsOf(measured)}`}`;
}

/** A rate's difference is in percentage points. */
function signed({ kind }: Measured, value: number, digits: number): string {
  return `${value > 0 ? '+' : ''}${compact(kind === 'rate' ? 100 * value : value, digits)}`;
}
