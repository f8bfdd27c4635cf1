// Stands in for `piscina` in the tests' own process. Starting and warming a job's threads takes far longer than
// playing a small job, so jobs borrow threads that stay. Commands that a test starts have threads of their own.
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
const real = require('piscina');
const WORKER = require.resolve('#worker');

/** Pools of one thread each. The last to be given back is the next to be lent, so that few need warming. */
const idle = [];

class BorrowedThreads {
  waiting = [];
  busy = 0;

  constructor(options) {
    this.options = options;
  }

  run(batch) {
    return new Promise((resolve, reject) => {
      this.waiting.push({ batch, resolve, reject });
      if (this.busy < this.options.maxThreads) this.playWaiting();
    });
  }

  async playWaiting() {
    const thread = idle.pop() ?? new real.Piscina({ ...this.options, maxThreads: 1 });
    this.busy++;
    while (this.waiting.length > 0) {
      const { batch, resolve, reject } = this.waiting.shift();
      await thread.run(batch).then(resolve, reject);
    }
    this.busy--;
    idle.push(thread);
  }

  /** A batch that has begun plays on, so a test of a game without end must start the command. */
  async destroy() {
    this.waiting = [];
  }

  on() {
    return this;
  }
}

/** A test's own worker, which may be broken on purpose, gets the real thing. */
export function Piscina(options) {
  return options.filename === WORKER ? new BorrowedThreads(options) : new real.Piscina(options);
}
