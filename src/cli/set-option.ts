import { type Overrides, readOverride } from '../experiment/settings/overrides.js';

/** Apart from the other options, since it brings the YAML parser with it. */
export const SET_OPTION = {
  describe: 'KEY=VALUE: change a setting, as if the file said so; may be repeated',
  type: 'string',
  nargs: 1,
  coerce: (given: string | string[]): Overrides => Object.fromEntries([given].flat().map(readOverride)),
} as const;
