/** Text with the name that messages call it by. */
export interface TextFile {
  readonly name: string;
  readonly text: string;
}

export function linesOf({ text }: TextFile): string[] {
  return text.split(/\r\n|\r|\n/);
}
