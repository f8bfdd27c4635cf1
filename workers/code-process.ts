// The process in which users' code runs. Its main thread hands out tasks, and is their watchdog.
import { createRequire } from 'node:module';
import { totalmem } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { Piscina } from 'piscina';
import { shareLineCount } from '../src/games/code/console.js';
import {
  failureAt,
  OUT_OF_MEMORY,
  type Reply,
  type Request,
  type Start,
} from '../src/games/code/protocol.js';
import { Status } from '../src/games/code/thread-status.js';
import { codeOf, messageOf } from '../src/input/input-error.js';
import { LIMITS } from '../src/input/limits.js';

/** Time is counted in ticks and not by the clock, so that none passes while the machine is suspended. */
const TICK_MILLISECONDS = 100;
const IDLE_THREAD_MILLISECONDS = 30_000;
/** Typed arrays count towards no heap's limit, and would otherwise take all that the machine has. */
const MOST_BYTES = 0.8 * Math.min(totalmem(), process.constrainedMemory() || Infinity);

interface Call {
  readonly id: number;
  readonly start: Start;
  readonly group: Request['group'];
  readonly status: Status;
  readonly stopper: AbortController;
  isStarted: boolean;
  step?: number;
  ticksInStep: number;
}

// A game calls the world for every little thing, and V8 would by default copy few of those calls into its functions.
setFlagsFromString('--max-inlined-bytecode-size=1000');
setFlagsFromString('--max-inlined-bytecode-size-cumulative=5000');
setFlagsFromString('--max-inlined-bytecode-size-absolute=20000');

const linesPrinted = shareLineCount();
const piscina = new Piscina({
  filename: createRequire(import.meta.url).resolve('#worker'),
  name: 'performTask',
  minThreads: 1,
  maxThreads: 2 * LIMITS.workers,
  idleTimeout: IDLE_THREAD_MILLISECONDS,
  recordTiming: false,
});
const calls = new Map<number, Call>();

function take({ id, start, group, answer, stop, renewsLines }: Request): void {
  if (renewsLines) Atomics.store(linesPrinted, 0, 0);
  if (answer !== undefined) calls.get(id)?.status.answer(answer);
  if (stop) end({ id }, true);
  if (!start) return;
  const [status, stopper] = [Status.create(SharedArrayBuffer), new AbortController()];
  calls.set(id, { id, start, group, status, stopper, isStarted: false, ticksInStep: 0 });
  startWaiting();
}

function startWaiting(): void {
  const busy = new Map<string | undefined, number>();
  for (const call of calls.values()) {
    const { id, start, group, status, stopper } = call;
    const ahead = busy.get(group?.name) ?? 0;
    busy.set(group?.name, ahead + 1);
    if (call.isStarted || ahead >= (group?.threads ?? Infinity)) continue;
    call.isStarted = true;
    piscina.run({ id, ...start, status: status.buffer }, { signal: stopper.signal }).then(
      (result) => end({ id, result }, false),
      (error) =>
        fail(
          call,
          codeOf(error) === 'ERR_WORKER_OUT_OF_MEMORY' ? OUT_OF_MEMORY : `failed: ${messageOf(error)}`,
        ),
    );
  }
}

function end(reply: Reply, stopsThread: boolean): void {
  const call = calls.get(reply.id);
  if (!call) return;
  calls.delete(reply.id);
  send(reply);
  if (stopsThread) call.stopper.abort();
  startWaiting();
}

function fail({ id, status, start }: Call, problem: string): void {
  end({ id, failure: failureAt(status.whereabouts, start.files, problem) }, true);
}

function tick(): void {
  let suspect: Call | undefined;
  for (const call of calls.values()) {
    const { step } = call.status;
    const { turnSeconds } = call.start;
    if (step === undefined) continue;
    call.ticksInStep = step === call.step ? call.ticksInStep + 1 : 0;
    call.step = step;
    if (call.ticksInStep * TICK_MILLISECONDS >= turnSeconds * 1000) {
      fail(call, `did not end within ${turnSeconds} s, and was stopped`);
    } else if (call.ticksInStep > (suspect?.ticksInStep ?? -1)) suspect = call;
  }
  if (!suspect) return;
  if (process.memoryUsage.rss() > MOST_BYTES) fail(suspect, OUT_OF_MEMORY);
  else send({ id: suspect.id, whereabouts: suspect.status.whereabouts });
}

function send(reply: Reply): void {
  process.send?.(reply, undefined, {}, () => {});
}

// A thread whose task has failed is stopped, since the code may have left work behind in it.
piscina.on('message', (reply: Reply) => (reply.failure ? end(reply, true) : send(reply)));
// When a thread cannot start, piscina reports it here and leaves the waiting tasks unsettled.
piscina.on('error', (error) => {
  for (const { id } of calls.values()) end({ id, failure: { message: messageOf(error) } }, true);
});
setInterval(tick, TICK_MILLISECONDS);
process.on('message', take);
// Ctrl-C reaches both processes, and it is for the other to decide what happens.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
