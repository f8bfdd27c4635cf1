import { describeSettings } from '../../experiment/design.js';
import { keyOf } from '../../experiment/figures.js';
import type { SweptValue } from '../../experiment/spec.js';
import { counted, grouped, listed } from '../../input/words.js';
import { TURNS_MEAN, UNDECIDED_RATE, WIN_RATE, WIN_SHARE } from '../../stats/measures.js';
import { figure, percent, withInterval } from '../../stats/phrases.js';
import type { Target } from './targets.js';
import type { Candidate, Tuned } from './tune.js';

/** From this share on, undecided or short games are worth a warning. */
const NOTABLE_SHARE = 0.25;

export function tunedSentences(tuned: Tuned): string[] {
  const { targets, candidates, scenarios, is_sample, runs } = tuned;
  const [best] = candidates;
  const figures = targets.flatMap((target, index) =>
    best.estimates[index].value === null
      ? []
      : `${keyOf(target)} is ${withInterval(target.kind, best.estimates[index])}${goalOf(target)}`,
  );
  return [
    tuned.reached ? `Set ${settingsOf(tuned, best)}.` : missSentence(tuned),
    figures.length > 0 && `In ${counted(best.runs, 'confirming run')}, ${figures.join('; ')}.`,
    extremeSentence(tuned),
    ...gamesSentences(tuned),
    runnerUpSentence(tuned),
    unjudgedSentence(tuned),
    `Searching ${counted(scenarios, is_sample ? 'sampled scenario' : 'scenario')} took ${counted(runs, 'run')}.`,
  ].filter((sentence) => typeof sentence === 'string');
}

/** The candidates as a table, with its heading. */
export function candidateTable({ keys, targets, candidates }: Tuned): SweptValue[][] {
  const isAimedAt = targets.some(({ measure }) => measure === UNDECIDED_RATE.name);
  const ofGames = candidates[0].games ? ['median turns', ...(isAimedAt ? [] : ['undecided'])] : [];
  return [
    ['rank', 'scenario', ...keys, ...targets.map(keyOf), ...ofGames, 'verdict'],
    ...candidates.map(({ scenario, swept, estimates, games, verdict }, index) => [
      index + 1,
      scenario,
      ...swept,
      ...estimates.map((estimate, target) => withInterval(targets[target].kind, estimate)),
      ...(games ? [games.median_turns, withInterval('rate', games.undecided)].slice(0, ofGames.length) : []),
      verdict,
    ]),
  ];
}

function settingsOf({ keys }: Tuned, { swept, scenario }: Candidate): string {
  return `${describeSettings(
    keys.map((key) => ({ key })),
    swept,
  )} (scenario ${scenario})`;
}

function goalOf({ kind, value, range }: Target): string {
  const goal = (range ?? (value === undefined ? [] : [value])).map((end) => figure(kind, end));
  return goal.length > 0 ? `, for a target of ${goal.join(' to ')}` : '';
}

function missSentence(tuned: Tuned): string {
  const { targets, tolerance, candidates, scenarios, is_sample, contenders, unjudged } = tuned;
  if (unjudged === scenarios) return 'No scenario can be judged.';
  const aims = targets.filter(({ extreme }) => !extreme);
  const aim = aims.length > 1 ? 'all the targets' : 'the target';
  const reaches = aims.every(({ range }) => !range)
    ? `comes within ${tolerance} of ${aim}`
    : `reaches ${aim}`;
  const nearest =
    candidates[0].verdict === 'rarely known'
      ? ''
      : ` The nearest found is ${settingsOf(tuned, candidates[0])}.`;
  if (contenders > 0) {
    return `Too few runs to say whether anything ${reaches}: ${counted(contenders, 'scenario')} still could. Raise --runs, or widen the target.${nearest}`;
  }
  const nothing = `Nothing in the ${is_sample ? 'sample' : 'sweep'}${unjudged > 0 ? ' that can be judged' : ''}`;
  return `${nothing} ${reaches}${is_sample ? ', though settings that were not sampled may' : ''}.${nearest}`;
}

/** Being first among many is partly luck, so it says only what the others' intervals rule out. */
function extremeSentence(tuned: Tuned): string | false {
  const { targets, tolerance, reached, scenarios, is_sample, contenders, unjudged } = tuned;
  const target = targets.find(({ extreme }) => extreme);
  if (!target || !reached || scenarios === 1) return false;
  const [most, more] = target.extreme === 'max' ? ['highest', 'higher'] : ['lowest', 'lower'];
  const found = `That is the ${most} ${keyOf(target)} found${targets.length > 1 ? ' within the other targets' : ''}`;
  const amount = Number((100 * tolerance).toPrecision(6));
  const size = Math.abs(tuned.candidates[0].estimates[targets.indexOf(target)].value ?? 0);
  const margin = target.kind === 'rate' ? `${amount} points` : size < 1 ? tolerance : `${amount}%`;
  const scenario = is_sample ? 'sampled scenario' : 'scenario';
  return contenders > 0
    ? `${found}, but ${counted(contenders, `other ${scenario}`)} could be more than ${margin} ${more}.`
    : `${found}, and no other ${scenario}${unjudged > 0 ? ' that can be judged' : ''} is more than ${margin} ${more}.`;
}

function gamesSentences({ targets, reached, candidates }: Tuned): (string | false)[] {
  const [{ games, verdict }] = candidates;
  if (!games || verdict === 'rarely known') return [];
  const { median_turns, opening_turns } = games;
  const [undecided, short] = [games.undecided.value ?? 0, games.short.value ?? 0];
  const ofWins = targets.find(({ measure }) => [WIN_SHARE.name, WIN_RATE.name].includes(measure));
  const isChosen = candidates[1]?.verdict === 'reaches' && targets.every(({ extreme }) => !extreme);
  const isFree = (name: string): boolean => targets.every(({ measure }) => measure !== name);
  return [
    `Its median game lasts ${counted(median_turns, 'turn')}, and ${percent(undecided)} of its games are undecided.`,
    isChosen &&
      `Several settings reach the target, and those whose games end, and last over ${counted(opening_turns, 'turn')}, were preferred.`,
    ofWins !== undefined &&
      undecided >= NOTABLE_SHARE &&
      isFree(UNDECIDED_RATE.name) &&
      `So ${keyOf(ofWins)} says little of how the game goes: allow more turns, or aim at ${ofWins.species}.lead_rate.`,
    reached &&
      short >= NOTABLE_SHARE &&
      isFree(TURNS_MEAN.name) &&
      `${percent(short)} of its games are decided by turn ${opening_turns}. For longer ones, add a target for turns_mean.`,
  ];
}

/** A better game that may reach the target too. */
function runnerUpSentence(tuned: Tuned): string | false {
  const { targets, reached, candidates, contenders } = tuned;
  if (!reached || contenders === 0 || targets.some(({ extreme }) => extreme)) return false;
  const fullnessOf = ({ games }: Candidate): number =>
    1 - (games?.undecided.value ?? 0) - (games?.short.value ?? 0);
  const other = candidates.find(
    (candidate) =>
      candidate.verdict === 'too few runs' &&
      fullnessOf(candidate) - fullnessOf(candidates[0]) >= NOTABLE_SHARE,
  );
  return (
    other !== undefined &&
    `Far more games are played out with ${settingsOf(tuned, other)}, which is too near the target's edge to call. A wider target would take it.`
  );
}

function unjudgedSentence({ targets, reached, unjudged }: Tuned): string | false {
  if (unjudged === 0 || (reached && targets.every(({ extreme }) => !extreme))) return false;
  const where = `In ${grouped(unjudged)} of the scenarios`;
  const share = targets.find(({ measure }) => measure === WIN_SHARE.name);
  return share
    ? `${where} almost no game is decided, so there is no share of wins: allow more turns, or aim at ${share.species}.lead_rate.`
    : `${where} almost no game has a value for ${listed(targets.map(keyOf), 'or')}.`;
}
