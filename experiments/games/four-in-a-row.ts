import { defineGame, type WorldOf } from 'formicary';

// Red and yellow drop discs into columns, and red starts. Without gravity, on 3×3 with a line of 3, it is noughts and crosses.
const game = defineGame({
  title: 'Four in a row',
  species: ['red', 'yellow'],
  rules: { line: 4, gravity: true },
  defaults: { rows: 6, columns: 7, turns: 1000 },
  setup: () => ({ winner: null as 'red' | 'yellow' | null }),

  playTurn(world) {
    const { rules, rows, columns } = world;
    const side = world.turn % 2 === 1 ? 'red' : 'yellow';
    const free: number[] = [];
    for (let square = 0; square < (rules.gravity ? columns : rows * columns); square++) {
      if (!world.at(square)) free.push(square);
    }
    let square = world.choose(side, free);
    while (rules.gravity && square + columns < rows * columns && !world.at(square + columns))
      square += columns;
    world.add(side, square);
    if (longestLine(world, side, square) >= rules.line) world.state.winner = side;
    if (world.turn === rows * columns) world.end();
  },

  winner: (world) => world.state.winner,
});

export default game;

type World = WorldOf<typeof game>;

function longestLine(world: World, side: 'red' | 'yellow', square: number): number {
  const discs = (down: number, right: number): number => {
    let [row, column, count] = [world.row(square) + down, world.column(square) + right, 0];
    for (
      ;
      row >= 0 && row < world.rows && column >= 0 && column < world.columns;
      row += down, column += right
    ) {
      if (!world.at(row * world.columns + column, side)) break;
      count++;
    }
    return count;
  };
  const line = (down: number, right: number): number => 1 + discs(down, right) + discs(-down, -right);
  return Math.max(line(0, 1), line(1, 0), line(1, 1), line(1, -1));
}
