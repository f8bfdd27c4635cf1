import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { facingOf, rowAndColumnOf, speciesOf } from '../../src/games/board.js';
import { replayRun, trace } from '../../src/jobs/replay.js';
import { runExperiment } from '../../src/jobs/run.js';
import { tournament } from '../../src/jobs/tournament.js';
import { evolve } from '../../src/jobs/tune-levels-evolve.js';
import { formicary } from '../support/cli.js';
import { ROOT, scratch, text } from '../support/files.js';

const WALKER = `Walker
# Counts from 1, and has a name line.
ifenemy 4   # attack
hop

go 1
infect
go 1
`;

const CORRIDOR = {
  'corridor.yaml': 'game: darwin\nturns: 5\nspecies: { walker: walker.txt }\nboard: { files: case.txt }\n',
  'case.txt': '1\n1 4\n2\nw 0 0 e\nt 0 3 s\n5 1\n',
  'walker.txt': WALKER,
};

describe('replay --trace', () => {
  test("quotes the author's own lines, and names who infected the creature", async () => {
    const at = scratch(CORRIDOR);
    await runExperiment(at('corridor.yaml'), { out: at('out'), workers: 1 });
    const traced = async (square) => (await formicary(['replay', at('out'), 1, '--trace', square])).stdout;
    expect(await traced('0,3')).toMatchInlineSnapshot(`
      "The creature at 0,3 starts as trap, facing south.
      For trap, the instructions are numbered from 0.
      For walker, [N] is line N of walker.txt.

      turn  species  square  facing  ahead  action  lines run
         1  trap        0,3  south   wall   left    0: if_enemy 3 → 1: left
         2  trap        0,3  east    wall   left    2: go 0 → 0: if_enemy 3 → 1: left
      In turn 3 it is infected by walker, from 0,2.
         3  walker      0,3  north   wall   hop     [3] ifenemy 4 → [4] hop

      After 3 turns the game ends, with the creature as walker.
      "
    `);
    expect(await traced('0,0')).toMatchInlineSnapshot(`
      "The creature at 0,0 starts as walker, facing east.
      For walker, [N] is line N of walker.txt.

      turn  species  square  facing  ahead         action  lines run
         1  walker      0,0  east    empty         hop     [3] ifenemy 4 → [4] hop
         2  walker      0,1  east    empty         hop     [6] go 1 → [3] ifenemy 4 → [4] hop
         3  walker      0,2  east    enemy (trap)  infect  [6] go 1 → [3] ifenemy 4 → [7] infect

      After 3 turns the game ends, with the creature as walker.
      "
    `);
  });

  test('follows a file whose comments have changed, without another hash', async () => {
    const at = scratch(CORRIDOR);
    const options = { out: at('out'), workers: 1 };
    const { manifest } = await runExperiment(at('corridor.yaml'), options);
    writeFileSync(at('walker.txt'), 'top: if_enemy attack\nhop\ngo top\nattack:\ninfect\ngo top\n');
    expect((await runExperiment(at('corridor.yaml'), options)).manifest.hash).toBe(manifest.hash);
    const { events } = await trace(at('out'), 1, { row: 0, column: 0 });
    expect(events[2].lines).toEqual([
      { line: 3, text: 'go top' },
      { line: 1, text: 'top: if_enemy attack' },
      { line: 5, text: 'infect' },
    ]);
  });

  test("quotes a tournament's entrants, and the programs of evolve, from their own files", async () => {
    const at = scratch({ 'ann/walker.txt': WALKER, 'bob/walker.txt': `# Ann's, copied.\n${WALKER}` });
    const options = { rows: 1, columns: 2, population: 1, turns: 1, workers: 1 };
    const firstLines = async (folder, scenario) => {
      const traces = await Promise.all(
        [0, 1].map((column) => trace(folder, 1, { scenario, row: 0, column })),
      );
      const own = ({ species, files, events }) => {
        const turn = events.find((each) => each.event === 'turn' && each.species === species);
        return `${species} ${files[species]}:${turn?.lines[0].line}`;
      };
      return traces.map(own).sort();
    };
    await tournament([at('ann'), at('bob')], { ...options, runs: 1, out: at('class') });
    expect(await firstLines(at('class'))).toEqual(['ann/walker walker.txt:3', 'bob/walker walker.txt:4']);
    await evolve([at('bob')], { ...options, start: at('ann/walker.txt'), games: 100, out: at('bred') });
    expect(await firstLines(at('bred'), 1)).toEqual(['best best.txt:1', 'walker walker.txt:4']);
    expect(await firstLines(at('bred'), 2)).toEqual(['start walker.txt:3', 'walker walker.txt:4']);
  });

  test('finds every creature where the fast engines have it, turn after turn', async () => {
    const settings =
      'game: darwin\nturns: 40\nboard: { rows: 6, columns: 6, population: { rover: 5, trap: 4, hunter: 5 } }';
    const at = scratch({
      'crowd.yaml': `${settings}\nspecies: { hunter: hunter.txt }\n`,
      'hunter.txt': text(ROOT, 'experiments/species/hunter.txt'),
    });
    const { scenario, replay } = await replayRun(at('crowd.yaml'), 1);
    const starts = Array.from(replay.board.creatures, (creature) => rowAndColumnOf(creature, replay.board));
    const traces = await Promise.all(starts.map((start) => trace(at('crowd.yaml'), 1, start)));
    expect(traces.flatMap(({ events }) => events).some(({ event }) => event === 'infected')).toBe(true);
    const simulation = scenario.game.viewer.openSimulation(scenario, replay.board);
    simulation.start(replay);
    for (let turn = 1; turn <= replay.turns; turn++, simulation.advance(1)) {
      const expected = Array.from(simulation.snapshot().creatures, (creature) => {
        const { row, column } = rowAndColumnOf(creature, replay.board);
        return [row, column, 'nesw'[facingOf(creature)], scenario.species[speciesOf(creature)].name].join();
      });
      const found = traces.map((own) => {
        const { row, column, facing } = own.events.find(
          (each) => each.turn === turn && each.event === 'turn',
        );
        const { species } = own.events.findLast((each) => each.turn < turn) ?? own;
        return [row, column, facing[0], species].join();
      });
      expect(found.sort()).toEqual(expected.sort());
    }
  });

  test('numbers the instructions from 0 in a folder of format 1', async () => {
    const folder = join(ROOT, 'test/fixtures/format-1/tournament');
    const { board } = (await replayRun(folder, 1, { scenario: 1 })).replay;
    const { events, files } = await trace(folder, 1, {
      scenario: 1,
      ...rowAndColumnOf(board.creatures[0], board),
    });
    expect(files).toEqual({});
    expect(events.find(({ lines }) => lines).lines[0]).toEqual({
      line: null,
      text: expect.stringMatching(/^0: /),
    });
  });

  test('refuses an empty square, and a game without programs', async () => {
    const at = scratch(CORRIDOR);
    await expect(trace(at('corridor.yaml'), 1, { row: 0, column: 1 })).rejects.toMatchObject({
      message: 'no creature starts at row 0, column 1',
      hint: expect.stringContaining('walker starts at 0,0'),
    });
    await expect(trace(at('corridor.yaml'), 1, { row: 1, column: 0 })).rejects.toThrow('off the 1×4 board');
    await expect(trace(join(ROOT, 'results/example'), 1, { row: 0, column: 0 })).rejects.toThrow(
      'run no programs',
    );
  });
});
