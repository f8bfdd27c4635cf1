import { type CreatureOf, defineGame, type WorldOf } from 'formicary';

// Schelling's model of segregation. Whoever has too few neighbours of their own kind moves to any empty square.
const game = defineGame({
  title: "Schelling's segregation",
  species: ['blues', 'reds'],
  rules: { wanted: 0.3 },
  defaults: { rows: 50, columns: 50, turns: 200 },

  setup: (world) => ({
    empty: [...Array(world.rows * world.columns).keys()].filter((square) => !world.at(square)),
  }),

  playTurn(world) {
    const { empty } = world.state;
    let moves = 0;
    world.each(['blues', 'reds'], (one) => {
      const { same, all } = neighboursOf(world, one);
      if (same >= world.rules.wanted * all) return;
      const [index, from] = [world.below(empty.length), one.square];
      world.move(one, empty[index] ?? from);
      empty[index] = from;
      moves++;
    });
    if (moves === 0) world.end();
  },

  series: { alike: (world): number => shareAlike(world) },
  measures: { alike: (world): number => shareAlike(world) },
  headline: 'alike',
});

export default game;

type World = WorldOf<typeof game>;

function neighboursOf(world: World, { square, species }: CreatureOf<typeof game>) {
  let [same, all] = [0, 0];
  for (const near of world.around(square)) {
    const other = world.at(near);
    if (other) all++;
    if (other?.species === species) same++;
  }
  return { same, all };
}

/** Of all pairs of neighbours. */
function shareAlike(world: World): number {
  let [same, all] = [0, 0];
  for (const one of world.all()) {
    const around = neighboursOf(world, one);
    same += around.same;
    all += around.all;
  }
  return same / all;
}
