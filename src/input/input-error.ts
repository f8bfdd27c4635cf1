/** Where in the user's input something is. Lines and columns count from 1. */
export interface Place {
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
}

/** Receives a message about input that is accepted but may not be what the user meant. */
export type Warn = (message: string) => void;

export function at({ file, line, column }: Place, text: string): string {
  const place = [file, line && `line ${line}`, column && `column ${column}`].filter(Boolean).join(', ');
  return place ? `${place}: ${text}` : text;
}

/** Something the user can put right: a file, an option or a folder. The command exits with 2. */
export class InputError extends Error {
  override readonly name = 'InputError';
  readonly problem: string;
  readonly place: Place;
  readonly hint: string | undefined;

  constructor(problem: string, { hint, ...place }: Place & { hint?: string } = {}) {
    super(at(place, problem));
    this.problem = problem;
    this.place = place;
    this.hint = hint;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a failed system call, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}
