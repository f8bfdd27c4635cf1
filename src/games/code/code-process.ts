// Users' code runs in the threads of one other process. Threads alone would not do: V8 ends the whole
// process when a list outgrows its limit. That process also has one time zone and one locale on every machine.
import { type ChildProcess, fork } from 'node:child_process';
import { createRequire } from 'node:module';
import type { Socket } from 'node:net';
import { InputError } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import type { Code } from '../game.js';
import { type Failure, failureAt, OUT_OF_MEMORY, type Reply, type Request, type Task } from './protocol.js';
import { filesOf } from './supervisor.js';
import type { Whereabouts } from './thread-status.js';

/** How users' code is run. None of this can change a result. */
export interface CodeOptions {
  readonly turnSeconds?: number;
  /** Stops the task, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Drops what `printFirstLines` would print. */
  readonly isQuiet?: boolean;
}

export interface TaskOptions<Question = never> extends CodeOptions {
  /** The modules that the task runs. */
  readonly codes: readonly Code[];
  /** Tasks that name the same group wait for one of its threads. By default, each has a thread at once. */
  readonly group?: Request['group'];
  readonly answer?: (question: Question) => Promise<number>;
}

interface Pending {
  readonly options: TaskOptions;
  settle(error: unknown, result?: unknown): void;
}

const KEPT_ERROR_OUTPUT = 20_000;

let running: CodeProcess | undefined;

/** Calls one of the functions in `workers/tasks.ts`. Its input and its result must be plain data. */
export function inCodeProcess<Input, Result, Question = never>(
  task: Task<Input, Result, Question>,
  input: Input,
  options: TaskOptions<Question>,
): Promise<Result> {
  return startCodeProcess().perform(task.name, input, options as TaskOptions) as Promise<Result>;
}

/** It takes a while, which can be spent on bundling. */
export function startCodeProcess(): CodeProcess {
  if (!running?.isAlive) running = new CodeProcess();
  return running;
}

/** The next task gets new threads, unless another job is using these. */
export function renewCodeProcess(): void {
  if (running?.isIdle) running.kill();
}

/** Lets users' code print its first few lines again. */
export function renewPrintedLines(): void {
  if (running?.isAlive) running.send({ id: 0, renewsLines: true });
}

class CodeProcess {
  isAlive = true;
  private readonly child: ChildProcess;
  private readonly pending = new Map<number, Pending>();
  private serial = 0;
  private errorOutput = '';
  /** The task that has been longest in one step, which is the likely cause if the process dies. */
  private suspect: { readonly id: number; readonly whereabouts: Whereabouts } | undefined;

  constructor() {
    this.child = fork(createRequire(import.meta.url).resolve('#code-process'), {
      env: { ...process.env, TZ: 'UTC', LC_ALL: 'en_US.UTF-8' },
      execArgv: [],
      serialization: 'advanced',
      stdio: ['ignore', 2, 'pipe', 'ipc'],
    });
    this.child.stderr?.on('data', (text) => {
      this.errorOutput = (this.errorOutput + text).slice(-KEPT_ERROR_OUTPUT);
    });
    const stop = (): void => this.kill();
    process.once('beforeExit', stop);
    this.child
      .on('message', (reply) => this.take(reply as Reply))
      .on('error', (error) => this.failAll(error.message))
      .on('close', (code, signal) => {
        process.off('beforeExit', stop);
        const isOutOfMemory =
          signal === 'SIGKILL' || /out of memory|invalid size error/i.test(this.errorOutput);
        this.failAll(
          isOutOfMemory ? OUT_OF_MEMORY : `crashed (${signal ?? code}): ${this.errorOutput.trim()}`,
        );
      });
    this.keepAliveIfBusy();
  }

  get isIdle(): boolean {
    return this.isAlive && this.pending.size === 0;
  }

  kill(): void {
    this.isAlive = false;
    // Waited for, so that it is not left behind and its time counts as ours.
    this.child.ref();
    this.child.kill('SIGKILL');
  }

  perform(name: string, input: unknown, options: TaskOptions): Promise<unknown> {
    const { codes, turnSeconds = LIMITS.turnSeconds, signal, isQuiet, group } = options;
    const id = ++this.serial;
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const abort = (): void => this.stop(id, signal?.reason);
      const settle = (error: unknown, result?: unknown): void => {
        signal?.removeEventListener('abort', abort);
        this.pending.delete(id);
        this.keepAliveIfBusy();
        if (error === undefined) resolve(result);
        else reject(error);
      };
      signal?.addEventListener('abort', abort);
      this.pending.set(id, { options, settle });
      this.keepAliveIfBusy();
      this.send({ id, start: { name, input, files: filesOf(codes), turnSeconds, isQuiet }, group });
    });
  }

  private take({ id, result, failure, question, awaitsAnswer, whereabouts }: Reply): void {
    const pending = this.pending.get(id);
    if (whereabouts) this.suspect = { id, whereabouts };
    else if (failure) pending?.settle(errorFrom(failure));
    else if (question === undefined) pending?.settle(undefined, result);
    else {
      pending?.options.answer?.(question as never).then(
        (answer) => awaitsAnswer && this.send({ id, answer }),
        (error) => this.stop(id, error),
      );
    }
  }

  private stop(id: number, reason: unknown): void {
    this.send({ id, stop: true });
    this.pending.get(id)?.settle(reason);
  }

  send(request: Request): void {
    // If it has died, its `close` event tells why.
    this.child.send(request, () => {});
  }

  private failAll(problem: string): void {
    const { pending, suspect } = this;
    this.isAlive = false;
    // The first error is the one that a job reports.
    const entries = [...pending].sort(([a], [b]) => Number(b === suspect?.id) - Number(a === suspect?.id));
    for (const [id, { options, settle }] of entries) {
      const files = filesOf(options.codes);
      settle(
        id === suspect?.id
          ? errorFrom(failureAt(suspect.whereabouts, files, problem))
          : new Error(`${files}: the process that runs it ${problem}`),
      );
    }
  }

  private keepAliveIfBusy(): void {
    const { child } = this;
    for (const handle of [child, child.channel, child.stderr as Socket | null]) {
      if (this.pending.size > 0) handle?.ref();
      else handle?.unref();
    }
  }
}

function errorFrom({ message, input }: Failure): Error {
  return input ? new InputError(input.problem, { ...input.place, hint: input.hint }) : new Error(message);
}
