/** V8 takes `[]` for a list of integers, and code that has seen one change into a list of objects stays slower. */
export function listForObjects<Item extends object>(): Item[] {
  return [{} as Item].slice(1);
}
