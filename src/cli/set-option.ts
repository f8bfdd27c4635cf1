import { type Overrides, readOverride } from '../experiment/settings/overrides.js';
import { UNREAD_SET_OPTION } from './command.js';

/** Apart from the other options, since it brings the YAML parser with it. */
export const SET_OPTION = {
  ...UNREAD_SET_OPTION,
  coerce: (given: string | string[]): Overrides => Object.fromEntries([given].flat().map(readOverride)),
} as const;
