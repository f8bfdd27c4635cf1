import { Ant } from '../ants/reference/ant.js';
import { Beetle } from '../ants/reference/beetle.js';
import { Creature } from '../ants/reference/creature.js';
import { EAST, NORTH, SOUTH, WEST } from '../board.js';
import { defineGame } from '../own/define-game.js';

/** What a user's module gets from `import … from 'formicary'`. */
export const API = { defineGame, Ant, Beetle, Creature, NORTH, EAST, SOUTH, WEST };

/** The name by which a bundle asks for it. */
export const API_MODULE = 'formicary:api';
