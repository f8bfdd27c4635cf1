import type { Pairing, Standing } from './scoreboard.js';

/** Every entrant's matchups, in the order of the standings. */
export function matchupsByRank(standings: readonly Standing[], pairings: readonly Pairing[]): Pairing[][] {
  const own = new Map(standings.map(({ species }): [string, Pairing[]] => [species, []]));
  for (const pairing of pairings) {
    own.get(pairing.species)?.push(pairing);
    own.get(pairing.opponent)?.push(pairing);
  }
  return [...own].map(([species, its]) => matchupsOf(species, its));
}

/** An entrant's pairings, each told from its side, the best first. */
export function matchupsOf(species: string, pairings: readonly Pairing[]): Pairing[] {
  return pairings
    .filter((pairing) => pairing.species === species || pairing.opponent === species)
    .map((pairing) => (pairing.species === species ? pairing : fromOtherSide(pairing)))
    .sort((a, b) => b.wins - b.losses - (a.wins - a.losses));
}

function fromOtherSide(pairing: Pairing): Pairing {
  const { species, opponent, wins, losses, score, win_run, loss_run } = pairing;
  return {
    ...pairing,
    species: opponent,
    opponent: species,
    wins: losses,
    losses: wins,
    score: { value: 1 - score.value, low: 1 - score.high, high: 1 - score.low },
    win_run: loss_run,
    loss_run: win_run,
  };
}
