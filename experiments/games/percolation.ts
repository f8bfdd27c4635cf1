import { defineGame } from 'formicary';

// Site percolation, as a forest fire. The top row is lit, and each turn the fire spreads to the trees beside it.
export default defineGame({
  title: 'Percolation',
  rules: { density: 0.6 },
  defaults: { rows: 50, columns: 50, turns: 2500 },
  terrain: ['tree'],
  layers: { burnt: 0 },
  maps: ['burnt'],

  setup({ layers, rules, rows, columns }) {
    const front: number[] = [];
    for (let square = 0; square < rows * columns; square++) {
      layers.tree[square] = Number(Math.random() < rules.density);
      if (square < columns && layers.tree[square]) front.push(square);
    }
    return { front, spans: false };
  },

  playTurn(world) {
    const { layers, state } = world;
    const next = new Set<number>();
    for (const square of state.front) {
      layers.tree[square] = 0;
      layers.burnt[square] = 1;
      world.mark('burnt', square);
      if (world.row(square) === world.rows - 1) state.spans = true;
      for (const near of world.beside(square)) next.add(near);
    }
    state.front = [...next].filter((square) => layers.tree[square]);
    if (state.front.length === 0) world.end();
  },

  series: { burning: (world) => world.state.front.length },
  measures: { spans: (world) => world.state.spans },
});
