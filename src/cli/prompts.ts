import { createInterface, type Interface } from 'node:readline';
import type { Asker } from '../games/course-program.js';
import { InputError } from '../input/input-error.js';

/** Asks on standard error and reads the answers from standard input, typed or piped. */
export class Prompter implements Asker {
  private reader: Interface | undefined;
  private lines: AsyncIterator<string> | undefined;
  private unread = '';

  async line(question: string, option: string): Promise<string> {
    const answer = await this.lineIfAny(question);
    if (answer !== undefined) return answer;
    throw new InputError(`no answer to "${question}"`, { hint: `Type one, or give ${option}.` });
  }

  /** Undefined once the input has ended. */
  async lineIfAny(question: string): Promise<string | undefined> {
    process.stderr.write(`${question}: `);
    this.reader ??= createInterface({ input: process.stdin, crlfDelay: Infinity });
    this.lines ??= this.reader[Symbol.asyncIterator]();
    while (this.unread === '') {
      const { value, done } = await this.lines.next();
      if (done) {
        process.stderr.write('\n');
        return undefined;
      }
      this.unread = value.trim();
    }
    if (!process.stdin.isTTY) process.stderr.write('\n');
    const answer = this.unread;
    this.unread = '';
    return answer;
  }

  async word(question: string, option: string): Promise<string> {
    const [word, ...rest] = (await this.line(question, option)).split(/\s+/);
    this.unread = rest.join(' ');
    return word;
  }

  close(): void {
    this.reader?.close();
  }
}
