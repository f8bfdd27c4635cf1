import { type CreatureOf, defineGame, EAST, NORTH, SOUTH, WEST, type WorldOf } from 'formicary';

// Army of Ants, to copy and change. It plays as the built-in game does until an experiment
// adds walls (`board.terrain`), joins the edges (`board.wrap`) or shortens `rules.sight`.
const game = defineGame({
  title: 'Army of Ants, with walls',
  species: ['ants', 'beetles'],
  rules: { ant_breed_every: 3, beetle_breed_every: 8, beetle_starve_after: 5, sight: 2000 },
  defaults: { rows: 10, columns: 10, turns: 1000 },
  traits: { hunger: 0 },
  terrain: { '#': 'wall' },
  maps: ['deaths'], // where ants are eaten

  playTurn(world) {
    const { rules, turn } = world;
    const phase = (species: Species, act: (world: World, creature: Creature) => void): void =>
      world.each(species, (creature) => act(world, creature), 'columns');
    phase('beetles', hunt);
    phase('ants', flee);
    phase('beetles', starve);
    if (turn % rules.ant_breed_every === 0) phase('ants', breed);
    if (turn % rules.beetle_breed_every === 0) phase('beetles', breed);
  },
});

export default game;

type World = WorldOf<typeof game>;
type Creature = CreatureOf<typeof game>;
type Species = Creature['species'];

/** One way to go: its squares as far as a wall or the edge, and the distance to the first enemy in sight. */
type Way = { direction: number; squares: number[]; distance: number };

function hunt(world: World, beetle: Creature): void {
  const ways = look(world, beetle, 'ants');
  const prey = nearest(ways);
  const crowd = ({ squares, distance }: Way): number =>
    world.around(squares[distance - 1] as number).filter((square) => world.at(square, 'ants')).length;
  const [to] = (prey.length > 0 ? best(prey, crowd) : best(ways, (way) => way.squares.length)).squares;
  beetle.hunger++;
  if (to === undefined || world.at(to, 'beetles')) return;
  const ant = world.at(to, 'ants');
  if (ant) {
    world.remove(ant);
    world.mark('deaths', to);
    beetle.hunger = 0;
  }
  world.move(beetle, to);
}

function flee(world: World, ant: Creature): void {
  const ways = look(world, ant, 'beetles');
  const [threat, another] = nearest(ways);
  if (!threat) return;
  const away = another ? best(ways, (way) => way.distance) : ways[(threat.direction + 2) % 4];
  const to = away?.squares[0];
  if (to !== undefined && !world.at(to)) world.move(ant, to);
}

function starve(world: World, beetle: Creature): void {
  if (beetle.hunger >= world.rules.beetle_starve_after) world.remove(beetle);
}

function breed(world: World, parent: Creature): void {
  const nest = world.beside(parent.square).find((square) => !world.layers.wall[square] && !world.at(square));
  if (nest !== undefined) world.add(parent.species, nest);
}

function look(world: World, { square: from }: Creature, enemy: Species): Way[] {
  return [NORTH, EAST, SOUTH, WEST].map((direction) => {
    const squares: number[] = [];
    let next = world.step(from, direction);
    while (next !== undefined && next !== from && !world.layers.wall[next]) {
      squares.push(next);
      next = world.step(next, direction);
    }
    const index = squares.findIndex((square, index) => index < world.rules.sight && world.at(square, enemy));
    return { direction, squares, distance: index < 0 ? Infinity : index + 1 };
  });
}

function nearest(ways: Way[]): Way[] {
  const { distance } = best(ways, (way) => -way.distance);
  return ways.filter((way) => way.distance === distance && distance < Infinity);
}

/** Of equals, the first. */
function best(ways: Way[], score: (way: Way) => number): Way {
  return ways.reduce((chosen, way) => (score(way) > score(chosen) ? way : chosen));
}
