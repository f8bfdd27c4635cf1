import { createRequire } from 'node:module';

export const PRODUCT_VERSION: string = createRequire(import.meta.url)('#package').version;

/** The layout of a results folder. Raising it takes a migration from every earlier one. */
export const FORMAT_VERSION = 3;

/** Raise this whenever the same experiment would give other bytes, so that old and new never mix. */
export const RESULTS_VERSION = 3;
