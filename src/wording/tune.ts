import { keyOf } from '../experiment/figure-names.js';
import type { SweptValue } from '../experiment/spec.js';
import { counted, grouped, listed } from '../input/words.js';
import { TURNS_MEAN, UNDECIDED_RATE, WIN_RATE, WIN_SHARE } from '../stats/measures.js';
import { scaleOf, type Target } from '../studies/tune/targets.js';
import type { Candidate, Games, Tuned } from '../studies/tune/tune.js';
import { BY_KEYS, marginLabel, type Naming } from './labels.js';
import { givenFigure, percent, withInterval } from './numbers.js';

/** From this share on, undecided or short games are worth a warning. */
const NOTABLE_SHARE = 0.25;

/** The headline first. Advice on what to type keeps its keys under any naming. */
export function tunedSentences(tuned: Tuned, naming = BY_KEYS): string[] {
  const { targets, tolerance, candidates, scenarios, is_sample, runs } = tuned;
  const [best] = candidates;
  const figures = targets.flatMap((target, index) =>
    best.estimates[index].value === null
      ? []
      : `${naming.figure(target)} is ${withInterval(target.kind, best.estimates[index])}${goalOf(target, tolerance)}`,
  );
  return [
    ...(tuned.reached ? reachedSentences(tuned, naming) : missSentences(tuned, naming)),
    figures.length > 0 && `In ${counted(best.runs, 'confirming run')}, ${figures.join('; ')}.`,
    extremeSentence(tuned, naming),
    ...gamesSentences(tuned, naming),
    runnerUpSentence(tuned, naming),
    unjudgedSentence(tuned, naming),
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

function settingsOf({ keys }: Tuned, { swept, scenario }: Candidate, naming: Naming): string {
  return `${naming.settings(keys, swept)} (scenario ${scenario})`;
}

function goalOf(target: Target, tolerance: number): string {
  const { kind, value, range } = target;
  if (range) return `, for a target of ${range.map((end) => givenFigure(kind, end)).join(' to ')}`;
  if (value === undefined) return '';
  return `, for a target of ${givenFigure(kind, value)}, give or take ${marginLabel(target, tolerance * scaleOf(target))}`;
}

function aimsAt({ targets }: Tuned, ...measures: readonly { name: string }[]): Target | undefined {
  return targets.find(({ measure }) => measures.some(({ name }) => name === measure));
}

/** A share of wins can be on target in a game that nobody would want, and that is no recommendation. */
function reachedSentences(tuned: Tuned, naming: Naming): string[] {
  const [best] = tuned.candidates;
  const settings = settingsOf(tuned, best, naming);
  const flaw = best.games && aimsAt(tuned, WIN_SHARE) && flawOf(tuned, best.games);
  return flaw
    ? [`The best setting found is on target, but most of its games are ${flaw}.`, `It has ${settings}.`]
    : [`Set ${settings}.`];
}

/** What a target asks for is no flaw. */
function flawOf(tuned: Tuned, { undecided, short, opening_turns }: Games): string | false {
  if ((undecided.value ?? 0) > 0.5 && !aimsAt(tuned, UNDECIDED_RATE)) return 'undecided';
  return (short.value ?? 0) > 0.5 && !aimsAt(tuned, TURNS_MEAN) && `over by turn ${opening_turns}`;
}

function missSentences(tuned: Tuned, naming: Naming): (string | false)[] {
  const { targets, tolerance, candidates, scenarios, is_sample, contenders, unjudged } = tuned;
  if (unjudged === scenarios) return ['No scenario can be judged.'];
  const [aim, ...others] = targets.filter(({ extreme }) => !extreme);
  const reaches =
    aim?.value !== undefined && others.length === 0
      ? `comes within ${marginLabel(aim, tolerance * scaleOf(aim))} of the target`
      : `reaches ${others.length > 0 ? 'all the targets' : 'the target'}`;
  const nearest =
    candidates[0].verdict !== 'rarely known' &&
    `The nearest found has ${settingsOf(tuned, candidates[0], naming)}.`;
  if (contenders > 0) {
    return [
      `Too few runs to say whether anything ${reaches}: ${counted(contenders, 'scenario')} still could.`,
      'Raise --runs, or widen the target.',
      nearest,
    ];
  }
  const nothing = `Nothing in the ${is_sample ? 'sample' : 'sweep'}${unjudged > 0 ? ' that can be judged' : ''}`;
  return [`${nothing} ${reaches}${is_sample ? ', though settings that were not sampled may' : ''}.`, nearest];
}

/** Being first among many is partly luck, so it says only what the others' intervals rule out. */
function extremeSentence(tuned: Tuned, naming: Naming): string | false {
  const { targets, tolerance, reached, scenarios, is_sample, contenders, unjudged } = tuned;
  const target = targets.find(({ extreme }) => extreme);
  if (!target || !reached || scenarios === 1) return false;
  const [most, more] = target.extreme === 'max' ? ['highest', 'higher'] : ['lowest', 'lower'];
  const found = `That is the ${most} value found for ${naming.figure(target)}${targets.length > 1 ? ' within the other targets' : ''}`;
  const { value } = tuned.candidates[0].estimates[targets.indexOf(target)];
  const margin = marginLabel(target, tolerance * scaleOf(target, value ?? 0));
  const scenario = is_sample ? 'sampled scenario' : 'scenario';
  return contenders > 0
    ? `${found}, but ${counted(contenders, `other ${scenario}`)} could be more than ${margin} ${more}.`
    : `${found}, and no other ${scenario}${unjudged > 0 ? ' that can be judged' : ''} is more than ${margin} ${more}.`;
}

function gamesSentences(tuned: Tuned, naming: Naming): (string | false)[] {
  const { targets, reached, candidates } = tuned;
  const [{ games, verdict }] = candidates;
  if (!games || verdict === 'rarely known') return [];
  const { median_turns, opening_turns, looping } = games;
  const [undecided, short] = [games.undecided.value ?? 0, games.short.value ?? 0];
  const ofWins = aimsAt(tuned, WIN_SHARE, WIN_RATE);
  const isChosen = candidates[1]?.verdict === 'reaches' && targets.every(({ extreme }) => !extreme);
  return [
    `Its median game lasts ${counted(median_turns, 'turn')}, and ${percent(undecided)} of its games are undecided.`,
    isChosen &&
      `Several settings reach the target, and those whose games end, and last over ${counted(opening_turns, 'turn')}, were preferred.`,
    ofWins !== undefined &&
      undecided >= NOTABLE_SHARE &&
      !aimsAt(tuned, UNDECIDED_RATE) &&
      `So ${naming.figure(ofWins)} says little of how the game goes${remedy(ofWins, 2 * looping > undecided)}`,
    reached &&
      short >= NOTABLE_SHARE &&
      !aimsAt(tuned, TURNS_MEAN) &&
      `${percent(short)} of its games are decided by turn ${opening_turns}. For longer ones, add a target for turns_mean.`,
  ];
}

/** A better game that may reach the target too. */
function runnerUpSentence(tuned: Tuned, naming: Naming): string | false {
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
    `Far more games are played out with ${settingsOf(tuned, other, naming)}, which is too near the target's edge to call. A wider target would take it.`
  );
}

function unjudgedSentence(tuned: Tuned, naming: Naming): string | false {
  const { targets, reached, scenarios, unjudged, unjudged_looping } = tuned;
  if (unjudged === 0 || (reached && targets.every(({ extreme }) => !extreme))) return false;
  const where = unjudged === scenarios ? 'In every scenario' : `In ${grouped(unjudged)} of the scenarios`;
  const share = aimsAt(tuned, WIN_SHARE);
  return share
    ? `${where} almost no game is decided, so there is no share of wins${remedy(share, unjudged_looping === unjudged)}`
    : `${where} almost no game has a value for ${listed(targets.map(naming.figure), 'or')}.`;
}

/** Ends a sentence on undecided games. */
function remedy({ species }: Target, doMostLoop: boolean): string {
  return doMostLoop
    ? `. Most of the undecided games repeat in an exact cycle, which more turns would never end: change the rules, or aim at ${species}.lead_rate.`
    : `: allow more turns, or aim at ${species}.lead_rate.`;
}
