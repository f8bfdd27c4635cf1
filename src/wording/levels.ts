import { keyOf } from '../experiment/figure-names.js';
import { counted, grouped, quoted } from '../input/words.js';
import { WIN_SHARE } from '../stats/measures.js';
import type { Campaign, Level, LevelVerdict } from '../studies/levels/campaign.js';
import { figureLabel, marginLabel } from './labels.js';
import { figure, targetText, withInterval } from './numbers.js';
import { playersSentence } from './players.js';
import { someOf, type Wording, wording } from './study.js';

export function campaignWording(campaign: Campaign): Wording {
  const { levels, reached, where, boards_tried, runs, confirming_runs, jitter } = campaign;
  const isCertain = levels.every((level) => level.where?.low === 1);
  const differences = levels.flatMap(({ difference }) => difference ?? []);
  const moves = jitter === 1 ? 'one random move' : `${grouped(jitter)} random moves`;
  return wording(
    [
      outcomeSentence(campaign),
      ...shortfalls(campaign),
      playersSentence(campaign.players),
      reached &&
        where !== undefined &&
        `On each board as drawn, ${quoted(where)} holds${isCertain ? '' : ' in most runs'}.`,
      jitter > 0 && `The values are for starts that are ${moves} away from each board as drawn.`,
    ],
    [
      reached &&
        differences.length > 0 &&
        `Any two levels differ in at least ${counted(Math.min(...differences), 'square')}.`,
      confirming_runs === 1
        ? 'Each value is exact: the game has no chance, and there is no jitter.'
        : `Each value is from ${counted(confirming_runs, 'fresh run')}.`,
      `The search tried ${counted(boards_tried, 'board')} and took ${counted(runs, 'run')}.`,
    ],
  );
}

function outcomeSentence({ levels, reached, by, kind, targets, tolerance }: Campaign): string {
  const count = levels.filter(({ verdict }) => verdict === 'reached').length;
  const [from, to] = [targets[0], targets[targets.length - 1]].map((target) => targetText(kind, target));
  const aim = `the ${figureLabel(by)} ${from === to ? `at ${from}` : `from ${from} to ${to}`}, within ${marginLabel({ ...by, kind }, tolerance)}`;
  if (levels.length === 1) return `The level ${reached ? 'reaches' : 'does not reach'} its target: ${aim}.`;
  if (reached)
    return `${levels.length === 2 ? 'Both' : `All ${levels.length}`} levels reach their targets: ${aim}.`;
  return `${count === 0 ? 'None' : `Only ${count}`} of the ${levels.length} levels ${count > 1 ? 'reach their targets' : 'reaches its target'}: ${aim}.`;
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

/** The commonest cause first. */
function shortfalls({ levels, by, where = '', least_difference }: Campaign): string[] {
  const isUnknown = ({ low }: Level): boolean => low === null;
  const withVerdict = (verdict: LevelVerdict): Level[] => levels.filter((level) => level.verdict === verdict);
  const unsettled = withVerdict('too close to call');
  const causes: [Level[], string][] = [
    [
      withVerdict('missed'),
      'no board was found near enough: narrow the range, or raise --tolerance or --generations',
    ],
    [
      unsettled.filter((level) => !isUnknown(level)),
      'it is too close to call: raise --tolerance or --generations',
    ],
    [
      unsettled.filter(({ value }) => value === null),
      `the ${figureLabel(by)} is never known: ${by.measure === WIN_SHARE.name ? 'no game is decided, so allow more turns' : 'choose another figure for --by'}`,
    ],
    [
      unsettled.filter((level) => isUnknown(level) && level.value !== null),
      `too few runs tell anything of the ${figureLabel(by)}: choose a figure that more games have, and that varies`,
    ],
    [withVerdict('fails where'), `${quoted(where)} was not shown to hold: loosen --where`],
    [
      withVerdict('too alike'),
      `fewer than ${counted(least_difference, 'square')} differ from another level: lower --count, or use a board with more room`,
    ],
  ];
  return causes
    .filter(([which]) => which.length > 0)
    .sort(([a], [b]) => b.length - a.length)
    .map(
      ([which, cause]) =>
        `For level${which.length > 1 ? 's' : ''} ${someOf(which.map(({ level }) => String(level)))}, ${cause}.`,
    );
}
