import type { Experiment } from '../../experiment/experiment.js';
import { figureNamed } from '../../experiment/figure-names.js';
import { describeSettings } from '../../experiment/sweep-design.js';
import { BUILT_IN } from '../../games/game.js';
import { GREEDY, playoutsOf, RANDOM } from '../../games/own/players/names.js';
import { counted, listed } from '../../input/words.js';
import { LEAD_RATE, WIN_RATE } from '../../stats/measures.js';
import type { RunAnswer } from '../../studies/run/answer.js';
import type { Ladder } from '../../studies/run/ladder.js';
import type { TrendPoint } from '../../studies/run/trend.js';
import { subjectOf } from '../labels.js';
import { roundly } from '../numbers.js';
import { type Sentence, someOf } from '../study.js';
import { type Sweep, undecidedRange } from './caveats.js';
import { unaskedSentence } from './choices.js';
import { taking } from './phrases.js';
import { sweepSentences } from './sweep.js';

/** Where other settings are swept too, what the sweep says of them follows. */
export function ladderSentences(sweep: Sweep, ladder: Ladder): Sentence[] {
  const { experiment, unasked, trend } = sweep;
  if (unasked.includes(ladder.side)) return [unaskedSentence(sweep), ...sweepSentences(sweep)];
  const rest = ladder.trend.isAverage
    ? sweepSentences(sweep, trend?.key !== ladder.trend.key)
    : [undecidedRange(sweep)];
  return [skillSentence(experiment, ladder), unwonSentence(sweep, ladder), ...rest];
}

function skillSentence(experiment: Experiment, { side, players, trend }: Ladder): string {
  const { points, lowest, highest, isClear, isAverage } = trend;
  const figure = figureNamed(experiment, trend);
  const { measure } = figure;
  const skills = (isClear ? [lowest, highest].map(playerAt) : players).map((name) =>
    skillOf(experiment, name),
  );
  const isSkill = isClear ? skills[0] === 0 || skills[0] < skills[1] : !skills.some(Number.isNaN);
  const subject = isSkill ? 'Skill' : `Who plays ${side}`;
  const doubt =
    lowest.value === highest.value
      ? `${subject} makes no difference in these runs`
      : `It takes more runs to tell whether ${isSkill ? 'skill' : 'the player'} matters`;
  const shown = points ?? (lowest.value === highest.value ? [lowest] : [lowest, highest]);
  const steps = shown.map((point, index) => {
    const value = roundly(measure.kind, point, false);
    if (index > 0) return `${value} with ${playerAt(point)}`;
    const isWins = trend.species && (measure === WIN_RATE || measure === LEAD_RATE);
    const start = isWins
      ? `${taking(String(trend.species), measure, point, false)} of games`
      : `${subjectOf(experiment, figure)} is ${value}`;
    return `${start} with ${playerAt(point)}`;
  });
  const among = shown.length > 1 ? 'the lowest and highest of' : 'as with all';
  const ends = points ? '' : `, ${among} ${players.length}`;
  return `${isClear ? `${subject} matters` : doubt}: ${isAverage ? 'on average, ' : ''}${listed(steps, 'and')}${ends}.`;
}

function playerAt({ from }: TrendPoint): string {
  return String(from[0]);
}

/** NaN where nothing is known of it, as of a user's module. */
function skillOf({ game }: Experiment, player: string): number {
  if (!game.mayChoose) return Number.NaN;
  const name = player.toLowerCase().replaceAll(' ', '');
  if (name === RANDOM || name === BUILT_IN) return 0;
  return name === GREEDY ? 1 : 1 + Number(playoutsOf(name));
}

/** It is no news in a game that nobody ever wins. */
function unwonSentence({ ranges }: RunAnswer, { side, unwon }: Ladder): Sentence {
  if (unwon.length === 0 || ranges.undecided[0] === 1) return false;
  const least = unwon.reduce((fewest, { runs }) => Math.min(fewest, runs), Infinity);
  const each =
    unwon.length === 1 ? '' : unwon.every(({ runs }) => runs === least) ? ' each' : ' or more each';
  const levels = someOf(
    unwon.map(({ level }) => level),
    'or',
  );
  return `No player of ${side} ever won ${levels}, in ${counted(least, 'game')}${each}.`;
}

/** Without a folder that all share, and with the other settings, where any are swept but the set of levels. */
export function levelLabels({ design }: Experiment, { trend, levels }: Ladder): string[] {
  const folder = levels[0].level.replace(/[^/]*$/, '');
  const start = levels.every(({ level }) => level.startsWith(folder)) ? folder.length : 0;
  return levels.map(({ level, scenario }) => {
    const others = design.choicesOf(scenario).filter(({ key }) => key !== trend.key && key !== 'board.files');
    const settings = describeSettings(
      others,
      others.map(({ value }) => value),
    );
    return level.slice(start) + (settings && ` (${settings})`);
  });
}
