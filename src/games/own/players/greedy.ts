import { NOBODY } from '../../../stats/outcomes.js';
import { bestOf, type Decision, type Player } from './player.js';

/** Takes the option that is best at the end of this turn. Ties are at random. */
export class Greedy implements Player {
  choose(decision: Decision): number {
    const { side, options, chance } = decision;
    const worth = options.map((_, index) => {
      const copy = decision.tryOption(index, true);
      const winner = decision.winnerOf(copy);
      if (winner === NOBODY) return decision.scoreOf(copy, side) ?? 0;
      return winner === side ? Infinity : -Infinity;
    });
    return bestOf(worth, chance);
  }
}
