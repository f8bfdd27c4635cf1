import { keyOf } from '../experiment/figure-names.js';
import { counted, grouped, listed, quoted } from '../input/words.js';
import type { Campaign, Level, LevelVerdict } from '../studies/levels/campaign.js';
import { BY_KEYS, marginLabel } from './labels.js';
import { figure, withInterval } from './numbers.js';

export function campaignSentences(campaign: Campaign, naming = BY_KEYS): string[] {
  const { levels, reached, by, kind, targets, tolerance, boards_tried, runs } = campaign;
  const count = levels.filter(({ verdict }) => verdict === 'reached').length;
  const [from, to] = [targets[0], targets[targets.length - 1]].map((target) => figure(kind, target));
  const margin = marginLabel({ ...by, kind }, tolerance);
  const aim = `${naming.figure(by)} ${from === to ? `at ${from}` : `from ${from} to ${to}`}, within ${margin}`;
  return [
    reached
      ? `Every level reaches its target: ${aim}.`
      : `Levels that reach their target: ${count} of ${levels.length}, for ${aim}.`,
    ...shortfalls(campaign, naming.figure(by)),
    ...(reached ? conditions(campaign) : []),
    method(campaign),
    `The search tried ${counted(boards_tried, 'board')} and took ${counted(runs, 'run')}.`,
  ];
}

/** The levels as a table, with its heading. */
export function levelTable({ levels, by, kind }: Campaign): string[][] {
  return [
    ['level', keyOf(by), 'target', 'verdict', 'file'],
    ...levels.map((row) => [
      String(row.level),
      withInterval(kind, row),
      figure(kind, row.target),
      row.verdict,
      row.file,
    ]),
  ];
}

function shortfalls({ levels, where = '', least_difference }: Campaign, subject: string): string[] {
  const isUnknown = ({ low }: Level): boolean => low === null;
  const withVerdict = (verdict: LevelVerdict): Level[] => levels.filter((level) => level.verdict === verdict);
  const unsettled = withVerdict('too close to call');
  const causes: [Level[], string][] = [
    [
      withVerdict('missed'),
      'the search found no board near enough, and gives the nearest. Try a narrower range, a wider --tolerance or more --generations.',
    ],
    [
      unsettled.filter((level) => !isUnknown(level)),
      'the interval is partly outside the tolerance. Try a wider --tolerance or more --generations.',
    ],
    [
      unsettled.filter(isUnknown),
      `${subject} is known in too few runs, or varies in too few, to have an interval.`,
    ],
    [withVerdict('fails where'), `${quoted(where)} was not shown to hold. Try a looser --where.`],
    [
      withVerdict('too alike'),
      `under ${counted(least_difference, 'square')} differ from another level's. Try a lower --count, or a board with more room.`,
    ],
  ];
  return causes.filter(([which]) => which.length > 0).map(([which, cause]) => `${named(which)}: ${cause}`);
}

function conditions({ levels, where }: Campaign): string[] {
  const differences = levels.flatMap(({ difference }) => difference ?? []);
  const isCertain = levels.every((level) => level.where?.low === 1);
  return [
    where !== undefined &&
      `On each board as drawn, ${quoted(where)} holds${isCertain ? '' : ' in most runs'}.`,
    differences.length > 0 &&
      `Any two levels differ in at least ${counted(Math.min(...differences), 'square')}.`,
  ].filter((sentence) => sentence !== false);
}

function method({ jitter, confirming_runs }: Campaign): string {
  if (confirming_runs === 1) return 'Each value is exact: the game has no chance, and there is no jitter.';
  const start =
    jitter === 0
      ? 'from the board as drawn'
      : `each after ${jitter === 1 ? 'one random one-square move' : `${grouped(jitter)} random one-square moves`}`;
  return `A level's value is from ${counted(confirming_runs, 'fresh run')}, ${start}.`;
}

function named(levels: readonly Level[]): string {
  const numbers = levels.map(({ level }) => String(level));
  return `Level${levels.length > 1 ? 's' : ''} ${listed(numbers, 'and')}`;
}
