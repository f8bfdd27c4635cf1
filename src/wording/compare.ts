import { keyOf } from '../experiment/figure-names.js';
import type { FigureName } from '../experiment/spec.js';
import type { Game } from '../games/game.js';
import { BUILT_IN_GAMES } from '../games/index.js';
import { capitalised, counted, grouped, listed, namedScenarios } from '../input/words.js';
import { isKnown } from '../stats/intervals.js';
import { LEAST_GAMES_TO_JUDGE } from '../stats/leading-figure.js';
import { TURNS_MEAN } from '../stats/measures.js';
import type { FileDiff, SettingChange } from '../studies/compare/changed-settings.js';
import type { Comparison } from '../studies/compare/compare.js';
import { type ComparisonRow, isFinding, mostTellingFirst } from '../studies/compare/rows.js';
import { type SweepProfile, widestBeside } from '../studies/compare/sweep-profiles.js';
import type { SidePlayer } from '../studies/players.js';
import { describeValues, figureLabel, settingLabel, unitOf } from './labels.js';
import { beforeAndAfter, changeWithInterval, roundChange } from './numbers.js';
import { playersSentence } from './players.js';
import { type Sentence, someOf, type Wording, wording } from './study.js';

type Change = FigureName & Pick<ComparisonRow, 'kind' | 'a' | 'b' | 'difference'>;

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

/** `opening` says what is compared. */
export function comparisonWording(
  comparison: Comparison,
  opening = `From ${comparison.names.a} to ${comparison.names.b}`,
): Wording {
  const { sameBoards, changed, changes, findings, names } = comparison;
  if (changes.length === 0 && comparison.is_identical) {
    const both = names.a === names.b ? 'A and B' : `${names.a} and ${names.b}`;
    return wording([`${both} are the same experiment, so there is nothing to compare.`]);
  }
  const [first, second, ...further] =
    findings > 0 ? findingSentences(comparison) : noFindingSentences(comparison);
  return wording(
    [
      `${opening}, ${first}`,
      second,
      fewRunsSentence(comparison),
      ...caveats(comparison),
      whoPlayed(comparison),
      ...further,
    ],
    [
      extentSentence(comparison),
      unpairedSentence(comparison),
      sameBoards > 0 &&
        comparison.can_be_won !== false &&
        `On identical boards, the winner changed in ${grouped(changed)} of ${counted(sameBoards, 'run')}.`,
    ],
  );
}

/** For beside the table of all the figures. */
export function methodSentences({ findings, differences, rowCount, pairedRows }: Comparison): Sentence[] {
  return [
    `${counted(findings, 'finding')} among ${counted(differences, 'difference')}: a finding is too large to be luck, even with so many to choose from.`,
    differences < rowCount && 'Figures that repeat or mirror another count once.',
    pairedRows === rowCount &&
      'The runs are paired: each is set against its twin, over those that both sides played.',
  ];
}

/** Such as "hunter.txt differs in 2 lines". */
export function fileSentence({ a, b, line_count }: FileDiff): string {
  const amount = line_count === null ? 'throughout' : `in ${counted(line_count, 'line')}`;
  return a === b ? `The two versions of ${a} differ ${amount}.` : `${a} and ${b} differ ${amount}.`;
}

/** The figure that a designer would ask about first, and then the other effects that reach farthest. */
function findingSentences({
  keys,
  rows,
  profiles,
  extent,
  ...comparison
}: Comparison): [string, ...Sentence[]] {
  const headline = comparison.headline ?? rows.filter(isFinding).sort(mostTellingFirst)[0];
  const main = profiles.find((profile) => keyOf(profile) === keyOf(headline));
  const [other, third] = widestBeside(headline, profiles);
  const settings = describeValues(gameOf(comparison), keys, headline.swept);
  const scenarios = extent?.scenarios ?? 1;
  if (scenarios === 1 || !main) {
    const where = keys.length > 0 ? `, when ${settings}` : '';
    const largest = other && scenarios === 1 && largestOf(other);
    return [`${changeOf(headline)}${where}.`, largest && `${capitalised(changeOf(largest))}.`];
  }
  const { from, to } = roundChange(headline);
  const sentenceOn = (profile: SweepProfile): string =>
    `${capitalised(acrossSweep(profile, scenarios, largestOf(profile)))}.`;
  return [
    `${acrossSweep(main, scenarios, headline)}.`,
    other && sentenceOn(other),
    third && third.rose + third.fell > main.rose + main.fell && sentenceOn(third),
    `When ${settings}, the ${figureLabel(headline)} goes from ${from} to ${to}.`,
  ];
}

/** The words for its rules, which a user's game does not have. */
export function gameOf({ game }: Pick<Comparison, 'game'>): Pick<Game, 'ruleUnit' | 'ruleWords'> {
  return BUILT_IN_GAMES.find(({ name }) => name === game) ?? {};
}

function largestOf(profile: SweepProfile): Change | undefined {
  const size = ({ difference }: Pick<Change, 'difference'>): number => Math.abs(difference.value ?? 0);
  const [point] = profile.points.filter(({ significant }) => significant).sort((x, y) => size(y) - size(x));
  return point && { ...profile, ...point };
}

/** A figure as a subject, and its verbs. */
function movesOf(name: FigureName): [subject: string, up: string, down: string] {
  return name.measure === TURNS_MEAN.name
    ? ['games', 'get longer', 'get shorter']
    : [`the ${figureLabel(name)}`, 'rises', 'falls'];
}

function isRise({ difference }: Change): boolean {
  return (difference.value ?? 0) > 0;
}

function changeOf(change: Change): string {
  const [subject, up, down] = movesOf(change);
  const { from, to, amount } = roundChange(change, unitOf(change));
  const mean = change.measure === TURNS_MEAN.name ? ' on average' : '';
  return `${subject} ${isRise(change) ? up : down} by ${amount}, from ${from} to ${to}${mean}`;
}

function acrossSweep(profile: SweepProfile, scenarios: number, largest?: Change): string {
  const [subject, up, down] = movesOf(profile);
  const moves = [
    { verb: up, count: profile.rose, isLargest: largest && isRise(largest) },
    { verb: down, count: profile.fell, isLargest: largest && !isRise(largest) },
  ]
    .filter(({ count }) => count > 0)
    .sort((x, y) => y.count - x.count)
    .map(({ verb, count, isLargest }, index) => {
      const ofAll = `${count === scenarios ? 'all' : `${grouped(count)} of`} ${grouped(scenarios)} scenarios`;
      const amount =
        largest && isLargest
          ? `, by ${count > 1 ? 'as much as ' : ''}${roundChange(largest, unitOf(largest)).amount}`
          : '';
      return `${verb} in ${index === 0 ? ofAll : grouped(count)}${amount}`;
    });
  return `${subject} ${moves.join(', and ')}`;
}

/** Finding nothing does not show that nothing changed, so it says how much the runs leave open. */
function noFindingSentences({ is_identical, profiles: [main], extent }: Comparison): [string, Sentence] {
  if (is_identical) return ['every figure stays exactly the same.', false];
  const first = 'no figure changes by more than luck could explain.';
  const difference = extent?.scenarios === 1 ? main?.points[0].difference : undefined;
  if (!difference || !isKnown(difference)) return [first, 'More runs could still show a change.'];
  // Among many figures, an interval that just misses 0 is no finding.
  const open = { value: 0, low: Math.min(difference.low, 0), high: Math.max(difference.high, 0) };
  const [, range] = /\((.*)\)/.exec(changeWithInterval(main.kind, open)) ?? [];
  return [
    first,
    range &&
      `The ${figureLabel(main)} may still have changed by ${range}${unitsOf(main)}, which more runs would narrow.`,
  ];
}

/** What could make the reader misread the figures, the gravest first. */
function caveats({ version_change, changes, unmatched, levels }: Comparison): Sentence[] {
  const missing = (['a', 'b'] as const).flatMap((side) => {
    const { scenarios, species } = unmatched[side];
    const parts = [
      ...(scenarios.length > 0 ? [namedScenarios(scenarios)] : []),
      ...(species.length > 0 ? [`species ${someOf(species)}`] : []),
      ...(levels[side].length > 0 ? [namedLevels(levels[side])] : []),
    ];
    return parts.map((part) => `${side.toUpperCase()}'s ${part}`);
  });
  return [
    version_change &&
      `A difference may come from the versions that played them: in the later one, ${version_change}.`,
    !version_change &&
      changes.map(({ key }) => key).join() === 'seed' &&
      'Only the seed differs, so any difference is luck.',
    ...changes.map(redefinitionSentence),
    missing.length > 0 && `Left out, with no match on the other side: ${missing.join('; ')}.`,
    levels.edited.length > 0 &&
      `${capitalised(namedLevels(levels.edited))} ${levels.edited.length > 1 ? 'were' : 'was'} edited, and matched by name.`,
  ];
}

/** A player that only one side had is marked with it. */
function whoPlayed({ players }: Comparison): Sentence {
  if (!players) return false;
  const marked = (own: readonly SidePlayer[], other: readonly SidePlayer[], when: string): SidePlayer[] =>
    own.map((one) =>
      other.some((each) => JSON.stringify(each) === JSON.stringify(one))
        ? one
        : { ...one, player: `${one.player} (${when})` },
    );
  return playersSentence([
    ...marked(players.a, players.b, 'before'),
    ...marked(players.b, players.a, 'after'),
  ]);
}

function redefinitionSentence({ key, a, b }: SettingChange): Sentence {
  const [section, name] = key.split('.');
  if (section !== 'measures' || a === undefined || b === undefined) return false;
  return `The two sides define ${name} differently, so a difference in it may come from that alone.`;
}

function extentSentence({ extent, game }: Comparison): Sentence {
  if (!extent || extent.with_findings === 0 || extent.with_findings === extent.scenarios) return false;
  const { scenarios, with_findings, within } = extent;
  const places = within.map(({ key, spans }) => {
    const values = spans.map(([from, to]) => (from === to ? String(from) : `${from} to ${to}`));
    const labels = key.split(' & ').map((each) => settingLabel(each, gameOf({ game })));
    return `${labels.join(' with ')} is ${listed(values, 'or')}`;
  });
  const where = places.length > 0 ? `, ${with_findings > 1 ? 'all ' : ''}where ${listed(places, 'and')}` : '';
  return `The runs show a change in ${grouped(with_findings)} of ${grouped(scenarios)} scenarios${where}.`;
}

/** A side's figure over so few may be far from that of all its runs. */
function fewRunsSentence({ sameBoards, findings, rows }: Comparison): Sentence {
  const isSampled = rows.some(({ difference }) => difference.low !== difference.high);
  const isFew = findings > 0 && isSampled && sameBoards > 0 && sameBoards < LEAST_GAMES_TO_JUDGE;
  return (
    isFew &&
    `The two sides share only ${counted(sameBoards, 'board')}, so play more to learn how large the change is.`
  );
}

function unpairedSentence({ rowCount, pairedRows, lacksCode }: Comparison): Sentence {
  if (lacksCode) {
    return 'The runs are unpaired, since a side has no runs.csv. With --allow-code they are played again, and paired where they can be.';
  }
  const unpaired = pairedRows === 0 ? 'The runs are' : `${grouped(rowCount - pairedRows)} of the rows are`;
  return (
    pairedRows < rowCount &&
    `${unpaired} unpaired, since the two sides differ in their seed or their loaded boards.`
  );
}

function namedLevels(names: readonly string[]): string {
  return `level${names.length > 1 ? 's' : ''} ${someOf(names)}`;
}
