import { counted, grouped, listed, namedScenarios } from '../input/words.js';
import type { FileDiff, SettingChange } from '../studies/compare/changed-settings.js';
import type { Comparison } from '../studies/compare/compare.js';
import { type ComparisonRow, isFinding, mostTellingFirst } from '../studies/compare/rows.js';
import { figureLabel, settingLabel, unitOf } from './labels.js';
import { beforeAndAfter, changeWithInterval } from './numbers.js';

const NAMED_LEVELS = 5;

/** The two values and their difference, which for a rate is in percentage points. */
export function valuesAndDifference({
  kind,
  a,
  b,
  difference,
}: Pick<ComparisonRow, 'kind' | 'a' | 'b' | 'difference'>): string[] {
  return [...beforeAndAfter(kind, a, b), changeWithInterval(kind, difference)];
}

/** The unit of a difference, with a space before it. A user's mean has none. */
export function unitsOf(row: Pick<ComparisonRow, 'kind' | 'measure'>): string {
  const unit = unitOf(row);
  return unit ? ` ${unit}s` : '';
}

/** The headline first. */
export function comparisonSentences(comparison: Comparison): string[] {
  const { sameBoards, changed, changes, findings, names, version_change } = comparison;
  if (changes.length === 0 && comparison.is_identical) {
    const both = names.a === names.b ? 'A and B' : `${names.a} and ${names.b}`;
    return [
      `${both} are the same experiment: no setting, board or species differs, so there is nothing to compare.`,
    ];
  }
  return [
    ...(findings > 0 ? findingSentences(comparison) : [noFindingSentence(comparison)]),
    ...(version_change
      ? [
          `The two sides were played by different versions, and in the later one ${version_change}. A difference may come from that alone.`,
        ]
      : []),
    ...(!version_change && changes.map(({ key }) => key).join() === 'seed'
      ? ['Only the seed differs, so any difference is luck.']
      : []),
    ...changes.flatMap(redefinitionSentences),
    pairingSentence(comparison),
    ...(sameBoards > 0 && comparison.can_be_won !== false
      ? [`On identical boards, the winner changed in ${grouped(changed)} of ${counted(sameBoards, 'run')}.`]
      : []),
    ...unmatchedSentences(comparison),
  ];
}

/** Such as "hunter.txt differs in 2 lines". */
export function fileSentence({ a, b, line_count }: FileDiff): string {
  const amount = line_count === null ? 'throughout' : `in ${counted(line_count, 'line')}`;
  return a === b ? `The two versions of ${a} differ ${amount}.` : `${a} and ${b} differ ${amount}.`;
}

function findingSentences(comparison: Comparison): string[] {
  const { names, keys, rows, findings, differences, rowCount } = comparison;
  const headline = comparison.headline ?? rows.filter(isFinding).sort(mostTellingFirst)[0];
  const [a, b, difference] = valuesAndDifference(headline);
  const settings = keys.map((key, index) => `${settingLabel(key)} is ${headline.swept[index]}`);
  const where = keys.length > 0 ? ` where ${listed(settings, 'and')}` : '';
  const moves = (headline.difference.value ?? 0) > 0 ? 'rises' : 'falls';
  const change = difference.replace(/^\S+/, (amount) => amount + unitsOf(headline));
  const repeats = differences < rowCount ? ' Figures that repeat or mirror another count once.' : '';
  return [
    `From ${names.a} to ${names.b}, the ${figureLabel(headline)} ${moves} from ${a} to ${b}${where}: a change of ${change}.`,
    ...extentSentences(comparison),
    `${counted(findings, 'finding')} among ${counted(differences, 'difference')}: a finding is too large to be luck, even with so many to choose from.${repeats}`,
  ];
}

function extentSentences({ extent, profiles: [main] }: Comparison): string[] {
  if (!extent || extent.scenarios < 2) return [];
  const { scenarios, with_findings, within } = extent;
  const places = within.map(({ key, spans }) => {
    const values = spans.map(([from, to]) => (from === to ? String(from) : `${from} to ${to}`));
    return `${settingLabel(key)} is ${listed(values, 'or')}`;
  });
  const where = places.length > 0 ? `, ${with_findings > 1 ? 'all ' : ''}where ${listed(places, 'and')}` : '';
  const some = (count: number): string => (count === with_findings ? 'all' : grouped(count));
  const moves = [
    ...(main.rose > 0 ? [`rises in ${some(main.rose)}`] : []),
    ...(main.fell > 0 ? [`falls in ${some(main.fell)}`] : []),
  ];
  return [
    with_findings === scenarios
      ? `The change matters in all ${grouped(scenarios)} scenarios.`
      : `The change matters in ${grouped(with_findings)} of ${grouped(scenarios)} scenarios${where}. In the rest, these runs show no difference.`,
    ...(with_findings > 1 ? [`The ${figureLabel(main)} ${listed(moves, 'and')} of them.`] : []),
  ];
}

function noFindingSentence({ differences, is_identical, names }: Comparison): string {
  return is_identical
    ? `No finding: every figure is exactly the same in ${names.a} and ${names.b}.`
    : `No finding: none of the ${counted(differences, 'difference')} is more than luck could give.`;
}

function redefinitionSentences({ key, a, b }: SettingChange): string[] {
  const [section, name] = key.split('.');
  if (section !== 'measures' || a === undefined || b === undefined) return [];
  return [`The two sides define ${name} differently, so a difference in it may come from that alone.`];
}

function pairingSentence({ rowCount, pairedRows, lacksCode }: Comparison): string {
  if (lacksCode) {
    return 'The runs are unpaired, since a side has no runs.csv. With --allow-code they are played again, and paired where they can be.';
  }
  if (pairedRows === rowCount)
    return 'The runs are paired: each is set against its twin, over those that both sides played.';
  const unpaired = pairedRows === 0 ? 'The runs are' : `${grouped(rowCount - pairedRows)} of the rows are`;
  return `${unpaired} unpaired, since the two sides differ in their seed or their loaded boards.`;
}

function unmatchedSentences({ unmatched, levels }: Comparison): string[] {
  const missing = (['a', 'b'] as const).flatMap((side) => {
    const { scenarios, species } = unmatched[side];
    const owner = side.toUpperCase();
    return [
      ...(scenarios.length > 0 ? [`No match for ${owner}'s ${namedScenarios(scenarios)}.`] : []),
      ...(species.length > 0 ? [`No match for ${owner}'s species ${listed(species, 'and')}.`] : []),
      ...(levels[side].length > 0
        ? [`No match for ${owner}'s ${namedLevels(levels[side])}, which the figures leave out.`]
        : []),
    ];
  });
  const edited =
    levels.edited.length > 0 ? [`Edited, and matched by name: ${namedLevels(levels.edited)}.`] : [];
  return [...edited, ...missing];
}

function namedLevels(names: readonly string[]): string {
  const rest = names.length > NAMED_LEVELS ? [`${grouped(names.length - NAMED_LEVELS)} more`] : [];
  return `level${names.length > 1 ? 's' : ''} ${listed([...names.slice(0, NAMED_LEVELS), ...rest], 'and')}`;
}
