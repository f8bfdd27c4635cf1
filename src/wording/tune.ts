import { keyOf } from '../experiment/figure-names.js';
import type { SweptValue } from '../experiment/spec.js';
import { capitalised, counted, grouped, listed } from '../input/words.js';
import type { Estimate } from '../stats/intervals.js';
import { TURNS_MEAN, UNDECIDED_RATE, WIN_RATE, WIN_SHARE } from '../stats/measures.js';
import { bandOf, scaleOf, type Target } from '../studies/tune/targets.js';
import type { Candidate, Tuned } from '../studies/tune/tune.js';
import { marginLabel, type Naming } from './labels.js';
import { beforeAndAfter, roundly, targetText, withInterval } from './numbers.js';
import { playersSentence } from './players.js';
import { type Sentence, type Wording, wording } from './study.js';

/** From this share on, undecided or short games are worth a warning. */
const NOTABLE_SHARE = 0.25;

/** Advice on what to type keeps its keys. */
export function tuneWording(tuned: Tuned, naming: Naming): Wording {
  const { targets, reached, candidates, scenarios, is_sample, runs, unjudged } = tuned;
  const [{ games, verdict }, second] = candidates;
  const isChosen = second?.verdict === 'reaches' && targets.every(({ extreme }) => !extreme);
  const isUntold = (games?.undecided.value ?? 0) > 0 && !gamesSentences(tuned)[0];
  const telling =
    unjudged === scenarios
      ? ['No scenario can be judged.', unjudgedSentence(tuned, naming), playersSentence(tuned.players)]
      : [
          ...(reached
            ? reachedSentences(tuned, naming)
            : [...missSentences(tuned, naming), playersSentence(tuned.players)]),
          unjudgedSentence(tuned, naming),
        ];
  return wording(telling, [
    games &&
      verdict !== 'rarely known' &&
      `The first finalist's median game lasts ${counted(games.median_turns, 'turn')}${isUntold ? `, and ${roundly('rate', games.undecided, false)} of its games are undecided` : ''}.`,
    games &&
      isChosen &&
      `Of those on target, the search prefers games that end, and last over ${counted(games.opening_turns, 'turn')}.`,
    candidates.some((candidate) => candidate.verdict === 'too few runs') &&
      'A verdict allows for the luck of being picked from many, so it goes by a wider interval than the one shown.',
    `Searching ${counted(scenarios, is_sample ? 'sampled scenario' : 'scenario')} took ${counted(runs, 'run')}.`,
  ]);
}

/** The candidates as a table, with its heading. */
export function candidateTable(tuned: Tuned): SweptValue[][] {
  const { keys, targets, candidates } = tuned;
  return [
    ['rank', ...keys, ...targets.map(keyOf), 'verdict'],
    ...candidates.map((candidate, index) => [
      index + 1,
      ...candidate.swept,
      ...candidate.estimates.map((estimate, target) => withInterval(targets[target].kind, estimate)),
      verdictOn(candidate, tuned),
    ]),
  ];
}

/** Two finalists may look alike and differ in this, so one in doubt shows the value that its runs leave open. */
export function verdictOn(candidate: Candidate, { targets, tolerance, candidates }: Tuned): string {
  const { verdict, verdict_bounds = [] } = candidate;
  // With only a highest or a lowest to find, there is no value to reach.
  if (verdict === 'reaches' && targets.every(({ extreme }) => extreme))
    return candidate === candidates[0] ? 'best' : 'runner-up';
  if (verdict !== 'too few runs') return verdict;
  const [doubt] = verdict_bounds.flatMap(({ low, high }, index) => {
    const { kind } = targets[index];
    const [from, to] = bandOf(targets[index], tolerance);
    if (low === null || high === null || (low >= from && high <= to)) return [];
    return (from - low > high - to ? beforeAndAfter(kind, from, low) : beforeAndAfter(kind, to, high))[1];
  });
  return doubt ? `could be ${doubt}` : verdict;
}

function aimsAt({ targets }: Tuned, ...measures: readonly { name: string }[]): Target | undefined {
  return targets.find(({ measure }) => measures.some(({ name }) => name === measure));
}

/** Such as "the share of wins for ants is 50% (49–51%)". */
function figureOf(target: Target, estimate: Estimate, naming: Naming): string {
  return `${naming.figure(target)} is ${roundly(target.kind, estimate)}`;
}

function reachedSentences(tuned: Tuned, naming: Naming): Sentence[] {
  const { keys, targets, tolerance, candidates } = tuned;
  const [best] = candidates;
  const settings = naming.settings(keys, best.swept);
  const flaw = flawOf(tuned);
  const figures = targets.map(
    (target, index) =>
      figureOf(target, best.estimates[index], naming) +
      (target.extreme ? '' : `, ${goalOf(target, tolerance)}`),
  );
  return [
    flaw ? `On target, but most games are ${flaw}: ${settings}.` : `Best: ${settings}.`,
    `Then ${figures.join('; ')}.`,
    ...gamesSentences(tuned),
    playersSentence(tuned.players),
    extremeSentence(tuned, naming),
    runnerUpSentence(tuned, naming),
  ];
}

/** Such as "within 1.5 points of 50%". */
function goalOf(target: Target, tolerance: number): string {
  const { kind, value = 0, range } = target;
  return range
    ? `within ${range.map((end) => targetText(kind, end)).join(' to ')}`
    : `within ${marginLabel(target, tolerance * scaleOf(target))} of ${targetText(kind, value)}`;
}

/** A share of wins can be on target in a game that nobody would want. What a target asks for is no flaw. */
function flawOf(tuned: Tuned): string | false {
  const [{ games }] = tuned.candidates;
  if (!games || !aimsAt(tuned, WIN_SHARE)) return false;
  if ((games.undecided.value ?? 0) > 0.5 && !aimsAt(tuned, UNDECIDED_RATE)) return 'undecided';
  return (
    (games.short.value ?? 0) > 0.5 && !aimsAt(tuned, TURNS_MEAN) && `over by turn ${games.opening_turns}`
  );
}

function missSentences(tuned: Tuned, naming: Naming): Sentence[] {
  const { keys, targets, tolerance, candidates, is_sample, contenders, unjudged, gap } = tuned;
  const [best] = candidates;
  const [aim, ...others] = targets.filter(({ extreme }) => !extreme);
  const reaches =
    aim && others.length === 0
      ? `comes ${goalOf(aim, tolerance)}`
      : `reaches ${aim ? 'all the targets' : 'the target'}`;
  const figures = targets.map((target, index) => figureOf(target, best.estimates[index], naming));
  const nearest =
    best.verdict !== 'rarely known' &&
    `Nearest: ${naming.settings(keys, best.swept)}, where ${listed(figures, 'and')}.`;
  if (contenders > 0) {
    return [
      `Too few runs to say whether anything ${reaches}.`,
      nearest,
      `${capitalised(counted(contenders, 'scenario'))} still could: raise --runs, or widen the target.`,
      ...gamesSentences(tuned),
    ];
  }
  const nothing = `Nothing in the ${is_sample ? 'sample' : 'sweep'}${unjudged > 0 ? ' that can be judged' : ''} ${reaches}`;
  if (gap?.neighbour) {
    const steps = keys.flatMap((key, axis) => {
      const [own, other] = [best.swept[axis], gap.neighbour?.swept[axis] as number];
      return own === other
        ? []
        : { key, value: other, isWhole: Number.isInteger(other) && Math.abs(Number(own) - other) === 1 };
    });
    const changed = naming.settings(
      steps.map(({ key }) => key),
      steps.map(({ value }) => value),
    );
    const figure = roundly(aim.kind, gap.neighbour.estimates[targets.indexOf(aim)]);
    const advice = steps.every(({ isWhole }) => isWhole)
      ? 'sweep another setting too'
      : 'sweep the values between';
    return [
      `${nothing}: the target lies between two neighbours.`,
      nearest,
      `When ${changed}, it is ${figure}, so ${advice}.`,
      ...gamesSentences(tuned),
    ];
  }
  const isOfPlayers = tuned.players && keys.every((key) => key.startsWith('species.'));
  const advice = is_sample
    ? 'Settings that were not sampled may: raise `sample`, or sweep around these.'
    : !gap
      ? 'Try a wider or a finer sweep.'
      : gap.scenarios_are === 'on both sides'
        ? `Some scenarios are above the target and some below, so ${isOfPlayers ? 'try other players, or sweep a rule too' : 'try a finer sweep'}.`
        : `Every scenario is ${gap.scenarios_are} the target, ${gap.is_inside ? 'and the nearest is inside the sweep, so try another setting' : 'so widen the sweep'}.`;
  return [`${nothing}.`, nearest, advice, ...gamesSentences(tuned)];
}

/** Being first among many is partly luck, so it says only what the others' intervals rule out. */
function extremeSentence(tuned: Tuned, naming: Naming): Sentence {
  const { targets, tolerance, scenarios, is_sample, contenders, unjudged } = tuned;
  const target = targets.find(({ extreme }) => extreme);
  if (!target || scenarios === 1) return false;
  const { value } = tuned.candidates[0].estimates[targets.indexOf(target)];
  const margin = `more than ${marginLabel(target, tolerance * scaleOf(target, value ?? 0))} ${target.extreme === 'max' ? 'higher' : 'lower'}`;
  const other = `other ${is_sample ? 'sampled scenario' : 'scenario'}`;
  const within = targets.length > 1 ? ' on target' : '';
  const subject = targets.length > 1 ? naming.figure(target) : 'it';
  return contenders > 0
    ? `In ${counted(contenders, other)}${within}, ${subject} could be ${margin}: raise --runs to find out.`
    : `In no ${other}${within}${unjudged > 0 ? ' that can be judged' : ''} is ${subject} ${margin}.`;
}

function gamesSentences(tuned: Tuned): Sentence[] {
  const [{ games, verdict }] = tuned.candidates;
  if (!games || verdict === 'rarely known') return [];
  const [undecided, short] = [games.undecided.value ?? 0, games.short.value ?? 0];
  const ofWins = aimsAt(tuned, WIN_SHARE, WIN_RATE);
  return [
    ofWins &&
      undecided >= NOTABLE_SHARE &&
      !aimsAt(tuned, UNDECIDED_RATE) &&
      `${roundly('rate', games.undecided, false)} of its games are undecided${remedy(ofWins, 2 * games.looping > undecided)}`,
    tuned.reached &&
      short >= NOTABLE_SHARE &&
      !aimsAt(tuned, TURNS_MEAN) &&
      `${roundly('rate', games.short, false)} of its games are over by turn ${games.opening_turns}: for longer ones, add a target for turns_mean.`,
  ];
}

/** A better game that may reach the target too. */
function runnerUpSentence({ keys, targets, candidates, contenders }: Tuned, naming: Naming): Sentence {
  if (contenders === 0 || targets.some(({ extreme }) => extreme)) return false;
  const fullnessOf = ({ games }: Candidate): number =>
    1 - (games?.undecided.value ?? 0) - (games?.short.value ?? 0);
  const other = candidates.find(
    (candidate) =>
      candidate.verdict === 'too few runs' &&
      fullnessOf(candidate) - fullnessOf(candidates[0]) >= NOTABLE_SHARE,
  );
  return (
    other &&
    `Far more games are played out when ${naming.settings(keys, other.swept)}, which a wider target would allow.`
  );
}

function unjudgedSentence(tuned: Tuned, naming: Naming): Sentence {
  const { targets, reached, scenarios, unjudged, unjudged_looping } = tuned;
  if (unjudged === 0 || (reached && targets.every(({ extreme }) => !extreme))) return false;
  const where = unjudged === scenarios ? 'In every scenario' : `In ${grouped(unjudged)} of the scenarios`;
  const share = aimsAt(tuned, WIN_SHARE);
  return share
    ? `${where} almost all games are undecided${remedy(share, unjudged_looping === unjudged)}`
    : `${where} almost no game has a value for ${listed(targets.map(naming.figure), 'or')}.`;
}

/** Ends a sentence on undecided games. */
function remedy({ species }: Target, doMostLoop: boolean): string {
  return doMostLoop
    ? `, and most of those repeat for ever: change the rules, or aim at ${species}.lead_rate.`
    : `: allow more turns, or aim at ${species}.lead_rate.`;
}
