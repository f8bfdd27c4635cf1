import { inspect } from 'node:util';
import type { Scenario } from '../experiment/scenario.js';
import { entrantsIn } from '../experiment/seating.js';
import { withCharacters } from '../games/own/board-file.js';
import { describeChoice } from '../games/own/frame-text.js';
import { messageOf } from '../input/input-error.js';
import { visible } from '../input/words.js';
import { headingOf, plainFrame, plainFrames, type ReplayCreature, showTurns } from '../jobs/frames.js';
import type { FoundRun } from '../jobs/replay.js';
import type { Shown, ShownFrame, View } from '../runner/replay-run.js';
import { note, printAll, warn, writeInOrder } from './output.js';
import { columnsOf, wrapped } from './screen.js';
import { tableWithin } from './table.js';

const WHOLE = {
  depth: null,
  maxArrayLength: null,
  maxStringLength: null,
  breakLength: Math.min(columnsOf() - 10, 100),
};
const INDENT = '  ';
const DIGITS_IN_A_LAYER = 6;

export async function printFrames(found: FoundRun, view: View): Promise<void> {
  const { scenario } = found;
  async function take({ log, frame }: Shown): Promise<void> {
    if (log) await noteLog(log);
    if (frame) await writeInOrder(process.stdout, frameText(frame, scenario));
  }
  await showTurns(found, view, take, warn);
  noteLetters(found);
}

/** Frame by frame, since a long run's would not fit in memory. After an error, it is still one whole object. */
export async function printFramesAsJson(found: FoundRun, view: View): Promise<void> {
  const opening = `${JSON.stringify(headingOf(found), null, 2).slice(0, -2)},\n  "frames": [`;
  const log: string[] = [];
  let count = 0;
  const take = plainFrames(found.scenario, log, (frame) =>
    printAll([`${count++ === 0 ? opening : ','}\n    ${JSON.stringify(frame)}`]),
  );
  const close = (more = ''): Promise<void> => printAll([`${count === 0 ? opening : ''}\n  ]${more}\n}\n`]);
  try {
    await showTurns(found, view, take, warn);
  } catch (error) {
    if (count + log.length > 0)
      await close(`,\n  "error": ${JSON.stringify({ message: messageOf(error), log })}`);
    throw error;
  }
  await close();
}

export function noteLog({ turn, line }: Required<Shown>['log']): Promise<void> {
  return writeInOrder(process.stderr, `[turn ${turn}] ${line.split('\t').map(visible).join('\t')}\n`);
}

/** With the terrain that has no character of the game's own choosing. */
export function noteLetters({ scenario, run }: FoundRun): void {
  const { game, species, legend } = scenario;
  const players = entrantsIn(scenario, run).map((name) => ` (${visible(name)})`);
  const shown = withCharacters(game.terrain, legend ?? game.legend);
  const meanings = [
    ...species.map(({ letter, name }, side) => `${letter} is ${visible(name)}${players[side] ?? ''}`),
    ...game.terrain.flatMap(({ name, character }, kind) =>
      character ? [] : `${shown[kind].character} is ${name}`,
    ),
  ];
  if (meanings.length > 0) note(`Letters: ${meanings.join(', ')}.`);
}

export function frameText(frame: ShownFrame, scenario: Scenario): string {
  const { game, species } = scenario;
  if (!frame.inspection) return game.frameText(frame, scenario);
  const { creatures, layers = {}, state, series = {} } = plainFrame(frame, scenario);
  const values = Object.entries(series).map(([name, value]) => `${name} ${value ?? 'unknown'}`);
  const parts = [
    (frame.choices ?? []).map((choice) => describeChoice(choice, species)).join('\n'),
    creatures.length > 0 && creatureTable(creatures),
    ...Object.entries(layers).map(([name, layer]) => layerText(name, layer, frame.board.columns)),
    state !== null && `state: ${inspect(state, WHOLE).split('\n').map(visible).join('\n')}`,
    values.length > 0 && wrapped(`series: ${values.join(', ')}`, columnsOf() - INDENT.length),
  ];
  const inside = parts
    .filter(Boolean)
    .join('\n')
    .replace(/^(?=.)/gm, INDENT);
  return `${game.frameText({ ...frame, choices: undefined }, scenario)}${inside}\n\n`;
}

function creatureTable(creatures: readonly ReplayCreature[]): string {
  const own = (['id', 'species', 'row', 'column', 'facing', 'label'] as const).filter(
    (key) => creatures[0][key] !== undefined,
  );
  const traits = [...new Set(creatures.flatMap((creature) => Object.keys(creature.traits ?? {})))];
  const cells = (creature: ReplayCreature): string[] =>
    [...own.map((key) => creature[key]), ...traits.map((name) => creature.traits?.[name])].map((value) =>
      String(value ?? ''),
    );
  return tableWithin(columnsOf() - INDENT.length, [[...own, ...traits], ...creatures.map(cells)]);
}

function layerText(name: string, layer: readonly unknown[], columns: number): string {
  const isFraction = (value: unknown): value is number =>
    typeof value === 'number' && !Number.isInteger(value);
  const cells = layer.map((value) =>
    visible(String(isFraction(value) ? Number(value.toPrecision(DIGITS_IN_A_LAYER)) : value)),
  );
  if (cells.every((cell) => cell === cells[0])) return `layer ${name}: ${cells[0]} everywhere`;
  const width = 1 + cells.reduce((most, { length }) => Math.max(most, length), 0);
  return `layer ${name}:${cells.map((cell, square) => (square % columns === 0 ? '\n ' : '') + cell.padStart(width)).join('')}`;
}
