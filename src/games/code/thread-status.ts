import { grouped } from '../../input/words.js';
import type { Stage } from '../game.js';

/** Where a thread is. Outside a run, as in top-level code, `run` is 0. */
export interface Whereabouts {
  readonly scenario: number;
  readonly run: number;
  readonly stage: string;
}

const [STEPS, IS_TIMED, SCENARIO, RUN, TURN, WORD_BYTES, ANSWER, HAS_ANSWER] = [0, 1, 2, 3, 4, 5, 6, 7];
const FIELDS = 8;
const NO_TURN = -1;
const MOST_WORD_BYTES = 200;

/** Memory that a thread shares with its watchdog, which must know where it was when it hangs or dies. */
export class Status {
  private readonly fields: Int32Array;
  private readonly words: Uint8Array;
  private encoded = { text: '', bytes: 0 };

  constructor(readonly buffer: ArrayBufferLike) {
    this.fields = new Int32Array(buffer, 0, FIELDS);
    this.words = new Uint8Array(buffer, this.fields.byteLength);
  }

  static create(Memory: new (bytes: number) => ArrayBufferLike): Status {
    return new Status(new Memory(4 * FIELDS + MOST_WORD_BYTES));
  }

  /** It changes with every step of users' code, and is undefined while none is running. */
  get step(): number | undefined {
    return this.fields[IS_TIMED] ? this.fields[STEPS] : undefined;
  }

  get whereabouts(): Whereabouts {
    const { fields, words } = this;
    const stage = fields[WORD_BYTES]
      ? new TextDecoder().decode(words.slice(0, fields[WORD_BYTES]))
      : fields[TURN];
    return { scenario: fields[SCENARIO], run: fields[RUN], stage: describeStage(stage, fields[TURN]) };
  }

  noteRun(scenario: number, run: number): void {
    this.fields[SCENARIO] = scenario;
    this.fields[RUN] = run;
  }

  noteStep(stage: Stage, afterTurn = NO_TURN): void {
    const { fields } = this;
    fields[TURN] = typeof stage === 'number' ? stage : afterTurn;
    // A series is entered after every turn, and encoding its words each time would cost more than the series does.
    if (typeof stage === 'string' && stage !== this.encoded.text)
      this.encoded = { text: stage, bytes: encoder.encodeInto(stage, this.words).written };
    fields[WORD_BYTES] = typeof stage === 'number' ? 0 : this.encoded.bytes;
    fields[STEPS]++;
    fields[IS_TIMED] = 1;
  }

  stopTiming(): void {
    this.fields[IS_TIMED] = 0;
  }

  /** Blocks the thread until `answer` is called from another. The wait does not count towards the time limit. */
  awaitAnswer(): number {
    const { fields } = this;
    const wasTimed = fields[IS_TIMED];
    this.stopTiming();
    Atomics.wait(fields, HAS_ANSWER, 0);
    Atomics.store(fields, HAS_ANSWER, 0);
    fields[IS_TIMED] = wasTimed;
    return fields[ANSWER];
  }

  answer(value: number): void {
    this.fields[ANSWER] = value;
    Atomics.store(this.fields, HAS_ANSWER, 1);
    Atomics.notify(this.fields, HAS_ANSWER);
  }
}

const encoder = new TextEncoder();

/** Of this thread's task. Its status is replaced by a shared one for each task that is watched. */
export const thread = { status: Status.create(ArrayBuffer), isQuiet: false };

export function describeStage(stage: Stage, afterTurn = NO_TURN): string {
  if (typeof stage === 'number') return stage === 0 ? 'the setup' : `turn ${grouped(stage)}`;
  return afterTurn === NO_TURN ? stage : `${stage}, after turn ${afterTurn}`;
}
