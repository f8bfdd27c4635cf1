import type { GamesToWatch, Pairing } from './scoreboard.js';

/** The most that games to watch may add to a job, since their players have to think again. */
const SHARE_OF_GAMES = 1 / 4;

/** A run of a pairing. */
export interface Duel {
  readonly scenario: number;
  readonly run: number;
}

/** For a pairing as one entrant sees it. Where it names no game, that is run 1. */
export function runsToWatch({
  typical_run,
  win_run,
  loss_run,
}: GamesToWatch): Record<'typical' | 'best' | 'worst', number> {
  const typical = typical_run || 1;
  return { typical, best: win_run || typical, worst: loss_run || typical };
}

/** A game of each entrant's worst matchup. `matchups` has each entrant's, the best first. */
export function foremostGames(matchups: readonly (readonly Pairing[])[]): Duel[] {
  const games = matchups.map((own) => gameOf(own[own.length - 1], 'worst'));
  return [...new Map(games.map((game) => [keyOf(game), game])).values()];
}

/**
 * All the games that are worth capturing, each once, for as long as there is room: the foremost, one of each entrant's best
 * matchup, and then one of every other pairing, from each entrant's second worst upwards.
 */
export function* gamesToCapture(matchups: readonly (readonly Pairing[])[]): Generator<Duel> {
  const listed = [...foremostGames(matchups), ...matchups.map((own) => gameOf(own[0], 'best'))];
  yield* new Map(listed.map((game) => [keyOf(game), game])).values();
  const shown = new Set(listed.map(({ scenario }) => scenario));
  for (let place = matchups[0].length - 2; place > 0; place--) {
    for (const own of matchups) {
      if (shown.has(own[place].scenario)) continue;
      shown.add(own[place].scenario);
      yield gameOf(own[place], 'typical');
    }
  }
}

/** As many of those as can be afforded. Pairings differ widely in cost, so each has a share of its own. */
export function gamesToStore(
  matchups: readonly (readonly Pairing[])[],
  gamesEach: number,
  most: number,
): Duel[] {
  const pairings = (matchups.length * (matchups.length - 1)) / 2;
  const affordable = Math.min(Math.ceil(SHARE_OF_GAMES * gamesEach * pairings), most);
  const chosen: Duel[] = [];
  for (const game of gamesToCapture(matchups)) {
    const ofItsPairing = chosen.filter(({ scenario }) => scenario === game.scenario);
    if (ofItsPairing.length < SHARE_OF_GAMES * gamesEach) chosen.push(game);
    if (chosen.length === affordable) break;
  }
  return chosen;
}

function gameOf(matchup: Pairing, which: keyof ReturnType<typeof runsToWatch>): Duel {
  return { scenario: matchup.scenario, run: runsToWatch(matchup)[which] };
}

function keyOf({ scenario, run }: Duel): string {
  return `${scenario} ${run}`;
}
