import { type CreatureOf, defineGame, type WorldOf } from 'formicary';

// Army of Ants with a player, who marches the whole colony one way each turn. The beetles are the course's novices.
const WAYS = ['north', 'east', 'south', 'west'] as const;

const game = defineGame({
  title: 'Army of Ants, with a player',
  species: ['ants', 'beetles'],
  rules: { ant_breed_every: 3, beetle_breed_every: 8, beetle_starve_after: 5, hold_out: 40 },
  defaults: { rows: 10, columns: 10, turns: 100 },
  traits: { hunger: 0 },

  playTurn(world) {
    const { rules, turn } = world;
    world.each('beetles', (beetle) => hunt(world, beetle), 'columns');

    const order = world.choose('ants', [...WAYS, 'stay'], 'march');
    if (order !== 'stay') march(world, WAYS.indexOf(order));

    for (const beetle of world.all('beetles'))
      if (beetle.hunger >= rules.beetle_starve_after) world.remove(beetle);
    if (turn % rules.ant_breed_every === 0) world.each('ants', (ant) => breed(world, ant), 'columns');
    if (turn % rules.beetle_breed_every === 0)
      world.each('beetles', (beetle) => breed(world, beetle), 'columns');
  },

  // The colony wins by outlasting the beetles, or by holding out long enough.
  winner(world) {
    if (world.count('ants') === 0) return 'beetles';
    return world.count('beetles') === 0 || world.turn >= world.rules.hold_out ? 'ants' : undefined;
  },
  // What the players who look ahead go by, until a game is won.
  score: (world, side) => (side === 'ants' ? 1 : -1) * (world.count('ants') - 5 * world.count('beetles')),
  lookAhead: 6,
});

export default game;

type World = WorldOf<typeof game>;
type Creature = CreatureOf<typeof game>;

/** Those in front go first, so that the others can follow. */
function march(world: World, direction: number): void {
  const isForward = direction === 1 || direction === 2;
  const ants = world.all('ants').sort((a, b) => (isForward ? b.square - a.square : a.square - b.square));
  for (const ant of ants) {
    const to = world.step(ant.square, direction);
    if (to !== undefined && !world.at(to)) world.move(ant, to);
  }
}

/** Towards the nearest ant in its row or column, the one in the largest crowd. With none, towards the farthest edge. */
function hunt(world: World, beetle: Creature): void {
  let [to, best]: [number | undefined, number] = [undefined, -Infinity];
  for (let direction = 0; direction < 4; direction++) {
    const first = world.step(beetle.square, direction);
    let [square, distance] = [first, 1];
    for (; square !== undefined && !world.at(square, 'ants'); distance++)
      square = world.step(square, direction);
    const crowd =
      square === undefined ? 0 : world.around(square).filter((near) => world.at(near, 'ants')).length;
    const appeal = square === undefined ? distance - 1e6 : crowd - 10 * distance;
    if (appeal > best) [to, best] = [first, appeal];
  }
  beetle.hunger++;
  if (to === undefined || world.at(to, 'beetles')) return;
  const ant = world.at(to, 'ants');
  if (ant) {
    world.remove(ant);
    beetle.hunger = 0;
  }
  world.move(beetle, to);
}

function breed(world: World, parent: Creature): void {
  const nest = world.beside(parent.square).find((square) => !world.at(square));
  if (nest !== undefined) world.add(parent.species, nest);
}
