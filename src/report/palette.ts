// Which colour each species gets. style.css defines them all, for light and for dark.

/** In the order in which species take them. */
const USUAL = ['blue', 'vermilion', 'green', 'pink', 'orange', 'sky', 'indigo', 'wine', 'olive', 'charcoal'];

/** By the word in a species' name: its colour, and then those that could be mistaken for it. */
const BY_WORD = new Map(
  Object.entries({
    black: ['black', 'charcoal'],
    blue: ['blue', 'sky'],
    brown: ['brown', 'vermilion', 'olive'],
    cyan: ['sky'],
    gold: ['yellow', 'orange', 'olive'],
    gray: ['grey', 'charcoal'],
    green: ['green'],
    grey: ['grey', 'charcoal'],
    indigo: ['indigo'],
    olive: ['olive'],
    orange: ['orange', 'vermilion'],
    pink: ['pink'],
    purple: ['purple', 'indigo'],
    red: ['red', 'vermilion', 'wine'],
    violet: ['purple', 'indigo'],
    white: ['white', 'charcoal'],
    yellow: ['yellow', 'orange', 'olive'],
  }),
);

/**
 * The first `count` colours: one for each species, and then those for figures that are no species'.
 * A species called `red`, `reds` or `red_ants` is red, unless another is already, and the rest take the colours that are left.
 */
export function coloursFor(names: readonly string[], count: number): string[] {
  const claims = new Map<number, readonly string[]>();
  const isClaimed = (colour: string): boolean => [...claims.values()].some(([own]) => own === colour);
  const shortestFirst = [...names.keys()].sort((a, b) => names[a].length - names[b].length);
  for (const species of shortestFirst) {
    const claim = claimOf(names[species]);
    if (claim && !isClaimed(claim[0])) claims.set(species, claim);
  }
  const alike = new Set([...claims.values()].flat());
  const free = USUAL.filter((colour) => !isClaimed(colour)).sort(
    (a, b) => Number(alike.has(a)) - Number(alike.has(b)),
  );
  let next = 0;
  return Array.from({ length: count }, (_, index) => claims.get(index)?.[0] ?? free[next++ % free.length]);
}

function claimOf(name: string): readonly string[] | undefined {
  const words = name.match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})/gu) ?? [];
  return words.map((word) => BY_WORD.get(word.toLowerCase().replace(/s$/, ''))).find(Boolean);
}
