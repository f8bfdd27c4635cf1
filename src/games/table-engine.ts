import type { Size } from './board.js';
import type { Engine, Job, Setup, Table } from './game.js';
import type { Recording } from './recording.js';

export interface TableEngine extends Engine {
  openTable(setup: Setup, size: Size): Table;
}

/** An engine that plays one board after another on a single table. */
export function tableEngine(parts: Omit<TableEngine, 'lanes' | 'play'>): TableEngine {
  return {
    ...parts,
    lanes: 1,
    play: (job, recording) => playOneByOne(parts.openTable(job.setup, job.size), job, recording),
  };
}

function playOneByOne(table: Table, job: Job, recording: Recording): void {
  const counts = new Int32Array(table.counts.length);
  for (const slot of job.slots) {
    table.start(job.deal(slot));
    let turn = 0;
    while (!isOver(table, turn, job)) {
      counts.set(table.counts);
      const played = table.advance(job.turns - turn);
      recording.observe(slot, counts, turn, turn + played);
      turn += played;
    }
    recording.observe(slot, table.counts, turn, turn + 1);
  }
}

export function isOver(
  { counts }: Table,
  turn: number,
  { turns, until }: Pick<Job, 'turns' | 'until'>,
): boolean {
  let alive = 0;
  for (let species = 0; species < counts.length; species++) if (counts[species] > 0) alive++;
  return turn >= turns || (until === 'decided' && alive <= 1);
}

/** Plays exactly this many turns. */
export function playTurns(table: Table, turns: number): void {
  for (let left = turns; left > 0; ) left -= table.advance(left);
}
