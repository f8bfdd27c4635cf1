import { RANDOM } from '../games/own/players/names.js';
import { capitalised, isPlural } from '../input/words.js';
import type { SidePlayer } from '../studies/players.js';
import { type Sentence, someOf } from './study.js';

/**
 * Such as "Ants were played by mcts:50, which saw the whole position." It takes the `playersOf` any number of
 * scenarios, and says nothing of a game without choices.
 */
export function playersSentence(players: readonly SidePlayer[] = []): Sentence {
  if (players.length === 0) return false;
  const sides = new Set(players.flatMap(({ side, is_assumed }) => (is_assumed ? [] : side)));
  const told = players.filter(({ side }) => sides.has(side));
  if (told.length === 0) return 'All choices were made at random.';
  const sidesByPlayers = new Map<string, string[]>();
  for (const side of sides) {
    const names = someOf(namesOf(told.filter((each) => each.side === side)));
    sidesByPlayers.set(names, [...(sidesByPlayers.get(names) ?? []), side]);
  }
  const clauses = [...sidesByPlayers].map(([names, some], index) => {
    const verb = index > 0 ? '' : some.length > 1 || isPlural(some[0]) ? ' were played' : ' was played';
    return `${someOf(some)}${verb} by ${names}`;
  });
  const others = told.length < players.length ? '; any other side chose at random' : '';
  return `${capitalised(clauses.join(', and '))}${sightClause(told)}${others}.`;
}

function sightClause(players: readonly SidePlayer[]): string {
  const all = namesOf(players);
  const seers = namesOf(players.filter(({ saw_whole_position }) => saw_whole_position));
  if (seers.length === 0) return '';
  if (all.length === 1) return ', which saw the whole position';
  const blind = all.filter((name) => !seers.includes(name));
  const who =
    blind.length === 0
      ? 'each'
      : seers.length > 2 && blind.join() === RANDOM
        ? `all but ${RANDOM}`
        : someOf(seers);
  return `; ${who} saw the whole position`;
}

function namesOf(players: readonly SidePlayer[]): string[] {
  return [...new Set(players.map(({ player }) => player))];
}
