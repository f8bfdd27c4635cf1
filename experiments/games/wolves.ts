import { type CreatureOf, defineGame, type WorldOf } from 'formicary';

// Sheep eat grass, wolves eat sheep, and every step costs energy.
const game = defineGame({
  title: 'Wolves, sheep and grass',
  species: ['sheep', 'wolves'],
  rules: { regrowth: 20, sheep_gain: 5, wolf_gain: 13, sheep_breed: 0.2, wolf_breed: 0.1 },
  defaults: { rows: 25, columns: 25, turns: 100, until: 'last_turn' },
  traits: { energy: 0 },
  layers: { ripe: 0 }, // the turn from which a square's grass can be eaten

  setup(world) {
    const { rules, layers } = world;
    for (const sheep of world.all('sheep')) sheep.energy = 1 + world.below(2 * rules.sheep_gain);
    for (const wolf of world.all('wolves')) wolf.energy = 1 + world.below(2 * rules.wolf_gain);
    for (let square = 0; square < layers.ripe.length; square++) {
      if (world.chance(0.5)) layers.ripe[square] = 1 + world.below(rules.regrowth);
    }
  },

  playTurn(world) {
    const { rules, layers, turn } = world;

    world.each('sheep', (sheep) => {
      world.move(sheep, world.pick(world.around(sheep.square)));
      const isRipe = layers.ripe[sheep.square] <= turn;
      if (isRipe) layers.ripe[sheep.square] = turn + rules.regrowth;
      live(world, sheep, isRipe ? rules.sheep_gain : 0, rules.sheep_breed);
    });

    world.each('wolves', (wolf) => {
      world.move(wolf, world.pick(world.around(wolf.square)));
      const prey = world.at(wolf.square, 'sheep');
      if (prey) world.remove(prey);
      live(world, wolf, prey ? rules.wolf_gain : 0, rules.wolf_breed);
    });
  },

  measures: {
    coexist: (world) => world.count('sheep') > 0 && world.count('wolves') > 0,
  },
  headline: 'coexist',
  shading: { grass: (world, square) => world.layers.ripe[square] <= world.turn },
});

/** The animal pays for its step, and then starves or may breed. */
function live(world: WorldOf<typeof game>, animal: CreatureOf<typeof game>, meal: number, breed: number) {
  animal.energy += meal - 1;
  if (animal.energy < 0) world.remove(animal);
  else if (world.chance(breed)) {
    animal.energy /= 2;
    world.add(animal.species, animal.square).energy = animal.energy;
  }
}

export default game;
