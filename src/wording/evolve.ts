import { counted, grouped } from '../input/words.js';
import type { Evolved } from '../studies/evolve/evolve.js';
import type { Matchup } from '../studies/evolve/holdout-test.js';
import { BEST_FILE } from '../studies/evolve/plan.js';
import { changeWithInterval, roundChange, roundly, withInterval } from './numbers.js';
import { type Sentence, someOf, type Wording, wording } from './study.js';
import { duelCaveat, skippedSentence } from './tournament.js';

export function evolveWording(result: Evolved): Wording {
  const { score, lines, opponents, conditions, games, generations, skipped, verdict } = result;
  const unbeaten = byDifficulty(result).filter((matchup) => matchup.score.low <= 0.5);
  const isWanting = unbeaten.length > 0 || (verdict !== undefined && verdict !== 'better');
  const alone = unbeaten.length > 0 && unbeaten.length < opponents.length;
  const overall = opponents.length > 1 ? ` Over all its opponents it scores ${roundly('rate', score)}.` : '';
  return wording(
    [
      verdictSentence(result),
      opponentsSentence(result, unbeaten),
      isWanting &&
        `Try more --games or --lines${alone ? `, or breed against ${someOf(namesOf(unbeaten))} alone` : ''}.`,
      skippedSentence(skipped),
      duelCaveat(conditions),
    ],
    [
      `The program has ${counted(lines, 'line')}, bred in ${counted(generations.length - 1, 'generation')} and ${counted(games, 'game')}, with seed ${conditions.seed}.${overall}`,
      `Each score is from ${grouped(conditions.runs)} boards that the search never saw, played from both sides.`,
    ],
  );
}

function verdictSentence({ verdict, gain, score, start_score }: Evolved): Sentence {
  if (!verdict || !gain || !start_score) return false;
  const { from, to, amount } = roundChange(
    { kind: 'rate', a: start_score.value, b: score.value, difference: gain },
    'point',
  );
  const change = `${to} to your ${from}, a ${gain.value < 0 ? 'loss' : 'gain'} of ${amount}`;
  return {
    better: `${BEST_FILE} is better than your species: it scores ${change}.`,
    worse: `Keep your species: ${BEST_FILE} scores ${change}.`,
    unclear: `${BEST_FILE} may be no better than your species, or worse: it scores ${change}.`,
    unchanged: `Nothing better was found, so ${BEST_FILE} is your species, tidied.`,
  }[verdict];
}

/** That it beats them all needs no allowance for their number, as a claim about some of them would. */
function opponentsSentence(result: Evolved, unbeaten: readonly Matchup[]): string {
  const { opponents, verdict } = result;
  const [hardest] = byDifficulty(result);
  const subject = verdict === 'better' ? 'It' : BEST_FILE;
  const told = unbeaten.length > 0 ? unbeaten : opponents;
  const lowest = roundly('rate', (unbeaten[0] ?? hardest).score);
  const score =
    told.length === 1
      ? `, with a score of ${lowest}`
      : `; its lowest score is ${lowest}, against ${(unbeaten[0] ?? hardest).opponent}`;
  if (unbeaten.length === 0) return `${subject} beats ${someOf(namesOf(told))}${score}.`;
  const clearly = unbeaten.some((matchup) => matchup.score.value > 0.5) ? ' clearly' : '';
  return `${subject} did not${clearly} beat ${someOf(namesOf(told), 'or')}${score}.`;
}

function namesOf(matchups: readonly Matchup[]): string[] {
  return matchups.map(({ opponent }) => opponent);
}

/** The hardest opponent first. */
export function byDifficulty({ opponents }: Evolved): Matchup[] {
  return opponents.toSorted((a, b) => a.score.value - b.score.value);
}

/** With its heading. */
export function opponentsTable(result: Evolved): string[][] {
  return [
    ['opponent', 'score', ...(result.gain ? ["start's score", 'gain in points'] : [])],
    ...byDifficulty(result).map(({ opponent, score, start_score, gain }) => [
      opponent,
      withInterval('rate', score),
      ...(start_score && gain ? [withInterval('rate', start_score), changeWithInterval('rate', gain)] : []),
    ]),
  ];
}
