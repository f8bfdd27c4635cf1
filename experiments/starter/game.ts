import { defineGame, EAST, NORTH, SOUTH, WEST, type WorldOf } from 'formicary';

// A squirrel must gather its nuts before a fox catches it.
const DIRECTIONS = { north: NORTH, east: EAST, south: SOUTH, west: WEST } as const;

const game = defineGame({
  title: 'Squirrel and foxes',
  species: ['squirrel', 'foxes'],
  // An experiment can set and sweep these.
  rules: { goal: 4, chase: 0.3 },
  defaults: { rows: 9, columns: 9, turns: 60 },
  terrain: { o: 'nut' },

  // What this returns is `world.state`.
  setup: (world) => ({ squirrel: world.add('squirrel', 0), gathered: 0 }),

  playTurn(world) {
    const { state, layers, rules } = world;
    const { squirrel } = state;

    // The experiment says who answers: `random`, `greedy`, `mcts:100`, or a player of your own.
    const way = world.choose('squirrel', ['north', 'east', 'south', 'west'], 'move');
    world.move(squirrel, world.step(squirrel.square, DIRECTIONS[way]) ?? squirrel.square);
    if (layers.nut[squirrel.square]) {
      layers.nut[squirrel.square] = 0;
      state.gathered++;
    }

    world.each('foxes', (fox) => {
      if (fox.square === squirrel.square) return;
      const away = (square: number) => world.distance(square, squirrel.square);
      const steps = world.beside(fox.square);
      const closer = steps.filter((square) => away(square) < away(fox.square));
      world.move(fox, world.pick(world.chance(rules.chase) ? closer : steps));
    });
  },

  winner(world) {
    if (world.at(world.state.squirrel.square, 'foxes')) return 'foxes';
    return world.state.gathered >= world.rules.goal ? 'squirrel' : undefined;
  },

  // What `greedy` and `mcts` go by, until the game is won.
  score: (world) => 100 * world.state.gathered - stepsToNut(world),
  lookAhead: 5,

  // A measure is taken at the end of a run, and a series after every turn.
  measures: { close_call: (world) => world.state.gathered === world.rules.goal - 1 },
  series: { nuts: (world) => world.state.gathered },
});

export default game;

function stepsToNut(world: WorldOf<typeof game>): number {
  let steps = world.rows + world.columns;
  world.layers.nut.forEach((isNut, square) => {
    if (isNut) steps = Math.min(steps, world.distance(world.state.squirrel.square, square));
  });
  return steps;
}
