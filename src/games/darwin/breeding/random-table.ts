import type { Action } from '../instructions.js';
import type { Rng } from './rng.js';
import { type Act, mirrored, type StateTable, stepTo } from './state-table.js';

const HABIT_COUNTS = [1, 2, 2, 2, 2, 2, 2, 3, 3];
const CHANCE_OF_OTHER_HAND = 0.15;
const CHANCE_OF_ABOUT_TURN = { wall: 0.2, same: 0.5 };
const CHANCE_OF_NEW_HABIT = { empty: 0.2, wall: 0.3, same: 1, enemy: 1 };

/**
 * A table of a few habits. In each it walks, waits or spins, turns aside or about at an obstacle, and infects an enemy.
 * Of tables whose cells are drawn blindly, hardly any holds a plan that takes more than one turn.
 */
export function inventTable(rng: Rng): StateTable {
  const habits = rng.pick(HABIT_COUNTS);
  const table: StateTable = Array.from({ length: habits }, () => []);
  const hand = rng.pick(['left', 'right'] as const);
  const turn = (): Action => (rng.chance(CHANCE_OF_OTHER_HAND) ? mirrored(hand) : hand);

  for (let habit = 0; habit < habits; habit++) {
    const after = (ahead: keyof typeof CHANCE_OF_NEW_HABIT): number =>
      rng.chance(CHANCE_OF_NEW_HABIT[ahead]) ? rng.below(habits) : habit;
    const avoiding = (obstacle: 'wall' | 'same'): Act => {
      const [action, next] = [turn(), after(obstacle)];
      const isAbout = rng.chance(CHANCE_OF_ABOUT_TURN[obstacle]);
      return { action, next: isAbout ? table.push(stepTo(next, action)) - 1 : next };
    };
    const gait = rng.pick<Action>(['hop', 'hop', 'infect', 'infect', turn()]);
    table[habit] = [
      { action: gait, next: after('empty') },
      avoiding('wall'),
      avoiding('same'),
      { action: 'infect', next: after('enemy') },
    ];
  }
  return table;
}
