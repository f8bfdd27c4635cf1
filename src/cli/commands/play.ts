import type { Command } from '../command.js';
import { playAnts } from './play-ants.js';
import { playDarwin } from './play-darwin.js';

export const command: Command = (parser) =>
  parser.command('play', "Play one game, as its course's program does", (games) => {
    playAnts(games);
    playDarwin(games);
    return games.demandCommand(1, 'name a game: ants or darwin');
  });
