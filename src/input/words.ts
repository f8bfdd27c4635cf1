/** 1234567 as "1,234,567". Intl would do it, but takes 20 ms to start. */
export function grouped(count: number | bigint): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${grouped(count)} ${count === 1 ? singular : plural}`;
}

export function listed(items: readonly string[], conjunction: 'and' | 'or'): string {
  return items.length < 2
    ? items.join('')
    : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

/** A guess from a name's ending, for the verb that follows it. */
export function isPlural(name: string): boolean {
  return /[^su]s$/.test(name);
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function inBytes(bytes: number): string {
  const units = ['bytes', 'kB', 'MB', 'GB', 'TB', 'PB'];
  const power = Math.min(Math.floor((String(BigInt(Math.floor(bytes))).length - 1) / 3), units.length - 1);
  return `${Number((bytes / 1000 ** power).toPrecision(3))} ${units[power]}`;
}

/** Users' text made safe for a terminal: control and invisible characters are spelt out. */
export function visible(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

/** Users' text inside a message, cut short if it is long. */
export function quoted(text: string): string {
  const longest = 60;
  return `\`${visible(text.length > longest ? `${text.slice(0, longest)}…` : text)}\``;
}

/** Users' text as one word of a command that they may paste into a shell. */
export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** The same order on every machine, which a locale's is not. */
export function byCodePoint(a: string, b: string): number {
  let index = 0;
  while (index < a.length && a[index] === b[index]) index++;
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1);
}

export function alphabetically(a: string, b: string): number {
  return byCodePoint(a.toLowerCase(), b.toLowerCase()) || byCodePoint(a, b);
}

/** Such as "scenarios 2, 3 and 7". A long list is cut short. */
export function namedScenarios(numbers: readonly number[]): string {
  const most = 20;
  const rest = numbers.length > most ? [`${grouped(numbers.length - most)} more`] : [];
  return `scenario${numbers.length > 1 ? 's' : ''} ${listed([...numbers.slice(0, most).map(String), ...rest], 'and')}`;
}
