import { type BySquare, type CreatureOf, defineGame, type WorldOf } from 'formicary';

// Each side recruits a few units, which march on the enemy and fight by themselves. The last army standing wins.
const UNITS = {
  archer: { hp: 4, damage: 2, range: 3, steps: 1 },
  knight: { hp: 6, damage: 3, range: 1, steps: 2 },
  pikeman: { hp: 10, damage: 2, range: 1, steps: 1 },
};
const KINDS = ['archer', 'knight', 'pikeman'] as const;
const SIDES = ['blue', 'red'] as const;

const game = defineGame({
  title: 'Tactics',
  species: SIDES,
  rules: { army: 4, hit_chance: 0.75, pike_bonus: 3 },
  defaults: { rows: 7, columns: 13, turns: 60 },
  traits: { kind: 'archer', hp: 0 },
  terrain: { '#': 'rock' },
  label: (unit) => unit.kind,
  maps: ['deaths'],

  playTurn(world) {
    if (world.turn <= world.rules.army) {
      const recruits = world.chooseTogether({ blue: KINDS, red: KINDS }, 'recruit');
      for (const side of SIDES) {
        const kind = recruits[side];
        Object.assign(world.add(side, campOf(world, side)), { kind, hp: UNITS[kind].hp });
      }
    }
    for (const side of world.chance(0.5) ? SIDES : [...SIDES].reverse()) {
      const enemies = world.all(enemyOf(side)).map(({ square }) => square);
      const toEnemy = world.distances(enemies, (square) => !world.layers.rock[square]);
      world.each(side, (unit) => act(world, unit, toEnemy));
    }
  },

  winner(world) {
    const standing = SIDES.filter((side) => world.count(side) > 0);
    return world.turn >= world.rules.army && standing.length === 1 ? standing[0] : undefined;
  },
  score: (world, side) => strength(world, side) - strength(world, enemyOf(side)),
});

export default game;

type World = WorldOf<typeof game>;
type Unit = CreatureOf<typeof game>;
type Side = Unit['species'];

function enemyOf(side: Side): Side {
  return side === 'blue' ? 'red' : 'blue';
}

function campOf({ rows, columns }: World, side: Side): number {
  return Math.floor(rows / 2) * columns + (side === 'blue' ? 0 : columns - 1);
}

function strength(world: World, side: Side): number {
  return world.all(side).reduce((sum, unit) => sum + 5 + unit.hp, 0);
}

/** It attacks the weakest enemy in range. With none, it steps towards the nearest. */
function act(world: World, unit: Unit, toEnemy: BySquare): void {
  const { damage, range, steps } = UNITS[unit.kind as keyof typeof UNITS];
  for (let left = steps; left > 0; left--) {
    const inRange = world
      .all(enemyOf(unit.species))
      .filter(({ square }) => world.distance(unit.square, square) <= range);
    const [target] = inRange.sort((a, b) => a.hp - b.hp);
    if (target) {
      const bonus = unit.kind === 'pikeman' && target.kind === 'knight' ? world.rules.pike_bonus : 0;
      if (world.chance(world.rules.hit_chance)) wound(world, target, damage + bonus);
      return;
    }
    const ways = world
      .beside(unit.square)
      .filter((to) => toEnemy[to] < toEnemy[unit.square] && !world.at(to));
    if (ways.length > 0) world.move(unit, world.pick(ways));
  }
}

function wound(world: World, unit: Unit, damage: number): void {
  unit.hp -= damage;
  if (unit.hp > 0) return;
  world.mark('deaths', unit.square);
  world.remove(unit);
}
